package cli

func (a *app) demoCommands() commands { return nil }
