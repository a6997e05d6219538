package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// report adds a finding of the running rule. The caller may adjust it.
func (s *subject) report(f model.Field, item int, fix, format string, args ...any) *Finding {
	s.found = append(s.found, Finding{
		Rule: s.rule.ID, Severity: s.rule.Severity, Field: f, Item: item, Line: s.line(f, item),
		Message: plain.Line(s.mask(fmt.Sprintf(format, args...))), Fix: plain.Line(s.mask(fix)),
	})
	return &s.found[len(s.found)-1]
}

// reportText reports on some words of a passage, at their own line. The format
// takes those words as its first argument.
func (s *subject) reportText(p passage, text, fix, format string, args ...any) *Finding {
	const longRun = 20
	if n := len(s.found); n >= longRun && s.found[n-longRun].Field == p.field && s.found[n-longRun].Severity != Error {
		s.found = append(s.found, s.found[n-1]) // it will be folded into a count, so it needs no words of its own
		return &s.found[n]
	}
	finding := s.report(p.field, p.item, fix, format, append([]any{s.quote(text)}, args...)...)
	finding.Line = s.lineOfText(p, text)
	return finding
}

func (s *subject) line(f model.Field, item int) int {
	if line := s.doc.Line(f, item); line > 0 {
		return line
	}
	return s.firstLine()
}

// countsAsMissing makes an error of a finding that leaves a required field with nothing usable.
func (s *subject) countsAsMissing(finding *Finding) {
	if s.strict() && slices.Contains(s.Kind.Required(), finding.Field) {
		finding.Severity = Error
	}
}

// softenIfGuessed makes a note of a finding that holds a free-form file to a packet's standard.
func (s *subject) softenIfGuessed(finding *Finding) {
	if s.KindGuessed {
		finding.Severity = Note
	}
}

var boldText = plain.Pattern(`\*\*([^*/\s][^*]*)\*\*`)

// quote cites text. It masks first, since a secret that is cut short would no longer be known.
func (s *subject) quote(text string) string {
	const limit, enough = 64, 8192
	text = s.mask(text[:min(len(text), enough)])
	return plain.Quote(boldText().ReplaceAllString(text, "$1"), limit)
}

// folded turns a run of one rule's advice on one field into a single finding
// that lists the other lines. Errors are kept apart, as each must be mended.
func folded(found Findings) Findings {
	const most = 2
	var kept Findings
	for len(found) > 0 {
		first := found[0]
		run := 1
		for run < len(found) && found[run].Field == first.Field && found[run].Severity == first.Severity {
			run++
		}
		if run <= most || first.Severity == Error {
			kept = append(kept, found[:run]...)
		} else {
			first.Message += fmt.Sprintf(" (and %d more%s)", run-1, otherLines(found[:run]))
			kept = append(kept, first)
		}
		found = found[run:]
	}
	return kept
}

func otherLines(run Findings) string {
	const most = 6
	var lines []string
	for i, finding := range run[1:] {
		if len(lines) == most {
			lines = append(lines, "…")
			break
		}
		if finding.Line != run[i].Line {
			lines = append(lines, strconv.Itoa(finding.Line))
		}
	}
	if len(lines) < 2 {
		return ""
	}
	return ", on lines " + strings.Join(lines, ", ")
}

// name is a field as a sentence calls it.
func name(f model.Field) string {
	if f == model.FieldScope {
		return "scope"
	}
	return strings.ToLower(f.Label())
}

// series joins words as "a, b or c".
func series(words []string, joint string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + joint + " " + words[last]
}

func (s *subject) heading(p passage) string {
	if p.field == model.FieldNotes && s.Notes[p.item].Heading != "" {
		return s.quote(s.Notes[p.item].Heading)
	}
	return s.quote(p.field.Label())
}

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
