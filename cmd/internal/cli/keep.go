package cli

func (a *app) keepCommands() commands { return nil }
