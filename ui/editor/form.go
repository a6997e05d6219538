package editor

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"baton/model"
	"baton/model/draft"
	"baton/model/lint"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	labelWidth = 18
	// linesAtRest is how much of a long text shows while the cursor is elsewhere.
	linesAtRest = 4
)

func (p *Pane) formView(room int) []string {
	advice := p.advice()
	if room < 3*len(advice) {
		advice = nil
	}
	frame := pane.Frame{Width: p.Width, Height: room - len(advice), Focused: p.Focused}
	lines := p.sheet.rows.View(p.Theme, frame, func(r row, width int, selected bool) []string {
		return p.rowView(r, width, frame.Height-1, selected)
	})
	if more := p.moreFields(); len(lines)+len(more) <= frame.Height {
		lines = append(lines, more...)
	}
	return append(widget.Fill(lines, frame.Height), advice...)
}

func (p *Pane) moreFields() []string {
	if p.sheet.allFields || p.sheet.entry != nil {
		return nil
	}
	return []string{"", "  " + widget.Hint(p.Theme, keys.For(keys.EditorAllFields), "shows every field")}
}

// advice is the hint and the example for the field under the cursor. Its height
// depends on the width alone, so that the form does not jump.
func (p *Pane) advice() []string {
	const longestAdvice = 76
	t, slot := p.Theme, p.sheet.place().Slot
	advice := slot.Advice()
	lines := widget.Wrap(advice.Hint, p.Width)
	if advice.Example != "" {
		lines = append(lines, widget.Hang(t.Muted.Render("e.g. "), strings.ReplaceAll(advice.Example, "\n", " ⏎ "), t.Code, p.Width)...)
	}
	height := 2
	if p.Width < longestAdvice {
		height = 4
	}
	return append([]string{widget.Section(t, slot.Label(), p.Width)}, widget.Fill(widget.Clip(lines, p.Width, height), height)...)
}

func (p *Pane) rowView(r row, width, most int, selected bool) []string {
	s, t := p.sheet, p.Theme
	width = max(width-labelWidth-1, 8)
	remarks := p.remarks(r, width, selected)
	if most = max(most-len(remarks), 1); !selected {
		most = min(most, linesAtRest)
	}
	var value []string
	switch {
	case selected && s.entry != nil:
		value = p.entryView(width, most)
	case r.none:
		value = []string{"None"}
	case r.empty():
		value = []string{p.absence(r.Slot)}
	default:
		value = p.valueView(r, width, most)
	}
	var label []string
	if r.first {
		style := t.Muted
		if r.Slot == s.place().Slot {
			style = t.Accent
		}
		label = []string{style.Render(widget.Fit(r.Label(), labelWidth))}
	}
	return widget.Columns(" ", widget.Column{Width: labelWidth, Lines: label}, widget.Column{Width: width, Lines: append(value, remarks...)})
}

// standing says how much the packet's kind wants an empty slot, or else how much the slot holds.
func (s *sheet) standing(slot draft.Slot) string {
	switch {
	case slices.Contains(s.report.required, slot.Field):
		return "required"
	case slices.Contains(s.report.recommended, slot.Field):
		return "recommended"
	case !s.packet().Has(slot.Field) || slot.Right != "":
		return ""
	case slot.IsList():
		return plain.Count(len(s.packet().Lines(slot.Field)), "item")
	}
	return "filled in"
}

func (p *Pane) absence(slot draft.Slot) string {
	s, t := p.sheet, p.Theme
	leads := draft.Slots(slot.Field)[0] == slot
	switch {
	case leads && slices.Contains(s.report.required, slot.Field) && !s.packet().KindGuessed:
		return t.Bad.Render(string(widget.Fail) + " required")
	case leads && (slices.Contains(s.report.required, slot.Field) || slices.Contains(s.report.recommended, slot.Field)):
		return t.Warn.Render(string(widget.Warning) + " recommended")
	case slot.Field == model.FieldTo:
		return t.Muted.Render("needed to offer it")
	case slot.Field == model.FieldFrom:
		return t.Muted.Render("you, unless named")
	}
	return t.Muted.Render(string(widget.Blank))
}

func bullet(isList bool) string {
	if isList {
		return "• "
	}
	return ""
}

func (p *Pane) valueView(r row, width, most int) []string {
	s, t := p.sheet, p.Theme
	shown := widget.Opening(r.text, width, most)
	lines := widget.Hang(t.Muted.Render(bullet(r.IsList())), shown, t.Text, width)
	if r.Field == model.FieldNotes && s.packet().Notes[r.Item].Heading != "" {
		lines[0] = t.Strong.Render(ansi.Strip(lines[0]))
	}
	if len(lines) > most || shown != r.text {
		return append(lines[:max(min(len(lines), most-1), 1)], t.Muted.Render("  … "+plain.Count(strings.Count(r.text, "\n")+1, "line")+" in all"))
	}
	return annotated(lines, s.aside().of(t, r.Place, r.text), width)
}

// annotated adds a short note after the last line, or under it if there is no room.
func annotated(lines []string, note string, width int) []string {
	switch last := len(lines) - 1; {
	case note == "":
	case widget.Width(lines[last])+2+widget.Width(note) <= width:
		lines[last] += "  " + note
	default:
		lines = append(lines, widget.Indent("  ", widget.Reflow(note, width-2))...)
	}
	return lines
}

func (p *Pane) entryView(width, most int) []string {
	s, t := p.sheet, p.Theme
	e := s.entry
	if e.input == nil {
		return choicesView(t, e, width)
	}
	suggestions := p.suggestionsView(width)
	// The input wraps a little differently, so it gets a spare line, which is dropped if it stays blank.
	need := len(widget.Wrap(e.Text+"_", width-3))
	lines := e.input.View(t, width-2, max(min(need+1, most-len(suggestions)), 1))
	for len(lines) > strings.Count(e.Text, "\n")+1 && len(lines) >= need && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	e.rows = len(lines)
	lines = widget.Lead(t.Accent.Render("› "), lines)
	if count := s.aside().of(t, e.Place, strings.TrimSpace(e.Text)); count != "" && e.IsScope() && len(suggestions) == 0 {
		lines = append(lines, "  "+count)
	}
	return append(lines, suggestions...)
}

func choicesView(t *themes.Theme, e *entry, width int) []string {
	var choices []string
	for _, choice := range e.Choices() {
		if choice == e.Text {
			choices = append(choices, t.Accent.Render("["+choice+"]"))
		} else {
			choices = append(choices, t.Muted.Render("\u00a0"+choice+"\u00a0"))
		}
	}
	return widget.Reflow(strings.Join(choices, " "), width)
}

func (p *Pane) suggestionsView(width int) []string {
	e := p.sheet.entry
	lines := make([]string, len(e.suggestions))
	for i, path := range e.suggestions {
		// The end of a path tells most.
		if path = plain.Line(path); widget.Width(path) > width-4 {
			path = ansi.TruncateLeft(path, widget.Width(path)-(width-6), "…")
		}
		if lines[i] = "    " + p.Theme.Muted.Render(path); i == e.suggested {
			lines[i] = "  " + p.Theme.Accent.Render("▸ "+path)
		}
	}
	return lines
}

// remarks is what lint says of a row. Under the cursor it also says how to mend it.
func (p *Pane) remarks(r row, width int, selected bool) []string {
	s, t := p.sheet, p.Theme
	if selected && s.entry.changed() && s.report.invalid != nil {
		return widget.Warning.Say(t, s.report.invalid.Error(), width)
	}
	var lines []string
	for _, finding := range s.findingsOn(r, selected) {
		said := severityMark(finding.Severity).Say(t, finding.Message, width)
		switch {
		case selected:
			lines = slices.Concat(lines, said, widget.Hang("  ", keys.Reword(finding.Fix), t.Muted, width))
		case finding.Severity == lint.Note:
			lines = append(lines, widget.Clip(said, width, 1)...)
		default:
			lines = append(lines, widget.Clip(said, width, 2)...)
		}
	}
	return lines
}

// findingsOn leaves out that a field is missing, which its empty row already says.
func (s *sheet) findingsOn(r row, selected bool) lint.Findings {
	e := s.entry
	blank := r.empty() && !r.none || selected && e != nil && (strings.TrimSpace(e.Text) == "" || len(e.suggestions) > 0)
	if blank && (e != nil && selected || s.standing(r.Slot) != "") {
		return nil
	}
	item := r.Item
	if e != nil && e.Slot == r.Slot && !selected && item >= e.Item {
		item += s.report.grown
	}
	return s.report.on(r.At(item), r.first)
}
