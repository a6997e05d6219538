package desk

type statsTx interface{}
