package cli

import (
	"context"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/storage/tracefile"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Review the handoffs in an agent's log",
		Long: "Find each point of a run at which the work changed hands, and answer the seven\naudit questions there. Logs are recognised by their content:\n" +
			model.List(tracefile.Formats()) + ".",
		Example: "  baton trace show run.jsonl\n  baton trace import --recent && baton trace list",
	}
	cmd.AddCommand(
		a.traceShowCommand(), a.traceImportCommand(), a.traceListCommand(),
		a.traceReviewCommand(), a.traceReportCommand(), a.traceRescueCommand(),
	)
	return cmd
}

// storedRun reads an argument as a run's id, unless there is a file of that name.
func storedRun(argument string) (trace.ID, bool) {
	id, err := trace.ParseID(argument)
	_, missing := os.Lstat(argument)
	return id, err == nil && missing != nil
}

// audits gives the audit of a stored run, or of each run in a log or folder.
func (a *app) audits(ctx context.Context, argument string) iter.Seq2[*audit.Audit, error] {
	return func(yield func(*audit.Audit, error) bool) {
		p, err := a.project()
		if err != nil {
			yield(nil, err)
			return
		}
		reader := p.Desk(model.Actor{})
		if id, stored := storedRun(argument); stored {
			yield(reader.Audit(ctx, id))
			return
		}
		for run, err := range a.readRuns(ctx, argument) {
			if err != nil {
				yield(nil, err)
				return
			}
			run.Mask()
			if !yield(reader.AuditRun(ctx, run)) {
				return
			}
		}
	}
}

// readRuns reads a log, a folder, a pipe or standard input, showing its progress.
func (a *app) readRuns(ctx context.Context, path string) iter.Seq2[*trace.Run, error] {
	return func(yield func(*trace.Run, error) bool) {
		collectEarly()
		meter := a.meter(path)
		runs := tracefile.Runs(ctx, path, meter.show)
		if path == "-" {
			runs = tracefile.Piped(ctx, a.In, meter.show)
		}
		for run, err := range runs {
			if meter.clear(); !yield(run, err) {
				return
			}
		}
		meter.clear()
	}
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
