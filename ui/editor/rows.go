package editor

import (
	"slices"
	"strconv"

	"baton/model"
	"baton/model/draft"
)

// row is one stop of the cursor: a value, an item, or a slot that has neither.
type row struct {
	draft.Place
	text string
	// none is set for a list that is declared as "None".
	none bool
	// first is set for the row that carries its slot's label.
	first bool
	// added is set for the row of an item that is being typed and is not yet in the packet.
	added bool
}

func (r row) id() string {
	if r.added {
		return "+"
	}
	return string(r.Field) + "." + r.Right + "." + strconv.Itoa(r.Item)
}

func (r row) empty() bool { return r.Item == draft.Whole }

// slots lists what the form shows.
func (s *sheet) slots() []draft.Slot {
	if s.allFields {
		return draft.Slots(model.Fields()...)
	}
	return draft.Slots(draft.Shown(s.packet(), s.asked...)...)
}

func (s *sheet) items(slot draft.Slot) []string { return s.copy.Items(slot) }

// layOut makes the form's rows anew. A sheet that is only read needs none.
func (s *sheet) layOut() {
	if !s.editing {
		return
	}
	var rows []row
	for _, slot := range s.slots() {
		rows = append(rows, s.rowsOf(slot)...)
	}
	s.rows.SetItems(rows)
}

func (s *sheet) rowsOf(slot draft.Slot) []row {
	items := s.items(slot)
	rows := make([]row, len(items), len(items)+1)
	for i, text := range items {
		rows[i] = row{Place: slot.At(i), text: text}
	}
	if e := s.entry; e != nil && e.Slot == slot && e.IsNew {
		rows = slices.Insert(rows, min(e.Item, len(rows)), row{Place: e.Place, added: true})
	}
	if len(rows) == 0 {
		rows = append(rows, row{Place: slot.At(draft.Whole), none: items != nil})
	}
	rows[0].first = true
	return rows
}
