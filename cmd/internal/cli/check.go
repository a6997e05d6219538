package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

type checkOptions struct {
	desk.RunOptions
	run, diff bool
}

func (a *app) checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check ID",
		Short: "Compare the work with its contract",
		Long: `Reports each gate as passed, failed or not run, and exits 1 if one has failed.
A packet's commands are an agent's text: read them here before you pass --run.
With --run it also exits 1 unless every command has passed.`,
		Example: `  baton check H-12
  baton check H-12 --run --timeout 2m`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.run, "run", false, "run the verification and postcondition commands, in the receiver's worktree")
	flags.BoolVar(&o.TrustedOnly, "trusted", false, "with --run, only the commands that a supervisor has trusted")
	flags.DurationVar(&o.Timeout, "timeout", 0, "with --run, the limit for each command; by default check_timeout, 10m")
	flags.BoolVar(&o.diff, "diff", false, "also print each changed file's diff")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		checked, err := a.check(ctx, d, id, o)
		if err := a.reportGates(checked, err); err != nil {
			return err
		}
		if o.diff && !a.json {
			if err := a.printFileDiffs(ctx, d, checked); err != nil {
				return err
			}
		}
		if len(checked.Gates.Failed()) > 0 || o.run && !checked.OK {
			return exitStatus(exitRefused)
		}
		return nil
	})
}

func (a *app) check(ctx context.Context, d *desk.Desk, id model.ID, o checkOptions) (desk.Checked, error) {
	switch {
	case o.Timeout < 0:
		return desk.Checked{}, model.Errorf(model.CodeUsage, "--timeout must be above zero, such as 90s or 5m")
	case !o.run && (o.TrustedOnly || o.Timeout > 0):
		return desk.Checked{}, model.Errorf(model.CodeUsage, "--trusted and --timeout apply only with --run")
	case !o.run:
		return d.Check(ctx, id)
	}
	o.Started = func(command string) { fmt.Fprintln(a.Err, "$ "+command) }
	// An agent or a script wants the end of the output, which the report has, and not all of it.
	if isTerminal(a.Err) {
		o.Line = func(line string) { fmt.Fprintln(a.Err, line) }
	}
	return d.RunChecks(ctx, id, o.RunOptions)
}

func (a *app) printFileDiffs(ctx context.Context, d *desk.Desk, checked desk.Checked) error {
	for _, file := range checked.Files {
		diff, err := d.FileDiff(ctx, checked.ID, file.FileChange)
		if err != nil {
			return err
		}
		a.printf("\n%s", diff)
	}
	return nil
}
