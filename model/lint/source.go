package lint

import (
	"strings"

	"baton/model"
	"baton/model/secret"
)

func (s *subject) firstLine() int { return 1 }

func (s *subject) lineOfText(p passage, text string) int {
	return s.line(p.field, p.item) + strings.Count(p.text[:max(strings.Index(p.text, text), 0)], "\n")
}

func checkSecrets(s *subject) {
	for _, f := range model.Fields() {
		for i, text := range s.Lines(f) {
			for _, match := range secret.Find(text) {
				finding := s.report(f, i, "Remove it, name where it is kept instead, and rotate it if this text has been shared.", "a secret (%s) is written here", match.Kind)
				finding.Line += strings.Count(text[:match.Start], "\n")
			}
		}
	}
}
