package cli

import (
	"context"
	"fmt"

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
