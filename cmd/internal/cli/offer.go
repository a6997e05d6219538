package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func addOfferFlags(cmd *cobra.Command, o *desk.OfferOptions) {
	cmd.Flags().StringVar(&o.To, "to", "", "the receiver, or "+model.Anyone)
	cmd.Flags().BoolVar(&o.Replace, "replace", false, "supersede the task's pending offer to another receiver")
}

func (a *app) offerCommand() *cobra.Command {
	var o desk.OfferOptions
	cmd := &cobra.Command{
		Use:     "offer ID",
		Short:   "Offer a packet to its receiver",
		Long:    "Pins the packet's artifacts and the git commit. Ownership stays until the receiver reads it back.",
		Example: "  baton offer H-12 --to executor",
	}
	addOfferFlags(cmd, &o)
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) { return d.Offer(ctx, id, o) })
}

func (a *app) reassignCommand() *cobra.Command {
	var o desk.OfferOptions
	var ruling desk.Ruling
	cmd := &cobra.Command{
		Use:     "reassign ID",
		Short:   "Offer a handoff to another receiver (supervisors)",
		Example: `  baton reassign H-12 --to reviewer --why "executor has stopped"`,
	}
	addOfferFlags(cmd, &o)
	addRulingFlags(cmd, &ruling, "the reason")
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		return d.Reassign(ctx, id, o, ruling)
	})
}

func (a *app) withdrawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   "Take a handoff back",
		Example: `  baton withdraw H-12 --why "no longer needed"`,
	}
	why := cmd.Flags().String("why", "", "the reason")
	return a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) {
		return d.Withdraw(ctx, id, *why)
	})
}
