package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/trace/rescue"
)

func (a *app) traceRescueCommand() *cobra.Command {
	var boundary int
	var save bool
	cmd := &cobra.Command{
		Use:   "rescue ID|FILE",
		Short: "Draft a packet that continues a run, or repairs one boundary's brief",
		Long: "Draft a continuation packet from a run that died without a handoff or, with\n--boundary, a repaired packet from that boundary's brief. " +
			"Whatever is inferred\nis listed under Assumptions.",
		Example: "  baton trace rescue run.jsonl > HANDOFF.md\n  baton trace rescue T-3 --boundary 4 --save",
		Args:    needs("a run's id such as T-3, or a log"),
	}
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		audited, err := a.oneAudit(ctx, args[0])
		if err != nil {
			return err
		}
		var packet model.Packet
		if !cmd.Flags().Changed("boundary") {
			packet = rescue.Continuation(audited)
		} else if b, err := audited.Boundary(boundary); err == nil {
			packet = rescue.Repair(audited, b)
		} else {
			return err
		}
		if save {
			return a.report(d.Draft(ctx, packet))
		}
		a.printRescued(packet, lint.Check(packetfile.Written(packet), lint.Env{Now: d.Now(), Disable: d.Config().Lint.Disable}))
		return nil
	})
	cmd.Flags().IntVar(&boundary, "boundary", 0, "repair the brief of the boundary with this number")
	cmd.Flags().BoolVar(&save, "save", false, "store the packet as a draft instead of printing it")
	return cmd
}

func (a *app) printRescued(packet model.Packet, findings lint.Findings) {
	if a.json {
		a.printJSON(struct {
			Ready    bool          `json:"ready"`
			Packet   model.Packet  `json:"packet"`
			Findings lint.Findings `json:"findings"`
		}{findings.Ready(), packet, orEmpty(findings)})
		return
	}
	a.printf("%s", packetfile.Markdown(packet))
	if faults := findings.Errors(); len(faults) > 0 {
		a.warn("the log leaves " + plain.Count(len(faults), "lint error") + " to mend before an offer, first: " + faults[0].Message)
	}
}
