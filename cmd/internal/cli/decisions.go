package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) decisionsCommand() *cobra.Command {
	var filter desk.EntryFilter
	var kind string
	var all bool
	cmd := &cobra.Command{
		Use:     "decisions",
		Short:   "List the ledger: decisions, dead ends, constraints and things not tried",
		Example: "  baton decisions --context billing\n  baton decisions --kind dead_end --author executor --json",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) (err error) {
			if filter.Kind, err = parseEntryKind(kind); err != nil {
				return err
			}
			filter.LiveOnly = !all
			entries, err := d.Entries(ctx, filter)
			if err != nil {
				return err
			}
			a.printEntries(entries)
			return nil
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&filter.Context, "context", "", "only this context")
	flags.StringVar(&kind, "kind", "", "only this kind: "+model.List(model.EntryKinds()))
	flags.StringVar(&filter.Author, "author", "", "only this author's")
	flags.BoolVar(&all, "all", false, "include superseded and retired entries")
	return cmd
}

func (a *app) printEntries(entries []model.Entry) {
	if a.json {
		a.printJSON(orEmpty(entries))
		return
	}
	if len(entries) == 0 {
		a.printf("No entries to show. Add one with `baton decide`.\n")
	}
	var rows [][]string
	for _, e := range entries {
		rows = append(rows, []string{e.ID.String(), e.Context, e.Kind.Label(), entryStanding(e), e.Author, e.String()})
	}
	a.printTable("", rows)
}
