package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/model/trace/rescue"
)

func (a *app) traceReportCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "report ID|FILE",
		Short:   "Write the post-mortem of a run or a handoff",
		Example: "  baton trace report T-3 > post-mortem.md\n  baton trace report H-12\n  baton trace report run.jsonl --format json",
		Args:    needs("a run's id such as T-3, a handoff's such as H-12, or a log"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			format, err := model.OneOf("format", format, []string{"md", "markdown", "json"})
			if err != nil {
				return err
			}
			a.json = a.json || format == "json"
			if id, notHandoff := model.ParseID(args[0]); notHandoff == nil {
				audited, err := d.AuditHandoff(ctx, id)
				return printReport(a, audited, report.HandoffMarkdown, err)
			}
			audited, err := a.oneAudit(ctx, args[0])
			return printReport(a, audited, report.Markdown, err)
		}),
	}
	cmd.Flags().StringVar(&format, "format", "md", "md, with a Mermaid sequence diagram, or json")
	return cmd
}

func printReport[T any](a *app, audited T, markdown func(T) string, err error) error {
	return a.printAnswer(audited, err, func() { a.printf("%s", markdown(audited)) })
}

// oneAudit audits a stored run, or a log that holds just one.
func (a *app) oneAudit(ctx context.Context, argument string) (only *audit.Audit, err error) {
	for audited, err := range a.audits(ctx, argument) {
		if err != nil {
			return nil, err
		}
		if only != nil {
			return nil, model.Errorf(model.CodeInvalid, "%s holds several runs; store them with `baton trace import`, and name one by its id", argument)
		}
		only = audited
	}
	if only == nil {
		return nil, model.Errorf(model.CodeNotFound, "%s holds no run; name a log, or a run's id such as T-3", argument)
	}
	return only, nil
}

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
