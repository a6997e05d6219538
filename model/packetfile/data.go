package packetfile

import (
	"slices"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
	"baton/model/scope"
)

// readData reads JSON or YAML: one handoff for each object.
func readData(values []*value, names vocabulary.Names) ([]Document, error) {
	if top := values[0]; top.shape == array {
		values = top.members
		if len(values) == 0 || values[0].has("choice") {
			top.key = string(model.FieldDecisions)
			values = []*value{{shape: object, members: []*value{top}}}
		}
	}
	if len(values) > maxHandoffs {
		return nil, tooManyHandoffs()
	}
	documents := make([]Document, len(values))
	for i, v := range values {
		if v.shape != object {
			return nil, invalid("line %d: a list of handoffs must hold objects; write each as {\"goal\": …}", v.line)
		}
		r := &reader{names: names}
		r.Source, r.FirstLine = v.raw, v.line
		if task := a2aTask(v); task != nil {
			r.a2a(task)
		} else {
			r.object(stored(v))
		}
		documents[i] = r.finish()
	}
	return documents, nil
}

// stored takes the packet out of what Baton prints for a handoff. The rest of that is the store's state.
func stored(v *value) *value {
	if packet := v.get("packet"); packet.shape == object && (v.has("id") || v.has("source") || len(v.members) == 1) {
		return packet
	}
	return v
}

func (r *reader) object(v *value) {
	for _, m := range v.members {
		match := r.classify(m, v)
		if match.Field == model.FieldNotes && r.wrapsFields(m) {
			r.object(m)
		} else if f := r.member(m, match); f != "" {
			r.found(m.key, f, m.line)
		}
	}
}

// countsTasks spots a file of the GSD workflow, whose task is a counter and whose context is a mode.
func countsTasks(v *value) bool {
	return v.has("total_tasks") || v.has("phase") && v.get("task").shape != str
}

// classify finds the field of one member of an object.
func (r *reader) classify(m, parent *value) vocabulary.Match {
	notes := vocabulary.Match{Field: model.FieldNotes}
	match, own := vocabulary.Match{Field: model.Field(m.key), Exact: true}, codecOf(model.Field(m.key)) != nil
	if !own {
		match = r.names.Match(m.key)
	}
	// A packet that Baton wrote names its kind, and means by each key what Baton does.
	sentence := len(strings.Fields(m.text)) > 3 && !parent.has("kind")
	switch f := match.Field; {
	case f == "" || m.key == commentsKey:
		return notes
	case (m.key == "task" || m.key == "context") && countsTasks(parent):
		return notes
	case m.key == "task" && sentence && !parent.has("goal"):
		return vocabulary.Match{Field: model.FieldGoal, Exact: true}
	case f == model.FieldObjective && strings.Contains(strings.TrimSpace(m.text), " "):
		if parent.has("goal") {
			return notes
		}
		match.Field = model.FieldGoal
	case isStrict(f) && m.scalar() && meansSomethingElse(f, m.text, isFreeForm(parent)):
		return notes
	case f.Group() == model.GroupIdentity:
		if !match.Exact || len(m.members) > 0 || f == model.FieldContext && sentence {
			return notes
		}
	case f.Group() == model.GroupRights || own:
	case m.shape == null || m.scalar() && !isWords(m.text), !match.Exact && m.scalar() && !strings.Contains(m.text, " "):
		return notes
	case f == model.FieldRequiredChange && m.scalar() && !strings.Contains(m.text, " ") && scope.IsPath(m.text):
		return notes // "plan: docs/plan.md" says where the plan is
	case strings.EqualFold(m.key, "task") && m.scalar() && !sentence:
		return vocabulary.Match{Field: model.FieldTask, Exact: true}
	case match.Shade == vocabulary.Task && m.shape == array:
		match.Field = model.FieldRequiredChange
	case match.Shade == vocabulary.Tests && testResult().MatchString(m.prose()):
		match.Field = model.FieldEvidence
	}
	return match
}

// isWords tells text from a number, a truth value or a time.
func isWords(text string) bool {
	_, err := parseDeadline(text)
	return err != nil && text != "true" && text != "false" && strings.ContainsFunc(text, unicode.IsLetter)
}

// wrapsFields spots an object, such as {"handoff": {…}}, that is only there to hold the fields.
func (r *reader) wrapsFields(m *value) bool {
	named := 0
	for _, inner := range m.members {
		if match := r.classify(inner, m); match.Exact && match.Field != model.FieldNotes {
			named++
		}
	}
	return m.shape == object && m.key != "notes" && named >= 2 && (2*named >= len(m.members) || handoffWord().MatchString(m.key))
}

// member puts one member into the packet, and gives the field that took it, if it is a field's.
func (r *reader) member(m *value, match vocabulary.Match) model.Field {
	f := match.Field
	own := m.key == string(f)
	switch {
	case r.provenance(m):
		return ""
	case m.shape == null && f != model.FieldNotes, m.shape == null && own:
	case f == model.FieldNotes && (!own || m.shape != array):
		r.note(m.key, m.prose(), m.line)
	case f.Group() == model.GroupRights:
		return r.dataRights(m, match)
	case f.IsList():
		r.mark(f, Whole, m.line)
		r.dataList(m, match, own)
	case f == model.FieldExpectedOutputSchema && m.shape != str:
		r.value(f, m.key, string(m.json()), m.line)
	case f == model.FieldNextAction && len(m.members) > 1 && m.shape == array:
		return r.member(m, vocabulary.Match{Field: model.FieldRequiredChange})
	case own && m.shape == str && f != model.FieldExpectedOutputSchema && !r.Packet.Has(f) && codecOf(f).decode(&r.Packet, m.json()):
		r.mark(f, Whole, m.line)
	case f == model.FieldCurrentState && !own && m.prose() != "" && !strings.Contains(strings.ToLower(m.key), "current"):
		r.value(f, m.key, plain.Join(separator(m), m.key+":", m.prose()), m.line)
	default:
		r.value(f, m.key, m.prose(), m.line)
	}
	return f
}

func separator(m *value) string {
	if m.scalar() {
		return " "
	}
	return "\n"
}

// provenance takes the two keys that say where a packet's fields came from.
func (r *reader) provenance(m *value) bool {
	switch m.key {
	case "kind_guessed":
		r.Packet.KindGuessed = m.text == "true"
		return m.shape == bare
	case "inherited":
		fields, ok := decodeExactly[[]model.Field](m.json())
		if ok = ok && !slices.ContainsFunc(fields, func(f model.Field) bool { return codecOf(f) == nil }); ok {
			r.Packet.Inherited = fields
		}
		return ok
	}
	return false
}

func (r *reader) dataRights(m *value, match vocabulary.Match) model.Field {
	f := match.Field
	var all []setting
	switch {
	case m.shape == object && !r.Packet.Has(f) && match.Shade == "" && codecOf(f).decode(&r.Packet, m.json()):
		r.mark(f, Whole, m.line)
		return f
	case match.Shade != "":
		all = []setting{settingOf(string(match.Shade), m)}
	case m.shape == object:
		for _, inner := range m.members {
			all = append(all, settingOf(inner.key, inner))
		}
	default:
		all = settings(fragment(m.prose(), m.line).Content())
	}
	if !r.rights(f, m.key, all) {
		r.note(m.key, m.prose(), m.line)
		return model.FieldNotes
	}
	r.mark(f, Whole, m.line)
	return f
}

func settingOf(name string, v *value) setting {
	s := setting{name: name, text: v.text, line: v.line}
	if v.shape == array || v.shape == object {
		s.items = []string{}
		for _, item := range v.members {
			s.items = append(s.items, plain.Join(": ", item.key, item.prose()))
		}
	}
	return s
}
