package cli

func (a *app) workCommands() commands { return nil }
