package packetfile

import (
	"errors"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
	"baton/model/toolrule"
)

// setting is one named part of the authority or of the memory rights.
type setting struct {
	name string
	// items is the value if it was a list, and else text is.
	items []string
	text  string
	line  int
}

func (s setting) String() string {
	return plain.Join(": ", s.name, s.text+strings.Join(s.items, ", "))
}

// key folds the spellings of the setting's name.
func (s setting) key() string {
	return strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(s.name))
}

func (s setting) list(split func(string) []string) []string {
	if s.items != nil {
		return s.items
	}
	values := []string{}
	if text := strings.TrimSpace(s.text); !bareNone().MatchString(text) {
		for _, value := range split(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")) {
			if value = strings.Trim(value, "`\" "); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

func clauses(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == '\n' })
}

var (
	yes = plain.Pattern(`(?i)^\W*(?:yes|y|true|on|1|required|allowed)\W*$`)
	no  = plain.Pattern(`(?i)^\W*(?:no|n|false|off|0|none|never|not required|not allowed|n/a)?\W*$`)
)

func (s setting) flag() (bool, error) {
	if s.items == nil && (yes().MatchString(s.text) || no().MatchString(s.text)) {
		return yes().MatchString(s.text), nil
	}
	return false, invalid("%q is not yes or no; write one of them", s)
}

// errNoSetting says that a line is none of a field's settings, as opposed to one with a bad value.
var errNoSetting = errors.New("no such setting")

func setAuthority(a *model.Authority, s setting) error {
	switch s.key() {
	case "allowedtools", "tools", "toolsallowed", "permittedtools":
		a.AllowedTools = extend(a.AllowedTools, s.list(toolrule.Split))
	case "databoundaries", "databoundary", "data":
		a.DataBoundaries = extend(a.DataBoundaries, s.list(clauses))
	case "approvalfor":
		a.ApprovalFor = append(a.ApprovalFor, s.list(clauses)...)
	case "approvalrequired", "approval", "requiresapproval", "needsapproval", "approvalrequiredfor":
		required, err := s.flag()
		if err != nil {
			// Anything but a plain no says what needs approval, so the gate stays shut.
			a.ApprovalFor = append(a.ApprovalFor, s.list(clauses)...)
			required = len(a.ApprovalFor) > 0
		}
		a.ApprovalRequired = a.ApprovalRequired || required
	default:
		return errNoSetting
	}
	return nil
}

// extend appends, and gives an empty list rather than none.
func extend(values, more []string) []string {
	if values == nil {
		values = []string{}
	}
	return append(values, more...)
}

func setMemory(m *model.MemoryRights, s setting) (err error) {
	switch s.key() {
	case "mayread", "read", "canread", "readable", "readscope", "inscope":
		m.MayRead = extend(m.MayRead, s.list(toolrule.Split))
	case "maywrite", "write", "canwrite", "writable", "maypersist":
		m.MayWrite, err = s.flag()
	case "mustcite", "cite", "citations", "citationsrequired", "requirecitations", "writesmustcite":
		m.MustCite, err = s.flag()
	case "standing", "outputs", "outputsare", "writesare":
		m.Standing, err = model.OneOf("standing", s.text, model.Standings())
	case "promoter", "promotedby", "whopromotes", "promote":
		m.Promoter = s.text + strings.Join(s.items, ", ")
	default:
		return errNoSetting
	}
	return err
}

// settings reads lines of "Name: value", each of which may have a list under it.
func settings(lines []outline.Line) []setting {
	var found []setting
	for _, line := range outline.Dedent(outline.Trim(lines)) {
		label, labelled := line.Label()
		switch last := len(found) - 1; {
		case line.Blank():
		case labelled:
			found = append(found, setting{name: label.Name, text: label.Rest, line: line.Number})
		case last >= 0 && found[last].name != "" && len(found[last].text) < longestRun && (line.Indent() > 0 || found[last].text == "" || strings.HasPrefix(found[last].text, "\n")):
			found[last].text += "\n" + line.Unlisted()
		default:
			found = append(found, setting{text: line.Unlisted(), line: line.Number})
		}
	}
	return found
}

func parseRights[T any](text, names string, set func(*T, setting) error) (*T, error) {
	rights := new(T)
	for _, s := range settings(outline.Lines(text, 1)) {
		if err := set(rights, s); errors.Is(err, errNoSetting) {
			return nil, invalid("cannot read %q; start each line with one of %s and a colon", plain.Clip(s.String(), 60), names)
		} else if err != nil {
			return nil, invalid("%v", err)
		}
	}
	return rights, nil
}

func parseAuthority(text string) (*model.Authority, error) {
	return parseRights(text, "Allowed tools, Data boundaries, Approval required, Approval for", setAuthority)
}

func parseMemory(text string) (*model.MemoryRights, error) {
	return parseRights(text, "May read, May write, Must cite, Standing, Promoter", setMemory)
}

func formatAuthority(a *model.Authority) string {
	return strings.Join(model.Packet{Authority: a}.Lines(model.FieldAuthority), "\n")
}

func formatMemory(m *model.MemoryRights) string {
	return strings.Join(model.Packet{Memory: m}.Lines(model.FieldMemory), "\n")
}

// rights applies settings to the authority or the memory rights, and keeps the
// rest as a note. It reports false, having done nothing, if none is a setting.
func (r *reader) rights(f model.Field, heading string, all []setting) bool {
	authority, memory := copyOf(r.Packet.Authority), copyOf(r.Packet.Memory)
	var rest []string
	known := false
	for _, s := range all {
		var err error
		if f == model.FieldAuthority {
			err = setAuthority(authority, s)
		} else {
			err = setMemory(memory, s)
		}
		if err != nil {
			rest = append(rest, "- "+s.String())
		}
		if !errors.Is(err, errNoSetting) {
			known = true
			r.problem(f, s.line, err)
		}
	}
	if !known {
		return false
	}
	r.Packet.Take(f, model.Packet{Authority: authority, Memory: memory})
	if rest != nil {
		r.note(heading, strings.Join(rest, "\n"), all[0].line)
	}
	return true
}

func copyOf[T any](value *T) *T {
	if value == nil {
		return new(T)
	}
	return new(*value)
}
