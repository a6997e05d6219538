package packetfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
)

// cutFrontMatter takes the YAML between two lines of dashes at the top of a file, or under its title.
func cutFrontMatter(text string) (*value, []outline.Line, error) {
	const linesAbove = 3
	raw := strings.Split(text, "\n")
	isFence := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	start := slices.IndexFunc(raw, isFence)
	length := slices.IndexFunc(raw[start+1:], isFence)
	if start < 0 || length < 0 {
		return nil, outline.Lines(text, 1), nil
	}
	above := slices.DeleteFunc(slices.Clone(raw[:start]), func(line string) bool { return strings.TrimSpace(line) == "" })
	matter := strings.Join(raw[start+1:start+1+length], "\n")
	key := firstKey(matter)
	if key == "" || len(above) > linesAbove || strings.Contains("\n"+matter, "\n## ") || len(above) > 0 && !isKey(key) {
		return nil, outline.Lines(text, 1), nil
	}
	values, err := parseFrontMatter(matter, start+2)
	if err != nil && isKey(key) {
		return nil, nil, err
	}
	if len(values) != 1 || values[0].shape != object {
		return nil, outline.Lines(text, 1), nil
	}
	clear(raw[start : start+length+2])
	if len(above) == 1 && !strings.HasPrefix(above[0], "#") && !strings.Contains("\n"+strings.Join(raw[start:], "\n"), "\n# ") {
		raw[slices.Index(raw, above[0])] = "# " + above[0]
	}
	return values[0], outline.Lines(strings.Join(raw, "\n"), 1), nil
}

// firstKey is empty unless the text starts, after any comments, as a YAML mapping does.
func firstKey(matter string) string {
	for line := range strings.Lines(matter) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		key, value, found := strings.Cut(line, ":")
		key = strings.Trim(key, `"'`)
		if found && isName(key, "_ -") && !strings.ContainsAny(key[:1], "0123456789 -") && (value == "" || value[0] == ' ' || value[0] == '\t') {
			return key
		}
		break
	}
	return ""
}

// unquotedValue is a value that YAML refuses unless it is in quotes.
var unquotedValue = plain.Pattern("(?m)^([\\w-]+: +)([^\\s\"'\\[{|>#].*: .*|[`@].*)$")

// parseFrontMatter forgives the unquoted colons that agents write, unless the file names a kind.
func parseFrontMatter(matter string, line int) ([]*value, error) {
	values, err := parseYAML(matter, line)
	if err == nil || strings.Contains("\n"+matter, "\nkind:") {
		return values, err
	}
	quoted := unquotedValue().ReplaceAllStringFunc(matter, func(pair string) string {
		parts := unquotedValue().FindStringSubmatch(pair)
		return parts[1] + string(encode(parts[2], ""))
	})
	return parseYAML(quoted, line)
}

// hasFrontMatter tells front matter from the first of several YAML documents, whose first key comes again.
func hasFrontMatter(text string) bool {
	text, opened := strings.CutPrefix(strings.TrimSpace(text), "---\n")
	matter, body, closed := strings.Cut(text, "\n---")
	key, _, _ := strings.Cut(strings.TrimSpace(matter), ":")
	return opened && closed && !strings.Contains(body, "\n"+key+":")
}

// frontMatter reads either the keys that every handoff in the file shares, or the others.
func (r *reader) frontMatter(v *value, shared bool) {
	for _, m := range v.members {
		match := r.classify(m, v)
		if f := model.Field(m.key); (f == model.FieldTask || f == model.FieldContext) && m.scalar() && !countsTasks(v) {
			match.Field = f
		}
		if group := match.Field.Group(); (group == model.GroupIdentity || group == model.GroupRights) == shared {
			r.member(m, match)
		}
	}
}

func formatFrontMatter(p model.Packet, withTitle bool) string {
	var lines []string
	for _, f := range model.Fields() {
		switch {
		case !p.Has(f), f.Group() != model.GroupIdentity && f != model.FieldObjective:
		case f == model.FieldTitle && !withTitle, f == model.FieldKind && !namesKind(p):
		case f == model.FieldDeadline:
			lines = append(lines, "deadline: "+formatDeadline(p.Deadline))
		default:
			lines = append(lines, string(f)+": "+yamlText(p.Lines(f)[0]))
		}
	}
	if a := p.Authority; a != nil {
		rights := slices.Concat(yamlList("allowed_tools", a.AllowedTools), yamlList("data_boundaries", a.DataBoundaries))
		if a.ApprovalRequired || rights == nil {
			rights = append(rights, "approval_required: "+strconv.FormatBool(a.ApprovalRequired))
		}
		lines = slices.Concat(lines, rights, yamlList("approval_for", a.ApprovalFor))
	}
	if p.Notes != nil && len(p.Notes) == 0 {
		lines = append(lines, "notes: []")
	}
	if lines = append(lines, yamlList("inherited", p.Inherited)...); lines == nil {
		return ""
	}
	return "---\n" + strings.Join(lines, "\n") + "\n---"
}

func yamlText(text string) string {
	if isPlainYAML(text) {
		return text
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too
}

// isPlainYAML reports whether YAML reads the text as the same string without quotes.
func isPlainYAML(text string) bool {
	reserved := []string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}
	return isName(text, "_./ -") && strings.IndexFunc(text, unicode.IsLetter) == 0 && !strings.HasSuffix(text, " ") &&
		!slices.Contains(reserved, strings.ToLower(text))
}

// isName reports whether text is letters, digits and the given signs. A pattern
// would say so too, but compiling one with \pL costs more than the rest of writing a packet.
func isName(text, signs string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(signs, r)
	})
}

func yamlList[T ~string](key string, values []T) []string {
	if values == nil {
		return nil
	}
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = yamlText(string(value))
	}
	return []string{key + ": [" + strings.Join(texts, ", ") + "]"}
}
