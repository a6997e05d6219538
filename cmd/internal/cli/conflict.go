package cli

func (a *app) conflictCommands() commands { return nil }
