package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

type listOptions struct {
	filter desk.Filter
	states []string
	all    bool
}

func (a *app) listCommand() *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List open handoffs, by who must act",
		Example: "  baton list\n  baton list --all --context checkout\n  baton list --state failed --limit 10 --json",
		Args:    needs(),
		RunE:    a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error { return a.list(ctx, d, o) }),
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.all, "all", false, "include closed handoffs")
	flags.StringSliceVar(&o.states, "state", nil, "only these states: "+model.List(model.States()))
	flags.StringVar(&o.filter.Task, "task", "", "only this task")
	flags.StringVar(&o.filter.Context, "context", "", "only this context")
	flags.StringVar(&o.filter.Agent, "agent", "", "only those that this agent gave or received")
	addLimit(cmd, &o.filter.Limit, 0, "at most this many, the newest")
	return cmd
}

func (a *app) list(ctx context.Context, d *desk.Desk, o listOptions) error {
	listed, err := o.find(ctx, d)
	if err != nil {
		return err
	}
	rows := listed.Rows
	if a.json {
		return a.printRowsJSON(ctx, d, rows)
	}
	if len(rows) == 0 {
		if err := a.explainEmptyList(ctx, d, o); err != nil {
			return err
		}
	}
	cells := map[desk.Group][][]string{}
	for _, row := range rows {
		cells[row.Group] = append(cells[row.Group], rowCells(row, d.Now()))
	}
	for _, group := range desk.Groups() {
		if len(cells[group]) > 0 {
			a.printf("%s\n", strings.ToUpper(group.Label()))
			a.printTable("  ", cells[group])
		}
	}
	if unplaced := listed.Unplaced(); len(unplaced) > 0 {
		a.warn(plain.Count(len(unplaced), "conflict") + " in a context with no handoff; see `baton conflicts`")
	}
	return nil
}

func (a *app) explainEmptyList(ctx context.Context, d *desk.Desk, o listOptions) error {
	stored, err := d.List(ctx, desk.Filter{Limit: 1})
	switch {
	case err != nil:
	case len(stored) == 0:
		a.printf("No handoffs to show. Start with `baton import HANDOFF.md` or `baton new`, or look around with `baton demo`.\n")
	case o.all || o.states != nil:
		a.printf("No handoffs to show: none matches.\n")
	default:
		a.printf("No open handoffs to show; --all includes closed ones.\n")
	}
	return err
}

func (o listOptions) find(ctx context.Context, d *desk.Desk) (desk.Inbox, error) {
	f := o.filter
	for _, name := range o.states {
		state, err := model.OneOf("state", name, model.States())
		if err != nil {
			return desk.Inbox{}, err
		}
		f.States = append(f.States, state)
	}
	if !o.all && f.States == nil {
		if f.Task+f.Context+f.Agent == "" && f.Limit == 0 {
			return d.Inbox(ctx)
		}
		f.States = model.OpenStates()
	}
	rows, err := d.List(ctx, f)
	return desk.Inbox{Rows: rows}, err
}

func rowCells(row desk.Row, now time.Time) []string {
	const longestTitle = 70
	return []string{row.ID.String(), row.Why, plain.Age(now.Sub(row.Waited)), plain.Clip(row.Title, longestTitle)}
}

func (a *app) printRowsJSON(ctx context.Context, d *desk.Desk, rows []desk.Row) error {
	records, err := d.Records(ctx, rows)
	if err != nil {
		return err
	}
	shapes := make([]shape.Handoff, len(rows))
	for i, row := range rows {
		shapes[i] = shape.Of(records[i])
		shapes[i].Group, shapes[i].Concerns, shapes[i].Match = row.Group, row.Concerns, row.Match
	}
	a.printJSON(shapes)
	return nil
}

func (a *app) searchCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:     "search TEXT",
		Short:   "Find handoffs by the words of their packets, decisions and reasons",
		Long:    "Finds handoffs, open or closed, that hold all the words. Words in double quotes must stand together.",
		Example: "  baton search webhook retries\n  baton search '\"event id\"' --json",
		Args:    needsSome("the words to look for"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			if limit < 1 || limit > desk.MostMatches {
				return model.Errorf(model.CodeUsage, "--limit must be from 1 to %d", desk.MostMatches)
			}
			rows, err := d.Search(ctx, strings.Join(args, " "), limit)
			if err != nil {
				return err
			}
			if a.json {
				return a.printRowsJSON(ctx, d, rows)
			}
			a.printMatches(rows, limit, d.Now())
			return nil
		}),
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "at most this many, the most recently written")
	return cmd
}

func (a *app) printMatches(rows []desk.Row, limit int, now time.Time) {
	for _, row := range rows {
		a.printTable("", [][]string{rowCells(row, now)})
		if row.Match != "" && row.Match != row.Title {
			a.printf("    %s\n", row.Match)
		}
	}
	switch len(rows) {
	case 0:
		a.warn("nothing holds all those words; try fewer")
	case limit:
		a.warn("there may be more; add words, or raise --limit")
	}
}
