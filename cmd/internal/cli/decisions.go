package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/evals"
	"baton/model/plain"
)

func (a *app) decisionsCommand() *cobra.Command {
	var filter desk.EntryFilter
	var kind, format string
	var all bool
	cmd := &cobra.Command{
		Use:     "decisions",
		Short:   "List the ledger: decisions, dead ends, constraints and things not tried",
		Example: "  baton decisions --context billing\n  baton decisions --kind dead_end --author executor --json\n  baton decisions --format csv > ledger.csv",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) (err error) {
			if filter.Kind, err = parseEntryKind(kind); err != nil {
				return err
			}
			if format != "" {
				return a.exportLedger(ctx, d, filter, format)
			}
			filter.LiveOnly = !all
			entries, err := d.Entries(ctx, filter)
			return printList(a, entries, err, "No entries to show. Add one with `baton decide`.", func(e model.Entry) []string {
				return []string{e.ID.String(), e.Context, e.Kind.Label(), entryStanding(e), e.Author, e.String()}
			})
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&filter.Context, "context", "", "only this context")
	flags.StringVar(&kind, "kind", "", "only this kind: "+model.List(model.EntryKinds()))
	flags.StringVar(&filter.Author, "author", "", "only this author's")
	flags.BoolVar(&all, "all", false, "include superseded and retired entries")
	flags.StringVar(&format, "format", "", "export every entry, live or not, with its handoff's outcome: "+model.List(ledgerFormats()))
	return cmd
}

type ledgerFormat string

const (
	ledgerJSONL ledgerFormat = "jsonl"
	ledgerCSV   ledgerFormat = "csv"
)

func ledgerFormats() []ledgerFormat { return []ledgerFormat{ledgerJSONL, ledgerCSV} }

func (a *app) exportLedger(ctx context.Context, d *desk.Desk, filter desk.EntryFilter, name string) error {
	format, err := model.OneOf("format", name, ledgerFormats())
	if err != nil {
		return err
	}
	if a.json {
		return model.Errorf(model.CodeUsage, "--json and --format ask for different output; use one of them")
	}
	decisions, err := d.DataSet(ctx, filter)
	if err != nil {
		return err
	}
	encode := decisionsJSONL
	if format == ledgerCSV {
		encode = decisionsCSV
	}
	encoded, err := encode(decisions)
	a.write(encoded)
	return err
}

func decisionsJSONL(decisions []evals.Decision) ([]byte, error) {
	var lines bytes.Buffer
	for _, decision := range decisions {
		encoded, err := shape.Encode(decision)
		if err == nil {
			err = json.Compact(&lines, encoded)
		}
		if err != nil {
			return nil, err
		}
		lines.WriteByte('\n')
	}
	return lines.Bytes(), nil
}

func decisionsCSV(decisions []evals.Decision) ([]byte, error) {
	rows := [][]string{evals.DecisionColumns()}
	for _, decision := range decisions {
		cells := decision.Cells()
		for i, cell := range cells {
			cells[i] = plain.Cell(cell)
		}
		rows = append(rows, cells)
	}
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(rows)
	return table.Bytes(), err
}
