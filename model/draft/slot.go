// Package draft is a packet while someone edits it: the parts that can be
// edited, a working copy with undo, and the merge with a newer revision.
package draft

import (
	"cmp"
	"slices"

	"baton/model"
	"baton/model/guide"
	"baton/model/packetfile"
	"baton/model/plain"
)

// Slot is one value or one list of a packet. Most fields are a single slot;
// authority and memory have one for each right.
type Slot struct {
	Field model.Field `json:"field"`
	// Right names the part of authority or memory, by its JSON key.
	Right string `json:"right,omitempty"`
}

// Whole is the Item of a Place that is the slot itself.
const Whole = packetfile.Whole

// Place is a slot, or one item of it.
type Place struct {
	Slot
	Item int `json:"item"`
}

// At gives the place of one of the slot's items.
func (s Slot) At(item int) Place { return Place{s, item} }

// Slots lists the slots of the fields, in order.
func Slots(fields ...model.Field) []Slot {
	var slots []Slot
	for _, f := range fields {
		before := len(slots)
		for _, r := range rights() {
			if r.Field == f {
				slots = append(slots, r.Slot)
			}
		}
		if len(slots) == before {
			slots = append(slots, Slot{Field: f})
		}
	}
	return slots
}

// Label names the slot for a person.
func (s Slot) Label() string {
	if r, ok := s.right(); ok {
		return r.label
	}
	if s.Field == model.FieldExpectedOutputSchema {
		return "Output schema" // short enough to stand beside its value
	}
	return s.Field.Label()
}

// Advice says what belongs in the slot.
func (s Slot) Advice() guide.Advice {
	if r, ok := s.right(); ok {
		return r.advice
	}
	return guide.For(s.Field)
}

// IsList reports whether the slot holds items rather than one value.
func (s Slot) IsList() bool {
	if r, ok := s.right(); ok {
		return r.isList
	}
	return s.Field.IsList()
}

// isProse reports whether the slot holds one text that may run to many lines.
func (s Slot) isProse() bool {
	return s.Right == "" && !s.IsList() && s.Choices() == nil &&
		s.Field.Group() != model.GroupIdentity && s.Field != model.FieldExpectedOutputSchema
}

// IsScope reports whether the slot's items are scope entries, which cover files.
func (s Slot) IsScope() bool { return s.Field == model.FieldScope || s.Field == model.FieldOutOfScope }

// TakesPaths reports whether the slot's items usually are paths in the repository.
func (s Slot) TakesPaths() bool {
	return s.IsScope() || s.Field == model.FieldArtifacts || s.Field == model.FieldInputs
}

// Choices lists the only values that the slot can take, or is nil for free text.
func (s Slot) Choices() []string {
	switch s.Field {
	case model.FieldKind:
		return plain.Names(model.Kinds())
	case model.FieldObjective:
		return plain.Names(model.Objectives())
	}
	r, _ := s.right()
	return r.choices
}

// Items gives the slot's editable text: nil if it is missing, empty if it is "None".
func (s Slot) Items(p model.Packet) []string {
	if r, ok := s.right(); ok {
		return r.get(p)
	}
	return packetfile.Items(p, s.Field)
}

// Set is the inverse of Items. What an author sets is no longer inherited or guessed.
func (s Slot) Set(p *model.Packet, items []string) error {
	if r, ok := s.right(); ok {
		r.set(p, items)
	} else if err := packetfile.SetItems(p, s.Field, items); err != nil {
		return err
	}
	restate(p, s.Field)
	return nil
}

func restate(p *model.Packet, f model.Field) {
	if f == model.FieldKind {
		p.KindGuessed = false
	}
	if slices.Contains(p.Inherited, f) {
		p.Inherited = slices.DeleteFunc(slices.Clone(p.Inherited), func(other model.Field) bool { return other == f })
	}
}

// Shown lists the fields that an author of p needs before them: those of its
// kind, those that it states, and the extra ones that they asked for.
func Shown(p model.Packet, extra ...model.Field) []model.Field {
	wanted := slices.Concat([]model.Field{model.FieldTitle, model.FieldKind, model.FieldTo},
		p.Kind.Required(), p.Kind.Recommended(), extra)
	return slices.DeleteFunc(model.Fields(), func(f model.Field) bool { return !slices.Contains(wanted, f) && !p.Has(f) })
}

func first(items []string) string { return cmp.Or(items...) }
