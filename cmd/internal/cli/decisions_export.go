package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/evals"
	"baton/model/plain"
)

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
