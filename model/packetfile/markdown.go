package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
)

func readMarkdown(text string, names vocabulary.Names) ([]Document, error) {
	front, lines, err := cutFrontMatter(text)
	if err != nil {
		return nil, err
	}
	root := outlineOf(lines, names)
	parts := (&reader{names: names}).handoffs(root)
	if len(parts) > maxHandoffs {
		return nil, tooManyHandoffs()
	}
	raw := strings.Split(text, "\n")
	documents := make([]Document, len(parts))
	for i, part := range parts {
		r := &reader{names: names, repeated: repeatedNames(part.root)}
		if r.Dated = len(parts) > 1; r.Dated {
			r.Source, r.FirstLine = strings.Join(raw[part.titleLine-1:part.lastLine], "\n"), part.titleLine
		}
		if front != nil {
			r.frontMatter(front, true)
		}
		if part.title != "" {
			r.value(model.FieldTitle, "Title", part.title, part.titleLine)
		}
		r.file(part.root)
		if front != nil && i == len(parts)-1 {
			r.frontMatter(front, false)
		}
		documents[i] = r.finish()
	}
	return documents, nil
}

// part is a section and the field that it goes to.
type part struct {
	*outline.Section
	vocabulary.Match
	// name is the heading without markup.
	name string
}

func (r *reader) part(s *outline.Section) part {
	if heading, ok := cutNoteMark(s); ok {
		return part{s, vocabulary.Match{Field: model.FieldNotes, Shade: sealed, Exact: true}, heading}
	}
	return r.settle(part{s, r.names.Match(s.Name()), s.Name()})
}

// sealed is the shade of a section headed "Note: …", from which nothing is taken.
const sealed vocabulary.Shade = "sealed"

const noteMark = "Note:"

func cutNoteMark(s *outline.Section) (heading string, ok bool) {
	heading, ok = strings.CutPrefix(s.Heading, noteMark)
	return strings.TrimSpace(heading), ok && s.Level == 2
}

// file reads the top level, where every heading and every known label starts a section.
func (r *reader) file(root *outline.Section) {
	body, labelled := r.cutLabels(root.Body, "")
	if text := outline.Prose(body); text != "" {
		r.note("", text, outline.Trim(body)[0].Number)
	}
	for _, p := range labelled {
		r.place(p)
	}
	for i, child := range root.Children {
		if child.Heading == "" {
			r.file(child)
			continue
		}
		p := r.part(child)
		var footer []outline.Line
		if i == len(root.Children)-1 && p.Field.IsList() && p.Field != model.FieldNotes {
			p.Section, footer = cutFooter(p.Section)
		}
		r.section(p)
		if footer != nil {
			r.file(&outline.Section{Body: footer})
		}
	}
}

// cutFooter parts a file's last section from the paragraphs under its only rule, such as a date or a signature.
func cutFooter(s *outline.Section) (own *outline.Section, footer []outline.Line) {
	rest := *s
	if last := len(s.Children) - 1; last >= 0 {
		rest.Children = slices.Clone(s.Children)
		rest.Children[last], footer = cutFooter(s.Children[last])
		return &rest, footer
	}
	at := slices.IndexFunc(s.Body, outline.Line.Rule)
	if at < 0 || isEmpty(s.Body[:at]) || listsOrRules(s.Body[at+1:]) {
		return s, nil
	}
	rest.Body = s.Body[:at]
	return &rest, s.Body[at+1:]
}

func listsOrRules(lines []outline.Line) bool {
	return slices.ContainsFunc(lines, outline.Line.Rule) ||
		slices.ContainsFunc(outline.Blocks(lines), func(b outline.Block) bool { return b.Shape != outline.Paragraph })
}

// section reads one section, and then the inner ones that belong to other fields.
func (r *reader) section(p part) {
	if p.Shade == sealed || p.Shade == vocabulary.Step {
		r.place(p)
		return
	}
	own := *p.Section
	var labelled, inner []part
	own.Body, labelled = r.cutLabels(p.Body, p.Field)
	own.Children, inner = r.cutChildren(p)
	p.Section = &own
	if len(labelled)+len(inner) > 0 && isEmpty(p.Content()) && p.Rest == "" {
		// The heading only gathers the others.
		r.Sections = append(r.Sections, Section{p.Heading, p.Field, p.Line})
		if !p.Exact && p.Level > 0 {
			r.aside(slices.Concat(labelled, inner)[0].Field, "under the heading "+p.Heading)
		}
	} else {
		r.place(p)
	}
	for _, p := range labelled {
		r.place(p)
	}
	for _, p := range inner {
		r.section(p)
	}
}

// cutChildren parts the inner sections that stay with their parent from those that name another field.
func (r *reader) cutChildren(parent part) (kept []*outline.Section, apart []part) {
	children := make([]part, len(parent.Children))
	known := 0
	for i, child := range parent.Children {
		if children[i] = r.part(child); children[i].Field != model.FieldNotes && children[i].Shade != vocabulary.Step {
			known++
		}
	}
	// Under a heading that says nothing, or only names the task, mostly known names are the file's real sections.
	gathers := (parent.Field == model.FieldNotes && !parent.Exact || parent.statesTask()) && known >= 2 && 2*known >= len(children)
	for _, child := range children {
		differs := child.Field != parent.Field || child.Exact && child.Field.IsList()
		named := child.Exact && !r.repeated[fold(child.name)] && leaves(parent.Field, child.Field)
		if child.Field != model.FieldNotes && differs && (gathers || named) {
			apart = append(apart, child)
		} else {
			kept = append(kept, child.Section)
		}
	}
	return kept, apart
}

// leaves reports whether a name for the inner field, met inside the outer one, speaks of the whole handoff.
func leaves(outer, inner model.Field) bool {
	switch inner {
	case model.FieldGoal, model.FieldCurrentState, model.FieldWhyNow, model.FieldFacts:
		// Inside a list these describe one of its items.
		return !outer.IsList() || outer == model.FieldNotes
	}
	return outer != model.FieldDeadEnds && outer != model.FieldDecisions || inner != model.FieldEvidence && inner != model.FieldRisks
}

// repeatedNames finds the inner headings and labels that occur more than once,
// such as the "Goal:" of each of several subtasks.
func repeatedNames(root *outline.Section) map[string]bool {
	repeated := map[string]bool{}
	see := func(name string) {
		_, seen := repeated[fold(name)]
		repeated[fold(name)] = seen
	}
	var walk func(*outline.Section)
	walk = func(s *outline.Section) {
		for _, line := range s.Body {
			if label, ok := line.Label(); ok {
				see(label.Name)
			}
		}
		for _, child := range s.Children {
			see(child.Name())
			walk(child)
		}
	}
	for _, s := range root.Children {
		walk(s)
	}
	return repeated
}

func fold(name string) string { return strings.ToLower(strings.Trim(name, "*: ")) }
