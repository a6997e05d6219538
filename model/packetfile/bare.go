package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
)

// bareHeading is a short line that may have a number, but no bullet and no closing punctuation.
var bareHeading = plain.Pattern(`^(\d{1,2}[.)] +)?\pL[^.:：,;!?。|]{1,60}$`)

// outlineOf arranges a file under its headings. One that has none may still have
// section names on lines of their own, as text copied from a rendered page does.
func outlineOf(lines []outline.Line, names vocabulary.Names) *outline.Section {
	const fewest = 2
	root := outline.Parse(lines)
	if len(root.Children) > 0 {
		return root
	}
	marked, named := slices.Clone(lines), 0
	for i, line := range lines {
		if line.Code || i > 0 && !lines[i-1].Blank() || !bareHeading().MatchString(line.Text) {
			continue
		}
		m := names.Match(line.Text)
		isName := m.Exact && m.Rest == "" && m.Field.Group() != model.GroupIdentity
		numbered := line.Unlisted() != line.Text
		if _, labelled := line.Label(); labelled || !isName && !numbered || !heads(lines[i+1:], numbered) || underLabel(lines[:i]) {
			continue
		}
		if marked[i].Text = "## " + line.Text; isName && m.Field != model.FieldNotes {
			named++
		}
	}
	if named < fewest {
		return root
	}
	return outline.Parse(marked)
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
