package packetfile

import (
	"cmp"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
	"baton/model/terms"
)

// place puts a part's content into its field.
func (r *reader) place(p part) {
	if p.Field.Group() == model.GroupRights && !r.placeRights(p) {
		p.Field = model.FieldNotes
	}
	r.found(p.Heading, p.Field, p.Line)
	switch {
	case p.Field == model.FieldNotes:
		r.placeNote(p)
		return
	case p.Field.Group() == model.GroupRights:
	case p.Field == model.FieldExpectedOutputSchema:
		r.value(p.Field, p.name, schemaText(p), p.Line)
	case p.Field.IsList():
		before := len(r.Packet.RequiredChange)
		r.placeList(p)
		if p.Shade == vocabulary.Next && r.next == nil && len(r.Packet.RequiredChange) > before {
			r.next = &before
		}
	case isProse(p.Field):
		r.value(p.Field, p.name, verbatimOr(p.text(), p.Section), p.Line)
	default:
		r.value(p.Field, p.name, strings.Trim(p.text(), "`"), p.Line)
	}
	if p.Shade != vocabulary.Step && (!p.Exact || p.Rest != "" && !strings.HasPrefix(p.text(), p.Rest)) {
		r.aside(p.Field, "under the heading "+p.Heading)
	}
}

func (r *reader) placeNote(p part) {
	text := outline.Prose(p.Content())
	if p.Shade == sealed && p.name == "" && isLiteral(text) {
		r.item(model.FieldNotes, text, p.Line)
		return
	}
	r.note(p.name, verbatimOr(text, p.Section), p.Line)
}

// verbatimMark is the language of a code block whose content is the field's text, untouched.
const verbatimMark = "verbatim"

func verbatimOr(text string, s *outline.Section) string {
	if !strings.HasPrefix(text, "```") {
		return text
	}
	if blocks := outline.Blocks(s.Content()); len(blocks) == 1 && blocks[0].Shape == outline.Code {
		if language, code := blocks[0].Fenced(); language == verbatimMark {
			return outline.Join(code)
		}
	}
	return text
}

func (r *reader) placeRights(p part) bool {
	if text := p.text(); isLiteral(text) && !r.Packet.Has(p.Field) {
		return codecOf(p.Field).add(&r.Packet, text) == nil
	}
	if p.Shade == "" {
		return r.rights(p.Field, p.name, settings(p.Content()))
	}
	var values []string
	for _, line := range outline.Lines(p.text(), p.Line) {
		values = append(values, line.Unlisted())
	}
	text := plain.Join("\n", values...)
	return text != "" && r.rights(p.Field, p.name, []setting{{name: string(p.Shade), text: text, line: p.Line}})
}

func (r *reader) placeList(p part) {
	text := p.text()
	switch {
	case p.Shade == vocabulary.Step:
		r.enter(p.Field, "", entry{text: plain.Join("\n", p.Heading, text), line: p.Line})
	case isNone(text):
		codecOf(p.Field).declare(&r.Packet)
		if !bareNone().MatchString(text) {
			r.aside(p.Field, strings.TrimPrefix(text, "- "))
		}
	case text == p.Rest && text != "":
		r.enter(p.Field, p.Shade, entry{text: text, line: p.Line})
	default:
		for _, e := range r.ungrouped(p.Field, r.entries(p.Field, p.Section, "")) {
			r.enter(p.Field, p.Shade, e)
		}
	}
}

var mereLeadIn = plain.Pattern(`(?i)\b(?:order|priorit\w+|following|these|steps|run|commands|checks|files)\b`)

// ungrouped sets aside a lead-in that all the entries share and that only introduces them, such as "In this order".
func (r *reader) ungrouped(f model.Field, entries []entry) []entry {
	if len(entries) == 0 || slices.ContainsFunc(entries, func(e entry) bool { return e.group != entries[0].group }) {
		return entries
	}
	if group := entries[0].group; mereLeadIn().MatchString(group) && len(terms.Read(group).Negations()) == 0 {
		r.aside(f, group)
		for i := range entries {
			entries[i].group = ""
		}
	}
	return entries
}

// enter adds an entry to its field or, if it is ticked off, to the progress.
func (r *reader) enter(f model.Field, shade vocabulary.Shade, e entry) {
	if isLiteral(e.text) {
		r.item(f, e.text, e.line)
		return
	}
	tick, text := cutTick(e.text)
	firstLine, _, _ := strings.Cut(text, "\n")
	if tick == "" && f == model.FieldRequiredChange && doneSuffix().MatchString(firstLine) {
		tick = model.StepDone
	}
	switch f {
	case model.FieldProgress:
		step := parseStep(e.text)
		if step.Status == "" && strings.HasPrefix(step.Text, "❌") {
			step.Status = model.StepUntouched // whatever the heading says
		}
		// "Not pushed" is not done, though it stands under "Done".
		if shade != vocabulary.Shade(model.StepDone) || !strings.HasPrefix(fold(step.Text), "not ") {
			step.Status = cmp.Or(step.Status, shaded(shade, model.StepStatuses()))
		}
		step.Text = e.grouped(step.Text)
		r.item(f, literal(step), e.line)
	case model.FieldRequiredChange, model.FieldRisks, model.FieldOpenQuestions, model.FieldDoneCriteria:
		if tick == model.StepDone {
			codecOf(f).declare(&r.Packet)
			r.item(model.FieldProgress, literal(model.Step{Text: e.grouped(text), Status: tick}), e.line)
		}
		if tick != model.StepDone || f == model.FieldDoneCriteria {
			r.item(f, openItem(f, shade, e, text), e.line)
		}
	case model.FieldVerification:
		check := parseCheck(e.text)
		check.Status = cmp.Or(check.Status, shaded(shade, model.CheckStatuses()))
		check.Text = e.grouped(check.Text)
		r.item(f, literal(check), e.line)
	case model.FieldArtifacts:
		artifact := parseArtifact(text)
		artifact.Note = e.grouped(artifact.Note)
		r.item(f, literal(artifact), e.line)
	case model.FieldScope, model.FieldOutOfScope, model.FieldInputs:
		r.item(f, plain.Join(" — ", unquoted(text), e.group), e.line)
	default:
		r.item(f, e.grouped(e.text), e.line)
	}
}

func openItem(f model.Field, shade vocabulary.Shade, e entry, text string) string {
	if f != model.FieldRisks {
		return e.grouped(text)
	}
	risk := parseRisk(text)
	return literal(model.Risk{Text: e.grouped(risk.Text), Kind: cmp.Or(risk.Kind, shaded(shade, model.RiskKinds()))})
}

// shaded gives the tag that a section's name implies for its items.
func shaded[T ~string](shade vocabulary.Shade, allowed []T) T {
	if slices.Contains(allowed, T(shade)) {
		return T(shade)
	}
	return ""
}

// unquoted drops the backticks around an entry that is nothing but a path.
func unquoted(text string) string {
	if span := plain.CodeSpan().FindStringSubmatch(text); span != nil && span[0] == text && !strings.Contains(text, " ") {
		return span[1]
	}
	return text
}
