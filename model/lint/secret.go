package lint

import (
	"strings"

	"baton/model"
	"baton/model/secret"
)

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
