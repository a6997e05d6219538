package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/model/plain"
)

func (a *app) showCommand() *cobra.Command {
	var revision int
	cmd := &cobra.Command{
		Use:     "show ID",
		Short:   "Show a handoff: where it stands, and its packet",
		Example: "  baton show H-12\n  baton show H-12 --revision 1\n  baton show H-12 --json",
	}
	cmd.Flags().IntVar(&revision, "revision", 0, "show an earlier revision's packet")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		record, err := d.Show(ctx, id)
		if err != nil {
			return err
		}
		rows, err := d.List(ctx, desk.Filter{IDs: []model.ID{id}})
		if err != nil {
			return err
		}
		shown := shape.Of(record)
		shown.Group, shown.Concerns = rows[0].Group, rows[0].Concerns
		if revision != 0 && revision != record.Revision {
			if shown.Packet, err = d.PacketAt(ctx, model.Revision{Handoff: id, Number: revision}); err != nil {
				return err
			}
			shown.Revision, shown.Digest = revision, shown.Packet.Digest()
		}
		if a.json {
			a.printJSON(shown)
			return nil
		}
		a.printf("%s is %s\n", id, standing(record.Handoff))
		a.printTable("  ", particulars(rows[0]))
		a.printVerdicts(shown.ReadBack)
		a.printf("\n%s", packetfile.Markdown(shown.Packet))
		return nil
	})
}

// particulars lists what has been said about a handoff, beside its packet.
func particulars(row desk.Row) [][]string {
	var lines [][]string
	add := func(label string, by model.Actor, text string) {
		lines = append(lines, []string{label, plain.Join(": ", by.String(), text)})
	}
	for _, concern := range row.Concerns {
		lines = append(lines, []string{concern.Label, concern.Detail})
	}
	if row.Approval != nil {
		add("approved by", row.Approval.By, "")
	}
	if row.Acceptance != nil && row.Acceptance.Revision != row.Revision {
		lines = append(lines, []string{"bound by", fmt.Sprintf("rev %d, which %s accepted", row.Acceptance.Revision, row.Acceptance.Holder)})
	}
	if row.Repair != nil {
		add("repair asked by", row.Repair.By, row.Repair.Why)
	}
	if e := row.Escalation; e != nil && e.Resolution != nil {
		add("escalated by", e.By, e.Why)
		add("resolved by", e.Resolution.By, e.Resolution.Why)
	}
	for _, override := range row.Overrides {
		add("override ("+string(override.Action)+") by", override.By, override.Why)
	}
	if e := row.Ending; e != nil {
		add("closed by", e.By, row.HowItEnded())
	}
	return lines
}

func (a *app) printVerdicts(verdicts model.Verdicts) {
	var rows [][]string
	for _, v := range verdicts {
		rows = append(rows, []string{string(v.Point), string(v.Verdict), v.Reason})
	}
	a.printTable("  ", rows)
}

func (a *app) logCommand() *cobra.Command {
	var wholeContext bool
	cmd := &cobra.Command{
		Use:     "log ID",
		Short:   "Show who did what to a handoff, when, and through which door",
		Example: "  baton log H-12\n  baton log H-12 --context --json",
	}
	cmd.Flags().BoolVar(&wholeContext, "context", false, "show the handoff's whole context")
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

func (a *app) diffCommand() *cobra.Command {
	var from, to int
	cmd := &cobra.Command{
		Use:     "diff ID",
		Short:   "Show what changed between two revisions, by field",
		Long:    "Compares the latest revision with the one before it or, for a first revision, with the task's previous handoff.",
		Example: "  baton diff H-12\n  baton diff H-12 --from 1 --to 3",
	}
	cmd.Flags().IntVar(&from, "from", 0, "the earlier revision")
	cmd.Flags().IntVar(&to, "to", 0, "the later revision")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		diff, err := d.Diff(ctx, id, from, to)
		return a.printAnswer(diff, err, func() { a.printDiff(diff) })
	})
}

func (a *app) printDiff(diff desk.Diff) {
	from := "nothing"
	if diff.From.Handoff != 0 {
		from = fmt.Sprintf("%s rev %d", diff.From.Handoff, diff.From.Number)
	}
	a.printf("%s → %s rev %d\n", from, diff.To.Handoff, diff.To.Number)
	if len(diff.Fields) == 0 {
		a.printf("No field changed.\n")
	}
	for _, field := range diff.Fields {
		a.printf("\n%s\n", field.Field)
		if a.printMissing("-", field.Before, field.After)+a.printMissing("+", field.After, field.Before) == 0 {
			a.printf("  (reordered, or declared as None)\n")
		}
	}
}

// printMissing prints the items that others lacks, and counts them.
func (a *app) printMissing(sign string, items, others []string) (count int) {
	for _, item := range items {
		if !slices.Contains(others, item) {
			a.printf("%s %s\n", sign, strings.ReplaceAll(item, "\n", "\n"+sign+" "))
			count++
		}
	}
	return count
}
