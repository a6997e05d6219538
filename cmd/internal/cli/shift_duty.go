package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
)

func (a *app) shiftHandCommand() *cobra.Command {
	var (
		terms          shift.Terms
		watches, thens []string
		draft          bool
	)
	cmd := &cobra.Command{
		Use:   "hand --to NAME",
		Short: "Offer the shift to the next person, with the open items and what to watch for",
		Long: `Drafts a continuation packet from the open items and offers it. You stay on duty
until it is taken. Run it again to add to the packet and bring it up to date.`,
		Example: "  baton shift hand --to kim \\\n    --watch 'the queue backs up' --then 'pause the backfill, H-14'",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) (err error) {
			if terms.Watches, err = pairWatches(watches, thens); err != nil {
				return err
			}
			return a.reportShift(d.HandShift(ctx, terms, draft))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&terms.To, "to", "", "the incoming person (required)")
	flags.StringArrayVar(&watches, "watch", nil, "what to watch for; may be repeated")
	flags.StringArrayVar(&thens, "then", nil, "what to do if it happens; one for each --watch")
	flags.StringVar(&terms.NextAction, "next-action", "", "what to do first; by default the most urgent item")
	flags.BoolVar(&draft, "draft", false, "do not offer it yet")
	return cmd
}

func pairWatches(watches, thens []string) ([]shift.Watch, error) {
	if len(thens) == 0 {
		thens = make([]string, len(watches))
	}
	if len(thens) != len(watches) {
		return nil, model.Errorf(model.CodeUsage, "there are %d --watch and %d --then; follow each --watch with one --then, which may be ''", len(watches), len(thens))
	}
	pairs := make([]shift.Watch, len(watches))
	for i := range watches {
		pairs[i] = shift.Watch{For: watches[i], Then: thens[i]}
	}
	return pairs, nil
}

func (a *app) shiftTakeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "take",
		Short:   "Accept the shift that was handed to you",
		Example: "  baton shift\n  baton shift take",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			return a.reportShift(d.TakeShift(ctx, model.Revision{}))
		}),
	}
}

// reportShift follows the receipt with what the packet says, and what comes next.
func (a *app) reportShift(receipt desk.Receipt, err error) error {
	if err := a.report(receipt, err); err != nil || a.json {
		return err
	}
	a.printf("%s", shift.HandoverOf(receipt.Handoff, receipt.Packet, "").Text())
	switch receipt.State {
	case model.StateDraft:
		a.printf("Add to it with `baton edit %s`, then run `baton offer %s`.\n", receipt.ID, receipt.ID)
	case model.StateOffered:
		a.printf("%s is on duty until %s runs `baton shift take`.\n", receipt.Giver(), receipt.To)
	case model.StateAccepted:
		a.printf("%s is on duty.\n", receipt.Owner.Name)
	}
	return nil
}

type shiftEnd struct {
	Person string    `json:"person"`
	Ended  time.Time `json:"ended"`
}

func (a *app) shiftEndCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "end",
		Short:   "End your shift with no successor, so that your next report starts now",
		Example: "  baton shift end",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			err := d.EndShift(ctx)
			return a.printAnswer(shiftEnd{d.Actor().Name, d.Now()}, err, func() {
				a.printf("Your shift has ended; the next `baton shift` starts from now, and still lists whatever is open.\n")
			})
		}),
	}
}
