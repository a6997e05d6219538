package cli

func (a *app) hookCommands() commands { return nil }
