package cli

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"os"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/storage/tracefile"
)

func (a *app) traceCommands() commands {
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Review the handoffs in an agent's log",
		Long: "Find each point of a run at which the work changed hands, and answer the seven\naudit questions there. Logs are recognised by their content:\n" +
			model.List(tracefile.Formats()) + ".",
		Example: "  baton trace show run.jsonl\n  baton trace import --recent && baton trace list",
	}
	cmd.AddCommand(a.traceShowCommand(), a.traceImportCommand(), a.traceListCommand())
	cmd.AddCommand(a.traceReviewCommands()...)
	return commands{cmd}
}

func (a *app) traceShowCommand() *cobra.Command {
	var view report.View
	var order string
	cmd := &cobra.Command{
		Use:     "show FILE|FOLDER|ID",
		Short:   "Audit a log, storing nothing",
		Long:    "Audit a log, every log under a folder, or a stored run. With --json, one run is\nan object and several are an array.",
		Example: "  baton trace show run.jsonl\n  baton trace show T-3 --sort concern\n  zstdcat rollout.jsonl.zst | baton trace show - --json",
		Args:    needs("a log, a folder of logs, or a run's id such as T-3"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if view.Order, err = model.OneOf("order", order, audit.Orders()); err != nil {
				return err
			}
			return a.showTraces(a.audits(cmd.Context(), args[0]), view)
		},
	}
	cmd.Flags().StringVar(&order, "sort", string(audit.ByOutcome), "order the boundaries by "+model.List(audit.Orders()))
	cmd.Flags().BoolVar(&view.All, "all", false, "unfold the short read-only look-ups")
	return cmd
}

func (a *app) showTraces(audits iter.Seq2[*audit.Audit, error], view report.View) error {
	var encoded []*audit.Audit
	separator := ""
	for audited, err := range audits {
		if err != nil {
			return err
		}
		audited.Steps = nil // not printed, and a folder's would fill the memory
		if a.json {
			encoded = append(encoded, audited)
			continue
		}
		for part := range report.Parts(audited, view) {
			a.printf("%s%s", separator, part)
			separator = ""
		}
		separator = "\n"
	}
	switch {
	case !a.json:
	case len(encoded) != 1:
		a.printJSON(orEmpty(encoded))
	case len(encoded[0].Boundaries) > boundariesAtOnce:
		a.printLongAudit(*encoded[0])
	default:
		a.printJSON(encoded[0])
	}
	return nil
}

// boundariesAtOnce is how many boundaries are held in memory as JSON.
const boundariesAtOnce = 200

// printLongAudit prints the JSON of an audit with each boundary, unindented, on a line of its own.
func (a *app) printLongAudit(audited audit.Audit) {
	boundaries := audited.Boundaries
	audited.Boundaries = []audit.Boundary{}
	frame, err := shape.Encode(audited)
	if a.writeErr, a.printedJSON = cmp.Or(a.writeErr, err), true; err != nil {
		return
	}
	end := bytes.LastIndexByte(frame, ']') // the boundaries come last
	out, lead := slices.Clone(frame[:end]), "\n    "
	for i := range boundaries {
		line, err := shape.EncodeLine(&boundaries[i])
		a.writeErr = cmp.Or(a.writeErr, err)
		out, lead = append(append(out, lead...), bytes.TrimSpace(line)...), ",\n    "
		if i%boundariesAtOnce == 0 {
			a.write(out)
			out = out[:0]
		}
	}
	a.write(slices.Concat(out, []byte("\n  "), frame[end:]))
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
		// The collector would otherwise let a large run take twice its size.
		const heapGrowthPercent = 55
		debug.SetGCPercent(heapGrowthPercent)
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

func (a *app) traceListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the stored runs, newest first",
		Args:  needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			runs, err := d.Traces(ctx)
			switch {
			case err != nil:
			case a.json:
				a.printJSON(orEmpty(runs))
			case len(runs) == 0:
				a.printf("No runs are stored. Start with `baton trace import --recent` or `baton trace import FILE`.\n")
			default:
				a.printTable("", traceRows(runs))
			}
			return err
		}),
	}
}

func traceRows(runs []trace.Summary) [][]string {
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
	return rows
}
