package cli

func (a *app) traceCommands() commands { return nil }
