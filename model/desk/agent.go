package desk

type agentTx interface{}
