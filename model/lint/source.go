package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/secret"
)

func (s *subject) firstLine() int { return max(s.doc.FirstLine, 1) }

// lineOfText finds some words of a passage in the source, looking no further than the passage can reach.
func (s *subject) lineOfText(p passage, text string) int {
	const enough, slack = 30, 4
	start := s.line(p.field, p.item)
	if text == p.text || !strings.Contains(p.text, "\n") {
		return start
	}
	if s.sourceLines == nil {
		s.sourceLines = strings.Split(s.doc.Source, "\n")
	}
	lines := s.sourceLines[min(max(start-s.firstLine(), 0), len(s.sourceLines)):]
	if p.item != whole { // a field with one value may be gathered from several sections
		lines = lines[:min(len(lines), strings.Count(p.text, "\n")+slack)]
	}
	opening, _, _ := strings.Cut(text[:min(len(text), enough)], "\n")
	return start + max(slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, opening) }), 0)
}

// checkSecrets reads the source, in which a label still stands beside its value.
func checkSecrets(s *subject) {
	const most = 100
	report := func(f model.Field, item int, kind secret.Kind) *Finding {
		return s.report(f, item, "Remove it and say where it is kept instead. If this text has been shared, rotate it.", "a secret is written here: %s", kind)
	}
	line, counted := s.firstLine(), 0
	matches := secret.Find(s.doc.Source)
	for _, match := range matches[:min(len(matches), most)] {
		line += strings.Count(s.doc.Source[counted:match.Start], "\n")
		counted = match.Start
		p := s.passageWith(s.doc.Source[match.Start:match.End], line)
		report(p.field, p.item, match.Kind).Line = line
	}
	if len(matches) > 0 {
		return
	}
	// Escapes in JSON or YAML can keep a secret from showing in the source.
	for _, f := range model.Fields() {
		if found := secret.Find(strings.Join(s.Lines(f), "\n")); found != nil {
			report(f, whole, found[0].Kind)
		}
	}
}

// passageWith gives the last passage that starts by a line, and of several on one line the one that holds the text.
func (s *subject) passageWith(text string, line int) passage {
	found, foundAt := passage{field: model.FieldNotes, item: whole}, 0
	for _, p := range s.passages {
		if at := s.doc.Line(p.field, p.item); at <= line && (at > foundAt || at == foundAt && strings.Contains(p.text, text)) {
			found, foundAt = p, at
		}
	}
	return found
}
