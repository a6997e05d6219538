package cli

import "github.com/spf13/cobra"

const groupKeep = "Keep"

type group struct {
	title    string
	commands commands
}

type commands = []*cobra.Command

// groups is every command, as the help lists them.
func (a *app) groups() []group {
	return []group{
		{"Look", commands{a.demoCommand(), a.listCommand(), a.showCommand(), a.logCommand(), a.diffCommand(), a.searchCommand()}},
		{"Write", commands{a.newCommand(), a.editCommand(), a.importCommand(), a.exportCommand(), a.schemaCommand(), a.lintCommand()}},
		{"Hand over", commands{
			a.offerCommand(), a.reassignCommand(), a.withdrawCommand(), a.briefCommand(), a.acceptCommand(),
			a.repairCommand(), a.escalateCommand(), a.resolveCommand(), a.approveCommand(), a.overrideCommand(),
		}},
		{"Work", commands{
			a.decideCommand(), a.decisionsCommand(), a.conflictsCommand(), a.progressCommand(), a.effectCommand(), a.memoryCommand(), a.resumeCommand(),
		}},
		{"Finish", commands{
			a.checkCommand(), a.trustCommand(), a.submitCommand(), a.tickCommand(), a.sendBackCommand(), a.doneCommand(), a.failCommand(),
		}},
		{"Review", commands{a.traceCommand(), a.shiftCommand(), a.statsCommand()}},
		{"Connect", commands{a.mcpCommand(), a.hookCommand(), a.setupCommand(), a.delegationsCommand()}},
		{groupKeep, commands{a.doctorCommand(), a.backupCommand(), a.restoreCommand(), a.purgeCommand(), a.versionCommand()}},
	}
}

func init() { cobra.EnableCommandSorting = false }
