package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
)

var (
	// bareHeading is a short line that may have a number or emphasis, but no bullet and no closing punctuation.
	bareHeading = plain.Pattern(`^(\d{1,2}[.)] +|[*_])?\pL[^.:：,;!?。|]{1,60}$`)
	// dashedLabel has a dash where a label has its colon.
	dashedLabel = plain.Pattern(`^(\pL[\pL ]{1,30}) [—–-] (\S.*)$`)
)

// outlineOf arranges a file under its headings. One that has none may still have
// section names on lines of their own, as text copied from a rendered page does.
func outlineOf(lines []outline.Line, names vocabulary.Names) *outline.Section {
	const fewest = 2
	root := outline.Parse(lines)
	if len(root.Children) > 0 {
		return root
	}
	var marked []outline.Line
	named := 0
	for i, line := range lines {
		name, rest := cutBareName(lines, i, names)
		if name == "" {
			marked = append(marked, line)
			continue
		}
		marked = append(marked, outline.Line{Text: "## " + name, Number: line.Number}, outline.Line{Text: rest, Number: line.Number})
		if m := names.Match(name); namesSection(m) && m.Field != model.FieldNotes {
			named++
		}
	}
	if named < fewest {
		return root
	}
	return outline.Parse(marked)
}

// cutBareName gives the section name that a line is or starts with, if any, and the text beside it.
func cutBareName(lines []outline.Line, i int, names vocabulary.Names) (name, rest string) {
	line := lines[i]
	if _, labelled := line.Label(); labelled || line.Code {
		return "", ""
	}
	if match := dashedLabel().FindStringSubmatch(line.Text); match != nil && namesSection(names.Match(match[1])) && !underLabel(lines[:i]) {
		return match[1], match[2]
	}
	if i > 0 && !lines[i-1].Blank() || !bareHeading().MatchString(line.Text) {
		return "", ""
	}
	numbered := line.Unlisted() != line.Text
	if !numbered && !namesSection(names.Match(line.Text)) || !heads(lines[i+1:], numbered) || underLabel(lines[:i]) {
		return "", ""
	}
	return line.Text, ""
}

func namesSection(m vocabulary.Match) bool {
	return m.Exact && m.Rest == "" && m.Field.Group() != model.GroupIdentity
}

// heads reports whether text follows a line that is not the rest of the line's own list.
func heads(below []outline.Line, numbered bool) bool {
	at := slices.IndexFunc(below, func(l outline.Line) bool { return !l.Blank() })
	return at >= 0 && (!numbered || below[at].Indent() == 0 && !strings.ContainsAny(below[at].Text[:1], "0123456789"))
}

// underLabel reports whether the last text above is a label that still waits for its content.
func underLabel(above []outline.Line) bool {
	for _, line := range slices.Backward(above) {
		if !line.Blank() {
			return strings.HasSuffix(line.Text, ":")
		}
	}
	return false
}
