package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"baton/model/desk"
	"baton/model/plain"
	"baton/model/trace"
)

func (a *app) traceListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the stored runs, newest first",
		Example: "  baton trace list",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			runs, err := d.Traces(ctx)
			return a.printAnswer(orEmpty(runs), err, func() { a.printRuns(runs) })
		}),
	}
}

func (a *app) printRuns(runs []trace.Summary) {
	if len(runs) == 0 {
		a.printf("No runs are stored. Start with `baton trace import --recent` or `baton trace import FILE`.\n")
		return
	}
	const askWidth = 60
	rows := [][]string{{"ID", "FORMAT", "STARTED", "ENDING", "BOUNDARIES", "ASK"}}
	for _, run := range runs {
		started, boundaries := "-", strconv.Itoa(run.Boundaries)
		if !run.Started.IsZero() {
			started = run.Started.Local().Format(timeLayout)
		}
		if run.Unfinished > 0 {
			boundaries += " (" + strconv.Itoa(run.Unfinished) + " unfinished)"
		}
		rows = append(rows, []string{run.ID.String(), string(run.Format), started, string(run.Ending), boundaries, plain.Clip(run.Title, askWidth)})
	}
	a.printTable("", rows)
}
