package cli

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/model/shell"
	"baton/storage/worktree"
)

const effectKey = "the effect's key, such as refund-order-42"

func (a *app) effectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "effect",
		Short: "Keep an outside action from happening twice",
		Long:  "An effect is a deploy, a payment, an email: anything a retry must not repeat. Its key holds for the whole task.",
	}
	cmd.AddCommand(a.effectBeginCommand(), a.effectEndCommand(), a.effectRunCommand(), a.effectSettleCommand(), a.effectListCommand())
	return cmd
}

func (a *app) effectBeginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "begin ID KEY",
		Short:   "Claim a key before acting; act only if this exits 0",
		Example: `  baton effect begin H-12 refund-order-42 --what "refund 30 EUR"`,
	}
	what := cmd.Flags().String("what", "", "what the action is, for whoever may have to settle it")
	return a.onHandoffWith(cmd, []string{effectKey}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		receipt, err := d.BeginEffect(ctx, id, args[0], *what)
		if err == nil && !a.json {
			a.printf("The effect %s has begun; act now, and then run: baton effect end %s %s\n", receipt.Key, id, shell.Join([]string{receipt.Key}))
			return nil
		}
		return a.reportEffect(receipt, err)
	})
}

func (a *app) effectEndCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "end ID KEY",
		Short:   "Record that an effect which you began has finished",
		Example: `  baton effect end H-12 refund-order-42 --note "refund re_91"`,
	}
	notDone := cmd.Flags().Bool("not-done", false, "it certainly did not happen, so it may begin again")
	note := cmd.Flags().String("note", "", "what came of it")
	return a.onHandoffWith(cmd, []string{effectKey}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		return a.reportEffect(d.EndEffect(ctx, id, args[0], !*notDone, *note))
	})
}

func (a *app) effectSettleCommand() *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use:     "settle ID KEY",
		Short:   "Rule on whether an effect in doubt happened (supervisors)",
		Example: `  baton effect settle H-12 refund-order-42 --done --why "the provider lists the refund"`,
	}
	done := cmd.Flags().Bool("done", false, "it happened")
	notDone := cmd.Flags().Bool("not-done", false, "it did not happen, so it may begin again")
	needWhy(cmd, &why, "how you know")
	cmd.MarkFlagsOneRequired("done", "not-done")
	cmd.MarkFlagsMutuallyExclusive("done", "not-done")
	return a.onHandoffWith(cmd, []string{effectKey}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		if *done == *notDone {
			return model.Errorf(model.CodeUsage, "say whether it happened with --done or --not-done")
		}
		return a.reportEffect(d.SettleEffect(ctx, id, args[0], *done, why))
	})
}

func (a *app) effectRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run ID KEY -- COMMAND...",
		Short: "Begin an effect, run a command, and end it",
		Long: `The command runs here, as given, with no shell and no time limit. If it fails it may
have acted all the same, so the effect stays in doubt and Baton exits 1.
With --json the command's output goes to standard error.`,
		Example: "  baton effect run H-12 deploy-v2 -- ./deploy.sh production",
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 2 || len(args) < 3 {
				return errors.New("give a handoff's id and a key, then -- and the command")
			}
			return nil
		},
		ValidArgsFunction: a.completeID,
	}
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		id, err := model.ParseID(args[0])
		if err != nil {
			return err
		}
		action := exec.CommandContext(ctx, args[2], args[3:]...)
		if action.Stdin, action.Stdout, action.Stderr = a.In, a.Out, a.Err; a.json {
			action.Stdout = a.Err
		}
		receipt, err := d.RunEffect(ctx, id, args[1], strings.Join(args[2:], " "), func() (int, error) { return worktree.RunAttached(action) })
		if err == nil && !a.json {
			a.warn(effectStanding(receipt)) // standard output is the command's
			return nil
		}
		return a.reportEffect(receipt, err)
	})
	return cmd
}

func (a *app) effectListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "list [ID]",
		Short:             "List the effects of a handoff's task or, with no id, all those in doubt",
		Example:           "  baton effect list\n  baton effect list H-12",
		Args:              atMostOne,
		ValidArgsFunction: a.completeID,
	}
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		effects, none, err := listEffects(ctx, d, args)
		return printList(a, effects, err, none, func(e model.Effect) []string {
			return []string{e.Status.Phrase(), e.Key, cmp.Or(e.What, "-"), e.Story()}
		})
	})
	return cmd
}

func listEffects(ctx context.Context, d *desk.Desk, args []string) (effects model.Effects, none string, err error) {
	if len(args) == 0 {
		effects, err = d.EffectsInDoubt(ctx)
		return effects, "No effect is in doubt.", err
	}
	id, err := model.ParseID(args[0])
	if err == nil {
		effects, err = d.Effects(ctx, id)
	}
	return effects, "The task has no effects.", err
}

func (a *app) reportEffect(r desk.EffectReceipt, refusal error) error {
	switch {
	case r.Key == "":
	case a.json:
		a.printJSON(shape.Effect{EffectReceipt: r, Error: shape.ErrorOf(refusal)})
	case refusal == nil && r.Repeated:
		a.printf("Nothing to do: %s\n", effectStanding(r))
	case refusal == nil:
		a.printf("%s: %s\n", r.Handoff, effectStanding(r))
	}
	return refusal
}

func effectStanding(r desk.EffectReceipt) string {
	return plain.Line("the effect " + r.Key + " is " + r.Status.Phrase())
}
