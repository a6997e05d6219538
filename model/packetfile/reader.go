package packetfile

import (
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
)

// reader builds one document.
type reader struct {
	Document
	names vocabulary.Names
	// asides are words of the source that no field or note has taken.
	asides []string
	// repeated holds the inner names that several sections use, each for its own ends.
	repeated map[string]bool
	prose    map[model.Field]*strings.Builder
	// next is the index of the first required change that stands under a name such as "Next steps".
	next *int
}

// asidesHeading names the note that keeps the asides.
const asidesHeading = "Also in the source"

func (r *reader) keepAsides() {
	if r.asides != nil {
		r.note(asidesHeading, strings.Join(r.asides, "\n"), 0)
	}
}

func (r *reader) finish() Document {
	if r.next != nil && *r.next > 0 && r.Packet.NextAction == "" {
		// What is merely open or unfinished came first in the source.
		r.value(model.FieldNextAction, "", r.Packet.RequiredChange[*r.next], r.Line(model.FieldRequiredChange, *r.next))
	}
	r.keepAsides()
	r.Packet.GuessKind()
	return r.Document
}

func (r *reader) aside(f model.Field, text string) {
	r.asides = append(r.asides, bullet("With "+strings.ToLower(f.Label())+", "+text))
}

func (r *reader) found(heading string, f model.Field, line int) {
	r.Sections = append(r.Sections, Section{heading, f, line})
	r.mark(f, Whole, line)
}

func (r *reader) note(heading, text string, line int) {
	if line > 0 {
		r.mark(model.FieldNotes, Whole, line)
		r.mark(model.FieldNotes, len(r.Packet.Notes), line)
	}
	r.Packet.Notes = append(r.Packet.Notes, model.Note{Heading: heading, Text: text})
}

func (r *reader) problem(f model.Field, line int, err error) {
	if err != nil {
		r.Problems = append(r.Problems, Problem{f, line, err.Error()})
	}
}

// item adds one item to a list.
func (r *reader) item(f model.Field, text string, line int) {
	c := codecOf(f)
	r.mark(f, Whole, line)
	r.mark(f, c.count(&r.Packet), line)
	_ = c.add(&r.Packet, text) // any text is a valid list item
}

// value sets a field that is not a list. Prose is added to what is there; an
// invalid value, or a second one, is kept as a note under the given name.
func (r *reader) value(f model.Field, name, text string, line int) {
	r.mark(f, Whole, line)
	switch {
	case r.Packet.Has(f) && isProse(f):
		text = r.grown(f, text)
	case r.Packet.Has(f):
		if r.Packet.Lines(f)[0] != text {
			r.note(name, text, line)
		}
		return
	}
	if err := codecOf(f).add(&r.Packet, text); err != nil {
		r.problem(f, line, err)
		r.note(name, text, line)
	}
}

// grown gives a field's prose with another paragraph, without copying what is there each time.
func (r *reader) grown(f model.Field, paragraph string) string {
	if r.prose == nil {
		r.prose = map[model.Field]*strings.Builder{}
	}
	if r.prose[f] == nil {
		r.prose[f] = &strings.Builder{}
		r.prose[f].WriteString(r.Packet.Lines(f)[0])
	}
	if paragraph != "" {
		r.prose[f].WriteString("\n\n" + paragraph)
	}
	return r.prose[f].String()
}

func isProse(f model.Field) bool {
	switch f {
	case model.FieldGoal, model.FieldWhyNow, model.FieldPostcondition, model.FieldFailureExit, model.FieldCurrentState, model.FieldNextAction:
		return true
	}
	return false
}

// fragment parses text that is the content of one section.
func fragment(text string, line int) *outline.Section {
	s := outline.Parse(outline.Lines(text, line))
	s.Line = line
	return s
}
