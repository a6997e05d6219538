package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) conflictsCommand() *cobra.Command {
	var filter desk.ConflictFilter
	var all bool
	cmd := &cobra.Command{
		Use:     "conflicts",
		Short:   "Show where a ledger is at odds with itself or with a packet",
		Example: "  baton conflicts --context billing",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			filter.OpenOnly = !all
			conflicts, err := d.Conflicts(ctx, filter)
			return a.printAnswer(orEmpty(conflicts), err, func() { a.printConflicts(conflicts, d.Now()) })
		}),
	}
	cmd.Flags().StringVar(&filter.Context, "context", "", "only this context")
	cmd.Flags().BoolVar(&all, "all", false, "settled and dismissed conflicts too")
	cmd.AddCommand(a.supersedeCommand(), a.dismissCommand())
	return cmd
}

func (a *app) printConflicts(conflicts []model.Conflict, now time.Time) {
	if len(conflicts) == 0 {
		a.printf("No open conflicts.\n")
	}
	for i, c := range conflicts {
		if i > 0 {
			a.printf("\n")
		}
		a.printf("%s  %s  (%s, context %s)\n", c.ID, c.Label(), c.Status, plain.Line(c.Context))
		var rows [][]string
		for _, side := range []model.Side{c.First, c.Second} {
			rows = append(rows, []string{side.Name(), side.Author, plain.Age(now.Sub(side.At)), cmp.Or(side.Text, "(purged)")})
			if side.Reason != "" {
				rows = append(rows, []string{"", "", "", "because " + side.Reason})
			}
		}
		a.printTable("  ", rows)
		if c.Status == model.ConflictOpen {
			a.printf("  Settle it: baton conflicts supersede %s %s --why …, or baton conflicts dismiss %[1]s --why …\n", c.ID, c.First.Entry)
		}
	}
}

const conflictID = "a conflict's id, such as C-2"

func (a *app) supersedeCommand() *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use:     "supersede CONFLICT ENTRY",
		Short:   "Settle a conflict against one of its entries (supervisors)",
		Long:    "The entry no longer holds. To settle a conflict against a packet, edit or withdraw the packet.",
		Example: `  baton conflicts supersede C-2 L-3 --why "the older papers are needed for the history"`,
		Args:    needs(conflictID, "the entry that no longer holds, such as L-3"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			id, badID := model.ParseConflictID(args[0])
			loser, badEntry := model.ParseEntryID(args[1])
			if err := cmp.Or(badID, badEntry); err != nil {
				return err
			}
			return a.reportConflict(d.SupersedeSide(ctx, id, loser, why))
		}),
	}
	needWhy(cmd, &why, "the reason")
	return cmd
}

func (a *app) dismissCommand() *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use:     "dismiss CONFLICT",
		Short:   "Let both sides of a conflict stand (supervisors)",
		Example: `  baton conflicts dismiss C-2 --why "they are about different caches"`,
		Args:    needs(conflictID),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			id, err := model.ParseConflictID(args[0])
			if err != nil {
				return err
			}
			return a.reportConflict(d.DismissConflict(ctx, id, why))
		}),
	}
	needWhy(cmd, &why, "the reason")
	return cmd
}

func (a *app) reportConflict(r desk.ConflictReceipt, err error) error {
	return a.printAnswer(r, err, func() { a.printStanding(r.ID, string(r.Status), r.Repeated) })
}
