package cli

func (a *app) lintCommands() commands { return nil }
