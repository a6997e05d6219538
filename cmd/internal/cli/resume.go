package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model/desk"
)

func (a *app) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume TASK",
		Short: "Print what a fresh agent needs after a dead run",
		Long:  "TASK is a task's name or the id of one of its handoffs. Without --to nothing is changed.",
		Example: `  baton resume webhook-retries
  baton resume webhook-retries --to executor-2`,
		Args:              needs("a task's name, or a handoff's id"),
		ValidArgsFunction: a.completeID,
	}
	to := cmd.Flags().String("to", "", "also draft the continuation packet, addressed to this agent")
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		state, err := d.Resume(ctx, args[0])
		if err != nil || *to == "" {
			return a.printAnswer(state, err, func() { a.printf("%s", state.Text()) })
		}
		receipt, err := d.Continue(ctx, state, *to)
		if err != nil || a.json {
			return a.report(receipt, err)
		}
		a.printf("%s\n", state.Text())
		receipt.Notices = append(receipt.Notices, state.Owner+" or a supervisor can now run: baton offer "+receipt.ID.String())
		return a.report(receipt, nil)
	})
	return cmd
}
