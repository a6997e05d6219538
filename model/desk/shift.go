package desk

type shiftTx interface{}
