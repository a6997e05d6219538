package cli

func (a *app) shiftCommands() commands { return nil }
