package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
	"baton/model/scope"
	"baton/model/toolrule"
)

// entry is the text of one list item to be.
type entry struct {
	text string
	// group is the subheading or lead-in that the entry stands under.
	group string
	line  int
}

func (e entry) grouped(text string) string { return plain.Join(": ", e.group, text) }

// longestRun is the length past which an item takes no more lines, since each one copies it.
const longestRun = 16 << 10

// continued adds text to the last entry or, if there is none or it is very long, as a new one.
func continued(entries []entry, text string, line int) []entry {
	if last := len(entries) - 1; last >= 0 && len(entries[last].text) < longestRun {
		entries[last].text += "\n" + text
		return entries
	}
	return append(entries, entry{text: text, line: line})
}

// holdsPaths reports whether a field's items are mostly file names, each of which has to stand alone.
func holdsPaths(f model.Field) bool {
	return f == model.FieldScope || f == model.FieldOutOfScope || f == model.FieldArtifacts || f == model.FieldInputs
}

// entries cuts a section into the items of a list field.
func (r *reader) entries(f model.Field, s *outline.Section, group string) []entry {
	entries := r.blockEntries(f, outline.Blocks(s.Body), group)
	for _, child := range s.Children {
		name := strings.TrimSpace(headingNumber().ReplaceAllString(child.Name(), ""))
		if child.Heading != "" && !groups(f, child) {
			entries = append(entries, entry{plain.Join("\n", name, outline.Prose(child.Content())), group, child.Line})
			continue
		}
		if child.Level == 0 && child.Heading == "<"+name+">" {
			name = "" // a tag around each item, such as <file>
		}
		inner := r.entries(f, child, name)
		if len(inner) == 0 && name != "" || group != "" && len(entries) == 0 {
			r.aside(f, "under the heading "+plain.Join(", ", group, name))
		}
		entries = append(entries, inner...)
	}
	return entries
}

var (
	headingNumber = plain.Pattern(`^\d{1,3}[.)]\s+`)
	itemHeading   = plain.Pattern(`(?i)^\W*(?:\d|[a-z][.)]\s|(?:step|task|issue|bug|decision|attempt|approach|option|adr|d|q|r)[ #-]?\d)`)
	boldLine      = plain.Pattern(`^\*\*[^*]+\*\*$`)
	sentenceEnd   = plain.Pattern(`[.!?。！？]\**$`)
	lineBreak     = plain.Pattern(`(?i)\s*<br ?/?>\s*(?:[-•] )?`)
)

// groups reports whether a subsection gathers items, rather than being one.
func groups(f model.Field, s *outline.Section) bool {
	const shortName = 5
	blocks := outline.Blocks(s.Body)
	switch {
	case s.Level == 0:
		return true
	case holdsPaths(f):
		return !scope.IsPath(headingNumber().ReplaceAllString(s.Heading, "")) || len(strings.Fields(s.Heading)) == 1 && !strings.ContainsAny(s.Heading, "./")
	case f == model.FieldVerification, checkbox().MatchString(outsideCode(s.Content())), len(blocks) == 0 && len(s.Children) > 0:
		return true
	case len(blocks) == 0, itemHeading().MatchString(s.Heading), len(strings.Fields(s.Heading)) > shortName:
		return false
	}
	if tick, _ := cutTick(s.Heading); tick != "" && f != model.FieldProgress {
		return false
	}
	return !slices.ContainsFunc(blocks, func(b outline.Block) bool {
		label, _ := b.Lines[0].Label()
		return b.Shape != outline.Item && b.Shape != outline.Table || reasonColumn().MatchString(label.Name)
	})
}

func (r *reader) blockEntries(f model.Field, blocks []outline.Block, outer string) []entry {
	var entries []entry
	group := outer
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		text := outline.Prose(b.Lines)
		var found []entry
		switch {
		case b.Shape == outline.Paragraph && statesThenLists(f, text):
			for ; i+1 < len(blocks) && blocks[i+1].Shape == outline.Item && len(text) < longestRun; i++ {
				text += "\n" + bullet(outline.Prose(blocks[i+1].Lines))
			}
			group, found = outer, []entry{{text: text, line: b.Line()}}
		case b.Shape == outline.Markup:
			r.aside(f, text)
		case b.Shape == outline.Table:
			found = r.rowEntries(f, b)
		case b.Shape == outline.Code:
			if found = codeEntries(f, b); found == nil && len(entries) > 0 {
				entries = continued(entries, text, b.Line())
			} else if found == nil {
				found = []entry{{text: text, line: b.Line()}}
			}
		case b.Shape == outline.Item:
			found = r.itemEntries(f, b)
		case i+1 < len(blocks) && leadsIn(f, text, blocks[i+1]):
			group = plain.Join(": ", outer, r.leadIn(f, text))
		default:
			group, found = outer, r.paragraphEntries(f, b, len(blocks) == 1)
		}
		for _, e := range found {
			e.group = plain.Join(": ", group, e.group)
			entries = append(entries, e)
		}
	}
	return entries
}

// statesThenLists spots a paragraph that makes a point of its own and ends by introducing a list of details.
func statesThenLists(f model.Field, text string) bool {
	const longLeadIn = 80
	return (f.Group() == model.GroupWhy || f.Group() == model.GroupBelief || f == model.FieldConstraints) &&
		strings.HasSuffix(text, ":") && (strings.Contains(text, ". ") || len([]rune(text)) > longLeadIn)
}

func leadsIn(f model.Field, text string, next outline.Block) bool {
	if next.Shape == outline.Paragraph || next.Shape == outline.Markup || next.Shape == outline.Code && codeEntries(f, next) == nil {
		return false
	}
	return strings.HasSuffix(strings.TrimRight(text, "*"), ":") || strings.HasSuffix(strings.TrimRight(text, "*"), "：") ||
		boldLine().MatchString(text) && !sentenceEnd().MatchString(text)
}

// leadIn gives the words to put before each item of the list that follows. A
// long lead-in is set aside instead, except where it may forbid what it lists.
func (r *reader) leadIn(f model.Field, text string) string {
	const short, longest = 40, 120
	group := strings.Trim(strings.ReplaceAll(text, "**", ""), ":： ")
	length := len([]rune(group))
	if strings.Contains(group, "\n") || length > longest || length > short && (holdsPaths(f) || f.Group() == model.GroupAsk || f.Group() == model.GroupState) {
		r.aside(f, text)
		return ""
	}
	return group
}

// itemEntries gives a list item as one entry, unless what is nested in it needs entries of its own.
func (r *reader) itemEntries(f model.Field, b outline.Block) []entry {
	text := outline.Prose(b.Lines)
	whole := []entry{{text: text, line: b.Line()}}
	if len(b.Lines) == 1 {
		return splitPaths(f, whole[0])
	}
	if slices.ContainsFunc(b.Lines, func(l outline.Line) bool { return l.Indent() > maxNesting }) {
		return whole
	}
	head, nested := b.Lines[0].Text, outline.Blocks(b.Lines[1:])
	listOnly := !slices.ContainsFunc(nested, func(b outline.Block) bool { return b.Shape != outline.Item })
	switch {
	case f == model.FieldVerification && len(nested) > 0 && nested[0].Shape == outline.Code && !endsInFence().MatchString(text),
		listOnly && holdsPaths(f) && strings.HasSuffix(strings.TrimRight(head, "*"), ":") && !scope.IsPath(strings.Trim(head, "*:")):
		return r.blockEntries(f, nested, strings.Trim(head, "*: "))
	case listOnly && checkbox().MatchString(outline.Join(b.Lines[1:])):
		if tick, _ := cutTick(head); tick != "" {
			return append([]entry{{text: head, line: b.Line()}}, r.blockEntries(f, nested, "")...)
		}
		return r.blockEntries(f, nested, strings.Trim(strings.ReplaceAll(head, "**", ""), ": "))
	}
	return whole
}

// paragraphEntries gives a paragraph as one entry, or one for each line if it is a list without bullets.
func (r *reader) paragraphEntries(f model.Field, b outline.Block, only bool) []entry {
	const wrapColumn = 60
	var entries []entry
	for i, line := range b.Lines {
		if i > 0 {
			before := b.Lines[i-1].Text
			_, labelled := line.Label()
			wrapped := len(before) >= wrapColumn && !sentenceEnd().MatchString(before) || len(before) >= wrapColumn && len(b.Lines) > 2 && !only
			if line.Indent() > 0 || strings.HasSuffix(before, ":") || strings.HasSuffix(before, ",") ||
				wrapped && !labelled && (!holdsPaths(f) || !scope.IsPath(line.Text)) {
				entries = continued(entries, line.Text, line.Number)
				continue
			}
		}
		entries = append(entries, entry{text: line.Text, line: line.Number})
	}
	var split []entry
	for _, e := range entries {
		if f == model.FieldArtifacts && !only && !scope.IsPath(e.text) {
			r.aside(f, e.text)
		} else {
			split = append(split, splitPaths(f, e)...)
		}
	}
	return split
}

// splitPaths cuts "a.go, b.go" into one entry for each.
func splitPaths(f model.Field, e entry) []entry {
	if !holdsPaths(f) || isLiteral(e.text) || strings.ContainsAny(e.text, "{\n") {
		return []entry{e}
	}
	parts := toolrule.Split(e.text)
	if len(parts) < 2 {
		return []entry{e}
	}
	var entries []entry
	for _, part := range parts {
		name, _, _ := strings.Cut(part, " (")
		if strings.Contains(name, " ") || !strings.ContainsAny(name, "./") || !scope.IsPath(name) {
			return []entry{e}
		}
		entries = append(entries, entry{text: part, line: e.line})
	}
	return entries
}

// codeEntries gives the checks or paths in a code block, or nil if it only illustrates the text before it.
func codeEntries(f model.Field, b outline.Block) []entry {
	if f == model.FieldVerification {
		return scriptChecks(b)
	}
	var entries []entry
	_, lines := b.Fenced()
	for _, line := range lines {
		text := strings.Join(strings.Fields(line.Text), " ")
		switch {
		case text == "":
		case !holdsPaths(f) || line.Indent() > 0 || !scope.IsPath(text):
			return nil
		default:
			entries = append(entries, entry{text: text, line: line.Number})
		}
	}
	return entries
}
