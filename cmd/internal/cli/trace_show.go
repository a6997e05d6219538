package cli

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model/trace/audit"
	"baton/model/trace/report"
)

func (a *app) traceShowCommand() *cobra.Command {
	view := report.View{Order: audit.ByOutcome}
	cmd := &cobra.Command{
		Use:     "show FILE|FOLDER|ID",
		Short:   "Audit a log, storing nothing",
		Long:    "Audit a log, every log under a folder, or a stored run. With --json, one run is\nan object and several are an array.",
		Example: "  baton trace show run.jsonl\n  baton trace show T-3 --sort concern\n  zstdcat rollout.jsonl.zst | baton trace show - --json",
		Args:    needs("a log, a folder of logs, or a run's id such as T-3"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.showTraces(a.audits(cmd.Context(), args[0]), view)
		},
	}
	addChoice(cmd, "sort", "order the boundaries by", choice[audit.Order]{&view.Order, "order", audit.Orders()})
	cmd.Flags().BoolVar(&view.All, "all", false, "unfold the short read-only look-ups")
	return cmd
}

func (a *app) showTraces(audits iter.Seq2[*audit.Audit, error], view report.View) error {
	var kept []*audit.Audit
	separator := ""
	for audited, err := range audits {
		if err != nil {
			return err
		}
		audited.Steps = nil // not printed, and a folder's would fill the memory
		if a.json {
			kept = append(kept, audited)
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
	case len(kept) != 1:
		a.printJSON(orEmpty(kept))
	case len(kept[0].Boundaries) > boundariesAtOnce:
		a.printLongAudit(*kept[0])
	default:
		a.printJSON(kept[0])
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
