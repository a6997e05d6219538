package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
)

func (a *app) logCommand() *cobra.Command {
	var wholeContext bool
	cmd := &cobra.Command{
		Use:     "log ID",
		Short:   "Show who did what to a handoff, when, and through which door",
		Example: "  baton log H-12\n  baton log H-12 --whole-context --json",
	}
	cmd.Flags().BoolVar(&wholeContext, "whole-context", false, "show the events of every handoff in its context, and of the ledger")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		filter := desk.EventFilter{Handoff: id}
		if wholeContext {
			record, err := d.Show(ctx, id)
			if err != nil {
				return err
			}
			filter = desk.EventFilter{Context: record.Context}
		}
		events, err := d.Events(ctx, filter)
		if err != nil {
			return err
		}
		shapes, rows := []shape.Event{}, [][]string{}
		for _, e := range events {
			shapes = append(shapes, shape.OfEvent(e))
			rows = append(rows, []string{e.At.Local().Format(timeLayout), e.Handoff.String(), string(e.By.Door), e.By.String(), e.Change.Describe()})
		}
		return a.printAnswer(shapes, nil, func() { a.printTable("", rows) })
	})
}
