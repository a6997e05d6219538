package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

const timeLayout = "2006-01-02 15:04"

// write sends bytes to standard output as they are. A failure decides the exit code.
func (a *app) write(data []byte) {
	if _, err := a.Out.Write(data); err != nil && a.writeErr == nil {
		a.writeErr = model.Errorf(model.CodeFault, "cannot write the output: %w", err)
	}
}

// printf is the one way to print text, and makes it safe for a terminal.
func (a *app) printf(format string, args ...any) {
	a.write([]byte(plain.Text(fmt.Sprintf(format, args...))))
}

// printTable aligns the rows' cells, each folded onto one line.
func (a *app) printTable(indent string, rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = plain.Line(cell)
		}
		fmt.Fprintln(table, indent+strings.Join(cells, "\t"))
	}
	_ = table.Flush() // into memory
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	a.printf("%s", trimmed.String())
}

func (a *app) printJSON(value any) {
	encoded, err := shape.Encode(value)
	a.writeErr, a.printedJSON = cmp.Or(a.writeErr, err), true
	a.write(encoded)
}

// printAnswer prints what a call gave, as JSON or else by printText, unless the call failed.
func (a *app) printAnswer(value any, err error, printText func()) error {
	switch {
	case err != nil:
	case a.json:
		a.printJSON(value)
	default:
		printText()
	}
	return err
}

// printList is printAnswer for items that make a table, or for saying that there are none.
func printList[T any](a *app, items []T, err error, none string, cells func(T) []string) error {
	return a.printAnswer(orEmpty(items), err, func() {
		if len(items) == 0 {
			a.printf("%s\n", none)
		}
		rows := make([][]string, len(items))
		for i, item := range items {
			rows[i] = cells(item)
		}
		a.printTable("", rows)
	})
}

// warn prints diagnostics, a line each, to standard error.
func (a *app) warn(messages ...string) {
	for _, message := range messages {
		fmt.Fprintln(a.Err, "baton: "+plain.Line(message))
	}
}

// report prints how a handoff stands after a call, and passes on the call's refusal.
func (a *app) report(r desk.Receipt, refusal error) error {
	switch {
	case r.ID == 0:
	case a.json:
		a.printJSON(shape.OfReceipt(r, refusal))
	case refusal == nil:
		a.printReceipt(r)
	}
	if refusal == nil {
		a.warn(r.Notices...)
	}
	return refusal
}

func (a *app) printReceipt(r desk.Receipt) { a.printStanding(r.ID, standing(r.Handoff), r.Repeated) }

// printStanding says how a call left a handoff, a ledger entry or a conflict.
func (a *app) printStanding(id fmt.Stringer, standing string, repeated bool) {
	if repeated {
		a.printf("Nothing to do: %s is already %s\n", id, standing)
	} else {
		a.printf("%s is %s\n", id, standing)
	}
}

// standing completes "H-12 is ...".
func standing(h model.Handoff) string {
	text := fmt.Sprintf("%s (rev %d); owner: %s", h.State.Phrase(), h.Revision, h.Owner)
	if h.State.UnderWay() {
		text += "; waiting on: " + h.WaitingOn()
	}
	return text
}

// orEmpty keeps an empty list from becoming null in JSON.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
