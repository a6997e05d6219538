package desk

type reviewTx interface{}
