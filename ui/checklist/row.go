package checklist

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/gate"
	"baton/ui/widget"
)

// unconfirmed ranks a point to tick after every reason that the inbox knows.
const unconfirmed model.Reason = "unconfirmed"

// row is a line of the checklist or, if it has no id, a heading.
type row struct {
	id          string
	mark        widget.Mark
	label, text string
	// said, if set, stands beside text as the receiver's side.
	said string
	// word is the row's standing, at its right end.
	word string
	// reason is why the row needs a supervisor, if it does.
	reason model.Reason
	// detail gives the row in full. It may leave out what would not fit in height.
	detail func(width, height int) []string

	gate   gate.Gate
	file   gate.File
	settle func() tea.Cmd
}

func (r row) isHeading() bool { return r.id == "" }

func section(heading row, rows ...[]row) []row {
	all := slices.Concat(rows...)
	if len(all) == 0 {
		return nil
	}
	return append([]row{heading}, all...)
}

// allRows puts first what must be decided first.
func (p *Pane) allRows() []row {
	d := p.dossier
	if d.Purged {
		// Without its text the gates would read as if the packet had asked for nothing.
		const gone = "its text was removed for good; the timeline still says who did what"
		return section(row{label: "Outcome"}, []row{{id: "purged", mark: widget.Blank, label: "Purged", text: gone, detail: p.facts(tell("Purged", gone))}}, p.rulingRows())
	}
	ending := section(row{label: "Outcome"}, p.endingRows())
	attention := section(row{label: "Attention"}, p.stoppages(), p.approvalRows(), p.rulingRows(), p.overrideRows())
	record := section(row{label: "On the record"}, p.recordRows())
	record = append(record, section(row{label: "Elsewhere in " + d.Context}, p.conflictRows(false))...)
	if d.Acceptance == nil || d.Stage() == model.StateOffered {
		return slices.Concat(ending, attention, p.readBackRows(), p.workRows(), record)
	}
	return slices.Concat(ending, attention, p.workRows(), p.readBackRows(), record)
}

// fact is a labelled part of a row's detail.
type fact struct {
	label string
	texts []string
}

func tell(label string, texts ...string) fact { return fact{label, texts} }

// facts is the detail of a row that has nothing but words to show.
func (p *Pane) facts(facts ...fact) func(width, height int) []string {
	return func(width, _ int) (lines []string) {
		for _, f := range facts {
			lines = append(lines, widget.Labelled(p.Theme, f.label, p.Theme.Text, width, f.texts...)...)
		}
		return lines
	}
}
