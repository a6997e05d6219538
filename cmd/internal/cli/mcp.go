package cli

func (a *app) mcpCommands() commands { return nil }
