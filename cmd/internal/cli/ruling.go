package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func addRulingFlags(cmd *cobra.Command, r *desk.Ruling, why string) {
	cmd.Flags().StringVar(&r.Why, "why", "", why)
	cmd.Flags().BoolVar(&r.Override, "override", false, "act on work that you received yourself; needs --why, and stays visible")
}

func (a *app) repairCommand() *cobra.Command {
	var request model.RepairRequest
	cmd := &cobra.Command{
		Use:     "repair ID",
		Short:   "Ask the giver to mend a packet, or send submitted work back",
		Example: `  baton repair H-12 --as executor --why "which provider's event id?" --field goal`,
	}
	needWhy(cmd, &request.Why, "what is wrong")
	fields := cmd.Flags().StringSlice("field", nil, "the fields to mend")
	speaker := addRelayFlag(cmd)
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (receipt desk.Receipt, err error) {
		if request.Fields, err = model.ParseFields(*fields); err != nil {
			return receipt, err
		}
		return speaker(d).Repair(ctx, id, request)
	})
}

func (a *app) escalateCommand() *cobra.Command {
	var to, why string
	cmd := &cobra.Command{
		Use:     "escalate ID",
		Short:   "Stop a handoff until a supervisor answers",
		Example: `  baton escalate H-12 --why "the fix needs a migration, which is out of scope"`,
	}
	needWhy(cmd, &why, "the question to be answered")
	cmd.Flags().StringVar(&to, "to", "", "one supervisor; by default all of them")
	speaker := addRelayFlag(cmd)
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		return speaker(d).Escalate(ctx, id, to, why)
	})
}

func (a *app) resolveCommand() *cobra.Command {
	var ruling desk.Ruling
	cmd := &cobra.Command{
		Use:     "resolve ID",
		Short:   "Answer an escalation (supervisors)",
		Long:    "The answer joins the ledger, and the handoff returns to where it was.",
		Example: `  baton resolve H-12 --why "add the unique index; nothing else in migrations"`,
	}
	addRulingFlags(cmd, &ruling, "the answer (required)")
	_ = cmd.MarkFlagRequired("why") // declared just above
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		return d.Resolve(ctx, id, ruling)
	})
}

func (a *app) approveCommand() *cobra.Command {
	var ruling desk.Ruling
	cmd := &cobra.Command{
		Use:     "approve ID",
		Short:   "Approve an offer, or an unsure read-back of governed work (supervisors)",
		Example: "  baton approve H-12 --revision 2",
	}
	addRulingFlags(cmd, &ruling, "a note")
	revision := cmd.Flags().Int("revision", 0, "refuse unless this, the revision that you read, is still the latest")
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		record, err := d.Show(ctx, id)
		if err != nil {
			return desk.Receipt{}, err
		}
		return d.Approve(ctx, model.Revision{Handoff: id, Number: cmp.Or(*revision, record.Revision)}, ruling)
	})
}

func (a *app) overrideCommand() *cobra.Command {
	var to, why string
	cmd := &cobra.Command{
		Use:     "override ID",
		Short:   "Move ownership without an accepted read-back (supervisors)",
		Long:    "The override and its reason stay visible. To finish work whose gates have not passed, use `baton done --override`.",
		Example: `  baton override H-12 --why "the read-back is right; the checker misread it"`,
	}
	needWhy(cmd, &why, "the reason")
	cmd.Flags().StringVar(&to, "to", "", "the new owner; by default the receiver")
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		return d.Assign(ctx, id, to, why)
	})
}
