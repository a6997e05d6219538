package desk

type traceTx interface{}
