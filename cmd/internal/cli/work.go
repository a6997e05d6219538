package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) workCommands() commands {
	return commands{
		a.progressCommand(), a.checkCommand(), a.trustCommand(), a.effectCommand(), a.memoryCommand(),
		a.submitCommand(), a.tickCommand(), a.sendBackCommand(), a.doneCommand(), a.failCommand(), a.resumeCommand(),
	}
}

type submitOptions struct{ file, status, summary, output string }

func (a *app) submitCommand() *cobra.Command {
	var o submitOptions
	cmd := &cobra.Command{
		Use:   "submit ID",
		Short: "Hand in the result of accepted work",
		Long: `The file is {"status", "summary", "output", "checks"}, the bare output as JSON, or a
chat reply that holds the brief's result form. Output must fit the packet's
expected_output_schema, if it has one. The gates are reported; no command is run.`,
		Example: `  baton submit H-12 --as executor --summary "retries now reuse the first charge"
  baton submit H-12 --as executor --status partial --file result.json`,
	}
	flags := cmd.Flags()
	flags.StringVar(&o.file, "file", "", "the result; - is standard input")
	flags.StringVar(&o.status, "status", "", "success, partial or failure; by default the file's, or else success")
	flags.StringVar(&o.summary, "summary", "", "what was done")
	flags.StringVar(&o.output, "output", "", "the output, as JSON")
	speaker := addRelayFlag(cmd)
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		result, err := a.result(ctx, d, id, o)
		if err != nil {
			return err
		}
		return a.reportWithGates(speaker(d).Submit(ctx, id, result))
	})
}

func (a *app) result(ctx context.Context, d *desk.Desk, id model.ID, o submitOptions) (result model.Result, err error) {
	if o.file != "" {
		if result, err = a.readResult(ctx, d, id, o.file); err != nil {
			return result, err
		}
	}
	if o.status != "" {
		status, err := model.OneOf("status", o.status, model.Outcomes())
		if err != nil {
			return result, err
		}
		if slices.Contains(model.Outcomes(), result.Status) && result.Status != status {
			return result, model.Errorf(model.CodeUsage, "--status says %s, but %s says %s; give one status", status, o.file, result.Status)
		}
		result.Status = status
	}
	if o.output != "" {
		result.Output = json.RawMessage(o.output)
	}
	result.Summary = cmp.Or(o.summary, result.Summary)
	return result, nil
}

func (a *app) readResult(ctx context.Context, d *desk.Desk, id model.ID, name string) (model.Result, error) {
	text, err := a.readText(ctx, name)
	if err != nil {
		return model.Result{}, err
	}
	result, err := d.ReadResult(ctx, id, text)
	if model.CodeOf(err) != model.CodeInvalid {
		return result, err
	}
	return result, inFile(name, err)
}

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
