package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) progressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "progress ID [STEP]",
		Short: "Record a step as it happens, or list the steps",
		Long:  "A step with the same words as an earlier one takes its place. Steps survive a dead run: `baton resume` prints them.",
		Example: `  baton progress H-12 "add the lookup" --status in_progress
  baton progress H-12 "add the lookup"`,
	}
	var status model.StepStatus
	addChoice(cmd, "status", "how far it has come, by default done", choice[model.StepStatus]{&status, "status", model.StepStatuses()})
	return a.onHandoffWith(cmd, nil, 1, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		if cmd.Flags().NArg() == 1 && status == "" {
			return a.listSteps(ctx, d, id)
		}
		receipt, err := d.Progress(ctx, id, model.Step{Text: args[0], Status: status})
		switch {
		case err != nil || a.json:
			return a.report(receipt, err)
		case receipt.Repeated:
			a.printf("Nothing to do: %s already has that step\n", id)
		default:
			a.printf("Recorded on %s: %s\n", id, plain.Line(args[0]))
		}
		return nil
	})
}

func (a *app) listSteps(ctx context.Context, d *desk.Desk, id model.ID) error {
	steps, err := d.Steps(ctx, id)
	return printList(a, steps, err, "No step has been recorded.", func(step model.Step) []string {
		return []string{plain.Words(step.Status), step.Text}
	})
}
