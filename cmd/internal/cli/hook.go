package cli

import (
	"github.com/spf13/cobra"

	"baton/cmd/internal/hook"
)

// hookCommand exits 0 whatever goes wrong, its own command line included, since exit code 2 blocks an agent.
func (a *app) hookCommand() *cobra.Command {
	giveUp := func(_ *cobra.Command, err error) error {
		a.started = true
		a.warn("the hook did nothing, and the agent goes on: " + err.Error())
		return exitStatus(exitDone)
	}
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer a Claude Code or Codex hook",
		Long: `Reads the hook's JSON from standard input. It briefs an agent that starts, holds
its tool calls to the packet that it accepted, and notes work given to subagents.
It always exits 0. ` + "`baton setup`" + ` installs it.`,
		Example:            `  echo '{"hook_event_name":"SessionStart","session_id":"s1"}' | baton hook`,
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			reply, err := hook.Answer(cmd.Context(), a.In, hook.Options{Store: a.store, Actor: a.as})
			if err != nil {
				return giveUp(cmd, err)
			}
			if reply != nil {
				a.printJSON(reply)
			}
			return exitStatus(exitDone)
		},
	}
	cmd.SetFlagErrorFunc(giveUp)
	return cmd
}
