package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) decisionsCommand() *cobra.Command {
	var filter desk.EntryFilter
	var exportAs format
	var all bool
	cmd := &cobra.Command{
		Use:     "decisions",
		Short:   "List the ledger: decisions, dead ends, constraints and things not tried",
		Example: "  baton decisions --context billing\n  baton decisions --kind dead_end --author executor --json\n  baton decisions --format csv > ledger.csv",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			if exportAs != "" {
				return a.exportLedger(ctx, d, filter, exportAs)
			}
			filter.LiveOnly = !all
			entries, err := d.Entries(ctx, filter)
			return printList(a, entries, err, "No entries to show. Add one with `baton decide`.", func(e model.Entry) []string {
				return []string{e.ID.String(), e.Context, e.Kind.Label(), entryStanding(e), e.Author, e.String()}
			})
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&filter.Context, "context", "", "only this context")
	addEntryKind(cmd, &filter.Kind, "only this kind")
	flags.StringVar(&filter.Author, "author", "", "only this author's")
	flags.BoolVar(&all, "all", false, "include superseded and retired entries")
	addFormat(cmd, &exportAs, "export every entry, live or not, with its handoff's outcome", formatJSONL, formatCSV)
	cmd.AddCommand(
		a.markCommand("pin", model.MarkPinned, "Put an entry in every brief of its context"),
		a.markCommand("unpin", model.MarkUnpinned, "Let an entry age out of briefs again"),
		a.markCommand("retire", model.MarkRetired, "Say that an entry no longer holds"),
	)
	return cmd
}

func (a *app) markCommand(verb string, mark model.Mark, short string) *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use:     verb + " ENTRY",
		Short:   short,
		Example: "  baton decisions " + verb + " L-3",
		Args:    needs("an entry's id, such as L-3"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			id, err := model.ParseEntryID(args[0])
			if err != nil {
				return err
			}
			return a.reportEntry(d.MarkEntry(ctx, id, mark, why))
		}),
	}
	cmd.Flags().StringVar(&why, "why", "", "the reason")
	return cmd
}
