package packetfile

import (
	"reflect"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
)

// Markdown is the packet's written form, which reads back as the same packet.
func Markdown(p model.Packet) string {
	text, _ := write(p)
	return text
}

// Written gives a stored packet with the lines of its Markdown form.
func Written(p model.Packet) Document {
	text, d := write(p)
	d.Packet, d.Problems, d.Source, d.FirstLine = p, nil, text, 1
	return d
}

// JSON is the packet's other written form.
func JSON(p model.Packet) string { return indented(p) }

func indented[T any](value T) string { return string(encode(value, "  ")) + "\n" }

// care is how far the writer goes to keep text from being read as something else.
type care int

const (
	casual  care = iota // everything as people write it
	checked             // each part in the plainest form that reads back on its own
	strict              // nothing left to the reader's judgement
)

// write tries the plainest form first. The reader takes so many loose forms
// that the only sure test of a wording is to read it back.
func write(p model.Packet) (text string, d Document) {
	for c := casual; c <= strict; c++ {
		text = c.packet(p)
		if d = readBack(text); d.Problems == nil && !slices.ContainsFunc(model.Fields(), func(f model.Field) bool { return !same(f, p, d.Packet) }) {
			break
		}
	}
	return text, d
}

// readBack gives an empty document for text that is not one handoff, or that a terminal would act on.
func readBack(text string) Document {
	if strings.ContainsFunc(text, plain.Unsafe) || strings.HasPrefix(text, "\ufeff") {
		return Document{}
	}
	if documents, _ := readText(text, vocabulary.Names{}); len(documents) == 1 {
		return documents[0]
	}
	return Document{}
}

func same(f model.Field, want, got model.Packet) bool {
	if f == model.FieldKind {
		return !namesKind(want) && !namesKind(got) || want.Kind == got.Kind && namesKind(got)
	}
	var a, b model.Packet
	a.Take(f, want)
	b.Take(f, got)
	return reflect.DeepEqual(a, b) || a.Digest() == b.Digest()
}

func namesKind(p model.Packet) bool { return p.Kind != "" && !p.KindGuessed }

// sectionOrder is how a handoff reads best: what is wanted, how things stand, why, and what to do.
func sectionOrder() []model.Field {
	return []model.Field{
		model.FieldGoal, model.FieldWhyNow, model.FieldScope, model.FieldOutOfScope, model.FieldConstraints,
		model.FieldCurrentState, model.FieldProgress, model.FieldArtifacts, model.FieldInputs,
		model.FieldFacts, model.FieldEvidence, model.FieldAssumptions,
		model.FieldDecisions, model.FieldDeadEnds, model.FieldNotTried, model.FieldRisks,
		model.FieldRequiredChange, model.FieldNextAction, model.FieldVerification, model.FieldDoneCriteria,
		model.FieldPostcondition, model.FieldFailureExit, model.FieldExpectedOutputSchema,
		model.FieldOpenQuestions, model.FieldStopConditions, model.FieldMemory,
	}
}

func (c care) packet(p model.Packet) string {
	var title string
	if p.Title != "" {
		title = c.pick(model.Packet{Title: p.Title}, "# "+p.Title, "")
	}
	parts := []string{plain.Join("\n", formatFrontMatter(p, title == ""), title)}
	notes := p.Notes
	if len(notes) > 0 && notes[0].Heading == "" && notes[0].Text != "" {
		// Text with no heading stands where it stood in its source: before the first section.
		if c.pick(model.Packet{Notes: notes[:1]}, notes[0].Text, "") != "" {
			parts, notes = append(parts, notes[0].Text), notes[1:]
		}
	}
	for _, f := range sectionOrder() {
		if p.Has(f) {
			parts = append(parts, c.section(p, f))
		}
	}
	for _, note := range notes {
		parts = append(parts, c.note(note))
	}
	return plain.Join("\n\n", parts...) + "\n"
}

// pick chooses among the forms of a part, which run from the plainest to one that always reads back.
func (c care) pick(want model.Packet, forms ...string) string {
	last := len(forms) - 1
	switch c {
	case casual:
		return forms[0]
	case checked:
		for _, form := range forms[:last] {
			if readsAs(form, want) {
				return form
			}
		}
	}
	return forms[last]
}

func readsAs(text string, want model.Packet) bool {
	d := readBack(text)
	got := d.Packet
	got.Kind, got.KindGuessed = "", false
	return d.Problems == nil && got.Digest() == want.Digest()
}

func (c care) section(p model.Packet, f model.Field) string {
	var want model.Packet
	want.Take(f, p)
	heading, items, codec := "## "+f.Label()+"\n", Items(p, f), codecOf(f)
	switch {
	case len(items) == 0:
		return heading + "None"
	case f == model.FieldExpectedOutputSchema:
		return c.pick(want, heading+plain.Fence("json", items[0]), heading+codec.literal(&p, 0))
	case f == model.FieldMemory && !isLiteral(items[0]):
		return c.pick(want, heading+"- "+strings.ReplaceAll(items[0], "\n", "\n- "), heading+codec.literal(&p, 0))
	case !f.IsList():
		return c.pick(want, heading+items[0], heading+plain.Fence(verbatimMark, items[0]), heading+codec.literal(&p, 0))
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = bullet(item)
	}
	if text := c.pick(want, heading+strings.Join(lines, "\n"), ""); text != "" {
		return text
	}
	for i := range lines {
		var one model.Packet
		exact := codec.literal(&p, i)
		_ = codec.add(&one, exact) // any text is a valid list item
		lines[i] = strings.TrimPrefix(c.pick(one, heading+lines[i], heading+bullet(exact)), heading)
	}
	return heading + strings.Join(lines, "\n")
}

func (c care) note(n model.Note) string {
	sealed := plain.Join(" ", "## "+noteMark, n.Heading)
	forms := []string{
		plain.Join("\n", "## "+n.Heading, n.Text),
		plain.Join("\n", sealed, n.Text),
		sealed + "\n" + plain.Fence(verbatimMark, n.Text),
		"## " + noteMark + "\n" + literal(n),
	}
	if n.Heading == "" {
		forms = forms[1:]
	}
	return c.pick(model.Packet{Notes: []model.Note{n}}, forms...)
}

func bullet(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = "  " + line
		}
	}
	return "- " + strings.Join(lines, "\n")
}
