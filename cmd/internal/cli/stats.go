package cli

func (a *app) statsCommands() commands { return nil }
