package cli

import (
	"bytes"
	"context"
	"encoding/csv"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/evals"
	"baton/model/plain"
)

func (a *app) exportLedger(ctx context.Context, d *desk.Desk, filter desk.EntryFilter, as format) error {
	if a.json {
		return model.Errorf(model.CodeUsage, "--json and --format ask for different output; use one of them")
	}
	decisions, err := d.DataSet(ctx, filter)
	if err != nil {
		return err
	}
	encode := decisionsJSONL
	if as == formatCSV {
		encode = decisionsCSV
	}
	encoded, err := encode(decisions)
	a.write(encoded)
	return err
}

func decisionsJSONL(decisions []evals.Decision) (lines []byte, err error) {
	for _, decision := range decisions {
		line, err := shape.EncodeLine(decision)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line...)
	}
	return lines, nil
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
