package cli

func (a *app) briefCommands() commands { return nil }
