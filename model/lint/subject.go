package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/secret"
)

const whole = packetfile.Whole

// subject is a packet under check, with its text read once for all the rules.
type subject struct {
	model.Packet
	doc      packetfile.Document
	env      Env
	repo     *repository
	passages []passage
	empty    bool
	byField  map[model.Field][]passage
	// finished reports whether the packet is a report on work that is over.
	finished    func() bool
	english     bool
	mask        func(string) string
	sourceLines []string
	// The rule that is running, and what it has found.
	rule  *Spec
	found Findings
}

// passage is one item of a list, or the whole of a field that has one value.
type passage struct {
	field     model.Field
	item      int
	text      string
	sentences []sentence
	// unfilled is set for a template's stand-in.
	unfilled bool
}

func newSubject(d packetfile.Document, env Env) *subject {
	s := &subject{Packet: d.Packet, doc: d, env: env, repo: newRepository(env.Files), mask: secret.Masker(d.Source)}
	s.GuessKind()
	s.empty, s.finished = s.SaysNothing(), sync.OnceValue(s.readsAsFinished)
	s.byField = map[model.Field][]passage{}
	const sampleWords = 2000
	var sample []string
	for _, f := range model.Fields() {
		start := len(s.passages)
		for i, text := range s.texts(f) {
			p := passage{field: f, item: whole, text: text, sentences: sentencesOf(text)}
			p.unfilled = p.isStandIn()
			if f.IsList() {
				p.item = i
			}
			s.passages = append(s.passages, p)
			if group := f.Group(); len(sample) < sampleWords && group != model.GroupIdentity && group != model.GroupRights {
				sample = append(sample, merged(p.sentences).words...)
			}
		}
		s.byField[f] = s.passages[start:]
	}
	s.english = isEnglish(sample)
	return s
}

// texts gives a field in its author's words, without the tags and joints of its display form.
func (s *subject) texts(f model.Field) []string {
	texts := s.Lines(f)
	for i := range texts {
		switch f {
		case model.FieldProgress:
			texts[i] = s.Progress[i].Text
		case model.FieldFacts:
			texts[i] = s.Facts[i].Text
		case model.FieldDecisions:
			texts[i] = strings.TrimSpace(s.Decisions[i].Choice + "\n" + s.Decisions[i].Reason)
		case model.FieldVerification:
			texts[i] = model.Check{Text: s.Verification[i].Text, Command: s.Verification[i].Command}.String()
		}
	}
	return texts
}

// in gives the passages of the fields.
func (s *subject) in(fields ...model.Field) (passages []passage) {
	for _, f := range fields {
		passages = append(passages, s.byField[f]...)
	}
	return passages
}

// judged gives the passages whose wording can be judged: those in English that are filled in.
func (s *subject) judged(fields ...model.Field) []passage {
	return slices.DeleteFunc(s.in(fields...), func(p passage) bool {
		return !s.english || len(p.sentences) == 0 || p.unfilled || p.whole().foreign()
	})
}

// says reports whether any of the fields holds one of the phrases.
func (s *subject) says(ps phrases, fields ...model.Field) bool {
	return slices.ContainsFunc(s.in(fields...), func(p passage) bool { return ps.inAny(p.sentences) })
}

func (p passage) whole() sentence {
	if len(p.sentences) == 1 {
		return p.sentences[0]
	}
	return merged(p.sentences)
}

func (s *subject) applies(spec *Spec) bool {
	return !spec.Off(s.env.Disable) && (!s.empty || spec.Severity == Error && spec.ID != missingField)
}

func (s *subject) run(spec *Spec) Findings {
	s.rule, s.found = spec, nil
	spec.check(s)
	return folded(s.found)
}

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

// strict reports whether the author chose a kind that is a contract.
func (s *subject) strict() bool { return !s.KindGuessed && s.Kind != model.Continuation }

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
