package editor

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/model/guide"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// movable reports whether a field's text could as well be another's.
func movable(f model.Field) bool {
	return f.Group() != model.GroupIdentity && f.Group() != model.GroupRights
}

// sectionAt widens a place to its section: each note is one, and so is any other field.
func sectionAt(at draft.Place) draft.Place {
	if at.Field == model.FieldNotes {
		return at
	}
	return at.At(draft.Whole)
}

func (s *sheet) describe(at draft.Place) string {
	const longest = 40
	if at.Item == draft.Whole {
		return at.Label()
	}
	if notes := s.packet().Notes; at.Field == model.FieldNotes && notes[at.Item].Heading != "" {
		return plain.Quote(notes[at.Item].Heading, longest)
	}
	return "“" + widget.Line(s.items(at.Slot)[at.Item], longest) + "”"
}

// askWhichSection lists the notes first, since they are what the reader could not place.
func (p *Pane) askWhichSection() tea.Cmd {
	s := p.sheet
	var sections []draft.Place
	for i := range s.packet().Notes {
		sections = append(sections, draft.Slot{Field: model.FieldNotes}.At(i))
	}
	for _, f := range model.Fields() {
		if movable(f) && f != model.FieldNotes && s.packet().Filled(f) {
			sections = append(sections, draft.Slot{Field: f}.At(draft.Whole))
		}
	}
	choices := make([]widget.Choice, len(sections))
	for i, at := range sections {
		choices[i] = widget.Choice{Label: s.describe(at), Note: string(at.Field)}
	}
	return p.pick("Move which section?", choices, func(i int) tea.Cmd { return p.askWhereTo(sections[i]) })
}

func (p *Pane) askWhereTo(from draft.Place) tea.Cmd {
	s := p.sheet
	fields := slices.DeleteFunc(model.Fields(), func(f model.Field) bool { return f == from.Field || f.Group() == model.GroupIdentity })
	choices := make([]widget.Choice, len(fields))
	for i, f := range fields {
		choices[i] = widget.Choice{Label: f.Label(), Note: s.standing(draft.Slot{Field: f}), Detail: guide.For(f).Hint}
	}
	what := s.describe(from)
	return p.pick("Move "+what+" to which field?", choices, func(i int) tea.Cmd {
		to := draft.Slots(fields[i])[0]
		arrival := to.At(len(s.items(to)))
		if err := s.copy.Move(from, to.Field); err != nil {
			return pane.Fail(err)
		}
		return tea.Batch(p.changed(arrival, nil), pane.Notify("Moved "+what+" to "+to.Field.Label()))
	})
}
