package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
)

// cutLabels parts a section's own lines from those under labels that name
// other fields. The outer field is empty at the top level of a file.
func (r *reader) cutLabels(lines []outline.Line, outer model.Field) (own []outline.Line, parts []part) {
	if outer == "" || outer == model.FieldNotes {
		lines = r.rowsAsLabels(lines)
	}
	var open *outline.Label
	for i, line := range lines {
		label, labelled := line.Label()
		spaced := i == 0 || lines[i-1].Blank()
		var current *outline.Section
		if open != nil {
			current = parts[len(parts)-1].Section
			if ends(*open, line, labelled, spaced) {
				open = nil
			}
		}
		isFirst := labelled && (open == nil && outer != "" && isEmpty(own) || open != nil && isEmpty(current.Body))
		if isFirst && isValue(label, open, lines[i+1:]) {
			labelled = false
		}
		if m, ok := r.opens(label, outer, open, spaced); labelled && ok && (open == nil || !isEmpty(current.Body) || m.Exact && label.Rest == "") {
			s := &outline.Section{Heading: label.Written, Line: line.Number}
			if label.Rest != "" {
				s.Body = []outline.Line{{Text: label.Rest, Number: line.Number}}
			}
			parts, open = append(parts, part{s, m, label.Name}), &label
			continue
		}
		if open == nil {
			own = append(own, line)
		} else {
			current.Body = append(current.Body, line)
		}
	}
	for i, p := range parts {
		parts[i] = r.settle(p)
	}
	return own, parts
}

// isEmpty looks from the end, as it is asked of a section again and again while that grows.
func isEmpty(lines []outline.Line) bool {
	for _, line := range slices.Backward(lines) {
		if !line.Blank() && !line.Rule() {
			return false
		}
	}
	return true
}

// isValue reports whether what looks like a label, first under a section's name and with nothing
// under it, is all that the section says: the "TODO" of a goal, or the "BLOCKED" of a status.
func isValue(label outline.Label, open *outline.Label, below []outline.Line) bool {
	standsOut := !strings.ContainsAny(label.Written, ":：") && (open == nil || open.Marked != label.Marked)
	if label.Rest != "" || !standsOut && fold(label.Name) != "todo" {
		return false
	}
	at := slices.IndexFunc(below, func(l outline.Line) bool { return !l.Blank() && !l.Rule() })
	if at < 0 {
		return true
	}
	next, labelled := below[at].Label()
	return labelled && !next.Listed && open != nil
}

// ends reports whether the line is past the reach of a label that is a list item or has its text beside it.
func ends(open outline.Label, line outline.Line, labelled, spaced bool) bool {
	if line.Blank() || line.Indent() > 1 {
		return false
	}
	listed := line.Unlisted() != strings.TrimSpace(line.Text)
	switch {
	case open.Listed:
		return listed || spaced || labelled
	case open.Rest == "":
		return line.Rule()
	case listed || line.Code:
		return spaced && !strings.HasSuffix(open.Rest, ":")
	}
	return spaced || labelled || strings.HasPrefix(line.Text, "|")
}

// opens decides whether a label starts a section, given the label that is open, if any.
func (r *reader) opens(label outline.Label, outer model.Field, open *outline.Label, spaced bool) (vocabulary.Match, bool) {
	const shortName = 4
	if label.Name == "" {
		return vocabulary.Match{}, false
	}
	m := r.names.Match(label.Name)
	known := m.Field != "" && m.Field != model.FieldNotes && m.Shade != vocabulary.Step
	short := len(strings.Fields(label.Name)) <= shortName
	alone := label.Rest == "" && !label.Listed
	switch {
	case open != nil && label.Listed && !open.Listed, !short && !m.Exact && sentenceEnd().MatchString(label.Name) && !strings.HasSuffix(label.Name, "?"):
		return m, false
	case label.Rest != "" && m.Field.Group() != model.GroupIdentity && m.Field.Group() != model.GroupRights && !isWords(label.Rest):
		// "Completed: 2030-01-05" gives a date, not the work.
		return m, false
	case outer == "" && open == nil:
		return m, known && (m.Exact || label.Marked && alone) || alone && spaced && short && (known || !label.Marked || m.Exact)
	case outer == "":
		_, err := model.ParseField(label.Name)
		return m, alone && spaced && short && label.Marked == open.Marked || known && m.Exact && (spaced || alone || label.Marked || err == nil)
	case !known || !m.Exact || r.repeated[fold(label.Name)]:
		return m, false
	case m.Field == outer:
		return m, alone && outer.Group() != model.GroupRights && (open != nil || m.Field == model.FieldProgress)
	}
	return m, breaksOut(label, m.Field, outer, spaced)
}

// breaksOut decides whether a label that names another field exactly is more than a word in the outer section's text.
func breaksOut(label outline.Label, inner, outer model.Field, spaced bool) bool {
	switch {
	case inner.Group() == model.GroupIdentity:
		return outer == model.FieldNotes && inner != model.FieldTitle && inner != model.FieldKind && label.Rest != ""
	case label.Listed && outer == model.FieldCurrentState:
		return inner.Group() == model.GroupAsk && inner != model.FieldVerification || inner == model.FieldRisks
	case label.Listed:
		return outer == model.FieldNotes && label.Marked
	}
	return leaves(outer, inner) && (label.Rest == "" || label.Marked && spaced || inner == model.FieldOutOfScope || inner == model.FieldNextAction)
}

// rowsAsLabels rewrites the rows of a two-column table of fields as labels.
func (r *reader) rowsAsLabels(lines []outline.Line) []outline.Line {
	rewritten := map[int]string{}
	for _, block := range outline.Blocks(lines) {
		if block.Shape != outline.Table {
			continue
		}
		head, rows := block.Rows()
		if head.Cells != nil {
			rows = append(rows, head)
		}
		if !r.namesFields(rows) {
			continue
		}
		for _, line := range block.Lines {
			rewritten[line.Number] = ""
		}
		for _, row := range rows {
			rewritten[row.Line] = "- **" + strings.Trim(row.Cells[0], "*:") + "**: " + row.Cells[1]
		}
	}
	if len(rewritten) == 0 {
		return lines
	}
	var result []outline.Line
	for _, line := range lines {
		if text, ok := rewritten[line.Number]; ok {
			result = append(result, outline.Lines(lineBreak().ReplaceAllString(text, "\n  - "), line.Number)...)
		} else {
			result = append(result, line)
		}
	}
	return result
}

func (r *reader) namesFields(rows []outline.Row) bool {
	named := 0
	for _, row := range rows {
		if len(row.Cells) != 2 {
			return false
		}
		if m := r.names.Match(row.Cells[0]); m.Exact && m.Field != model.FieldNotes {
			named++
		}
	}
	return named >= 2 && 3*named >= len(rows)
}
