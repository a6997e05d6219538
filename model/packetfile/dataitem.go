package packetfile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
)

// dataList reads a value into a list field. Under the field's own key, what is
// already in the packet's form is taken as it is.
func (r *reader) dataList(v *value, match vocabulary.Match, own bool) {
	f := match.Field
	switch {
	case v.scalar():
		r.placeList(part{Section: fragment(v.text, v.line), Match: vocabulary.Match{Field: f, Shade: match.Shade}})
	case v.shape == object && mainMember(f, v) != nil:
		r.dataItem(v, match, own)
	case v.shape == object:
		r.dataGroups(v, match)
	default:
		codecOf(f).declare(&r.Packet)
		for _, item := range v.members {
			r.dataItem(item, match, own)
		}
	}
}

// dataGroups reads an object that sorts a list's items under keys, such as {"done": […], "remaining": […]}.
func (r *reader) dataGroups(v *value, match vocabulary.Match) {
	f := match.Field
	codecOf(f).declare(&r.Packet)
	for _, m := range v.members {
		switch inner := r.classify(m, v); {
		case f == model.FieldScope && slices.Contains([]string{"out", "exclude", "excluded"}, m.key):
			r.dataList(m, vocabulary.Match{Field: model.FieldOutOfScope}, false)
		case m.shape == array && inner.Exact && inner.Field.IsList() && inner.Field != model.FieldNotes && inner.Shade != vocabulary.Files:
			r.dataList(m, inner, false)
		case m.shape == array && len(m.members) > 0:
			for _, item := range m.members {
				r.enter(f, match.Shade, entry{item.prose(), m.key, item.line})
			}
		case f == model.FieldVerification && m.scalar():
			r.enter(f, match.Shade, entry{m.text, m.key, m.line})
		default:
			r.enter(f, match.Shade, entry{text: plain.Join(": ", m.key, m.prose()), line: m.line})
		}
	}
}

func (r *reader) dataItem(v *value, match vocabulary.Match, own bool) {
	f, c := match.Field, codecOf(match.Field)
	count := c.count(&r.Packet)
	switch {
	case v.shape == null:
	case own && c.decode(&r.Packet, v.json()):
		r.mark(f, count, v.line)
	case f == model.FieldNotes:
		r.note("", v.prose(), v.line)
	case v.shape == object && mainMember(f, v) != nil:
		r.foreignItem(v, match, own)
	default:
		r.enter(f, match.Shade, entry{text: strings.TrimPrefix(v.prose(), "- "), line: v.line})
	}
}

var commandKey = plain.Pattern(`(?i)^(?:command|cmd|run)$`)

// mainMember finds the member that says what an item is.
func mainMember(f model.Field, v *value) *value {
	for _, wanted := range []func(string) bool{
		func(key string) bool { return f == model.FieldArtifacts && (key == "path" || key == "file") },
		func(key string) bool { return mainColumn().MatchString(key) && !commandKey().MatchString(key) },
		detailColumn().MatchString,
		commandKey().MatchString,
	} {
		for _, m := range v.members {
			if m.shape == str && wanted(m.key) {
				return m
			}
		}
	}
	return nil
}

// foreignItem reads an object with keys of its own. Those that the field's items have no place for are set aside.
func (r *reader) foreignItem(v *value, match vocabulary.Match, own bool) {
	f, main := match.Field, mainMember(match.Field, v)
	text, mark := main.text, ""
	parts := map[string]json.RawMessage{}
	var others []string
	for _, m := range v.members {
		key, raw := itemKey(f, m)
		switch {
		case key != "" && (m != main || key == "command"):
			if parts[key] = raw; m == main {
				text = ""
			}
		case m == main || m.shape == null:
		case m.shape == str && detailColumn().MatchString(m.key):
			text = plain.Join(" — ", text, m.text)
		case statusColumn().MatchString(m.key) && statusMark(f, statusOf(m.text)) != "":
			mark = statusMark(f, statusOf(m.text))
		default:
			others = append(others, m.key+": "+m.prose())
			if own && main.key == "text" && (m.key == "status" && (f == model.FieldProgress || f == model.FieldVerification) || m.key == "kind" && f == model.FieldRisks) {
				r.problem(f, m.line, invalid("unknown %s %q; use one of %s", m.key, m.text, tagsOf(f)))
			}
		}
	}
	if others != nil {
		r.aside(f, plain.Quote(main.text, 40)+" has "+strings.Join(others, "; "))
	}
	if len(parts) == 0 {
		r.enter(f, match.Shade, entry{text: mark + text, line: v.line})
		return
	}
	parts[cmp.Or(map[model.Field]string{model.FieldArtifacts: "name", model.FieldDecisions: "choice"}[f], "text")] = encode(text, "")
	if status, _ := cutTag(mark, model.CheckStatuses()...); status != "" {
		parts["status"] = encode(status, "")
	}
	r.item(f, literal(parts), v.line)
}

func tagsOf(f model.Field) string {
	switch f {
	case model.FieldProgress:
		return model.List(model.StepStatuses())
	case model.FieldRisks:
		return model.List(model.RiskKinds())
	}
	return model.List(model.CheckStatuses())
}

// itemKey gives the key and value under which the field's items hold a member, if they do.
func itemKey(f model.Field, m *value) (string, json.RawMessage) {
	key, raw := strings.ToLower(m.key), encode(m.prose(), "")
	switch {
	case m.prose() == "" || key == "text" || key == "name" || key == "choice":
		return "", nil
	case reasonColumn().MatchString(key):
		key = "reason"
	case commandKey().MatchString(key):
		key = "command"
	case f == model.FieldArtifacts && detailColumn().MatchString(key):
		key = "note"
	case key == "type":
		key = "kind"
	case key == "source" && f == model.FieldFacts:
		key = "evidence"
	case key == "authoritative":
		raw = m.json()
	}
	if !codecOf(f).decode(new(model.Packet), encode(map[string]json.RawMessage{key: raw}, "")) {
		return "", nil
	}
	return key, raw
}
