package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) doneCommand() *cobra.Command {
	var ruling desk.Ruling
	cmd := &cobra.Command{
		Use:   "done ID",
		Short: "Finish submitted work whose gates are open",
		Long: `This confirms the done criteria and the checks that have no command. For a governed
packet, confirm each first with ` + "`baton tick`" + `. No command is run.`,
		Example: `  baton check H-12 --run && baton done H-12
  baton done H-12 --override --why "the failing test is flaky on main too"`,
	}
	cmd.Flags().BoolVar(&ruling.Override, "override", false, "finish in spite of closed gates (supervisors); needs --why, and stays visible")
	cmd.Flags().StringVar(&ruling.Why, "why", "", "a note, or the reason for the override")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		return a.reportWithGates(d.Done(ctx, id, ruling))
	})
}

func (a *app) tickCommand() *cobra.Command {
	var ruling desk.Ruling
	cmd := &cobra.Command{
		Use:   "tick ID GATE",
		Short: "Confirm one done criterion or manual check, or override one gate",
		Long:  "`baton check ID` names the gates. An override lapses when what its gate shows changes.",
		Example: `  baton tick H-12 done-1
  baton tick H-12 scope --override --why "go.sum had to change"`,
	}
	undo := cmd.Flags().Bool("undo", false, "take the tick back")
	cmd.Flags().BoolVar(&ruling.Override, "override", false, "let the gate through as it stands (supervisors); needs --why, and stays visible")
	cmd.Flags().StringVar(&ruling.Why, "why", "", "the reason for the override")
	cmd.MarkFlagsRequiredTogether("override", "why")
	cmd.MarkFlagsMutuallyExclusive("undo", "override")
	return a.onHandoffWith(cmd, []string{"a gate, such as done-1"}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		if ruling.Override {
			return a.reportGates(d.OverrideGate(ctx, id, args[0], ruling.Why))
		}
		return a.reportGates(d.Tick(ctx, id, args[0], *undo))
	})
}

func (a *app) sendBackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "send-back ID",
		Short:   "Return submitted work to its holder, with the failed gates as the reason",
		Example: `  baton send-back H-12 --why "leave the migration for later"`,
	}
	why := cmd.Flags().String("why", "", "more to say; required if no gate has failed")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		return a.reportWithGates(d.SendBack(ctx, id, *why))
	})
}

func (a *app) failCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fail ID",
		Short:   "Close a handoff as failed",
		Long:    "Ownership of accepted work returns to its giver. Name the section of the packet that let it down, so that the next one is better.",
		Example: `  baton fail H-12 --weak scope --why "the bug is in the provider's client"`,
	}
	why := cmd.Flags().String("why", "", "what went wrong")
	weak := cmd.Flags().String("weak", "", "the packet's weak section, such as goal, scope or verification")
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (receipt desk.Receipt, err error) {
		var field model.Field
		if *weak != "" {
			if field, err = model.ParseField(*weak); err != nil {
				return receipt, err
			}
		}
		return d.Fail(ctx, id, field, *why)
	})
}
