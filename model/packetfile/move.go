package packetfile

import (
	"cmp"
	"encoding/json"
	"strings"

	"baton/model"
	"baton/model/packetfile/vocabulary"
)

// Move re-reads a note or item, or with Whole the field, as another field,
// after what that field already holds. On an error the packet is left as it was.
func Move(p *model.Packet, from model.Field, item int, to model.Field) error {
	items := Items(*p, from)
	switch {
	case codecOf(to) == nil:
		return unknownField(to)
	case len(items) == 0 || item < Whole || item >= len(items):
		return model.Errorf(model.CodeUsage, "there is nothing there to move; choose a section that has text")
	case from == to:
		return nil
	}
	r := &reader{}
	if err := json.Unmarshal(encode(*p, ""), &r.Packet); err != nil {
		return model.Errorf(model.CodeFault, "copy the packet: %w", err)
	}
	note := takeText(&r.Packet, from, item)
	switch {
	case to == model.FieldNotes:
		r.note(note.Heading, note.Text, 0)
	case to.Group() == model.GroupIdentity && r.Packet.Has(to) && to != model.FieldKind:
		return model.Errorf(model.CodeUsage, "%s already has a value; clear it first", to.Label())
	default:
		if to == model.FieldKind {
			r.Packet.Kind, r.Packet.KindGuessed = "", false
		}
		text := cmp.Or(note.Text, note.Heading)
		if from.IsList() && from != model.FieldNotes && !to.IsList() && (item != Whole || len(items) == 1) {
			text = p.Lines(from)[max(item, 0)]
		}
		r.place(part{fragment(text, 1), vocabulary.Match{Field: to, Exact: true}, note.Heading})
		if len(r.Problems) > 0 {
			return invalid("%s", r.Problems[0].Message)
		}
		if r.Sections[0].Field != to {
			return invalid("that text does not read as %s; move it to another field, or type the value", strings.ToLower(to.Label()))
		}
		r.keepAsides()
	}
	*p = r.Packet
	return nil
}

// takeText removes an item or a field from the packet, and gives it as a section.
func takeText(p *model.Packet, f model.Field, item int) model.Note {
	var note model.Note
	lines := p.Lines(f)
	switch {
	case f == model.FieldNotes && item != Whole:
		note = p.Notes[item]
	case !f.IsList():
		note = model.Note{Heading: f.Label(), Text: strings.Join(lines, "\n")}
	default:
		if item != Whole {
			lines = lines[item : item+1]
		}
		for i, line := range lines {
			lines[i] = bullet(line)
		}
		note = model.Note{Heading: f.Label(), Text: strings.Join(lines, "\n")}
	}
	if item == Whole {
		p.Take(f, model.Packet{})
	} else {
		codecOf(f).remove(p, item)
	}
	return note
}
