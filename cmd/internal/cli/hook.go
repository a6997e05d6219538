package cli

import "baton/cmd/internal/project"

func (a *app) hookCommands() commands { return nil }

func examineAgents(*project.Project) []diagnosis { return nil }
