package cli

import (
	"slices"

	"github.com/spf13/cobra"
)

const groupKeep = "Keep"

type group struct {
	title    string
	commands commands
}

type commands = []*cobra.Command

// groups is every command, as the help lists them.
func (a *app) groups() []group {
	return []group{
		{"Look", slices.Concat(a.demoCommands(), commands{a.listCommand(), a.showCommand(), a.logCommand(), a.diffCommand(), a.searchCommand()})},
		{"Write", slices.Concat(commands{a.newCommand(), a.editCommand()}, a.importCommands(), a.lintCommands())},
		{"Hand over", slices.Concat(a.offerCommands(), a.briefCommands(), commands{a.acceptCommand()}, a.rulingCommands())},
		{"Work", slices.Concat(a.ledgerCommands(), a.conflictCommands(), a.workCommands())},
		{"Review", slices.Concat(a.traceCommands(), a.shiftCommands(), a.statsCommands())},
		{"Connect", slices.Concat(a.mcpCommands(), a.hookCommands())},
		{groupKeep, slices.Concat(a.keepCommands(), commands{a.versionCommand()})},
	}
}

func init() { cobra.EnableCommandSorting = false }
