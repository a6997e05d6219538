package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace/report"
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
