package lint

import (
	"slices"
	"strings"
	"sync"

	"baton/model"
	"baton/model/packetfile"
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

// strict reports whether the author chose a kind that is a contract.
func (s *subject) strict() bool { return !s.KindGuessed && s.Kind != model.Continuation }
