package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace/report"
)

func (a *app) traceReportCommand() *cobra.Command {
	as := formatMarkdown
	cmd := &cobra.Command{
		Use:     "report ID|FILE",
		Short:   "Write the post-mortem of a run or a handoff",
		Example: "  baton trace report T-3 > post-mortem.md\n  baton trace report H-12\n  baton trace report run.jsonl --format json",
		Args:    needs("a run's id such as T-3, a handoff's such as H-12, or a log"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			a.json = a.json || as == formatJSON
			if id, notHandoff := model.ParseID(args[0]); notHandoff == nil {
				audited, err := d.AuditHandoff(ctx, id)
				return a.printAnswer(audited, err, func() { a.printf("%s", report.HandoffMarkdown(audited)) })
			}
			audited, err := a.oneAudit(ctx, args[0])
			return a.printAnswer(audited, err, func() { a.printf("%s", report.Markdown(audited)) })
		}),
	}
	addFormat(cmd, &as, "Markdown with a Mermaid sequence diagram, or JSON", formatMarkdown, formatJSON)
	return cmd
}
