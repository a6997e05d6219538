// Package vanish finds what a rewritten handoff no longer says. An agent that
// overwrites its file drops risks and open work without a word, and the next
// reader cannot miss what they never saw.
package vanish

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

// Item is a risk, decision or open item of the earlier packet, with the field that held it.
type Item struct {
	Field model.Field `json:"field"`
	Text  string      `json:"text"`
}

// Noun says what the item is.
func (i Item) Noun() string {
	switch i.Field {
	case model.FieldRisks:
		return "risk"
	case model.FieldDecisions:
		return "decision"
	case model.FieldOpenQuestions:
		return "open question"
	}
	return "open item"
}

// Between lists the earlier packet's risks, decisions and open items that the
// later one neither repeats, in much the same words, nor reports on.
func Between(earlier, later model.Packet) []Item {
	said := statementsOf(later)
	return slices.DeleteFunc(watched(earlier), func(i Item) bool { return said.cover(i.Text) })
}

func watched(p model.Packet) []Item {
	var items []Item
	add := func(f model.Field, texts ...string) {
		for _, text := range texts {
			if text != "" {
				items = append(items, Item{f, text})
			}
		}
	}
	for _, risk := range p.Risks {
		add(model.FieldRisks, risk.Text)
	}
	for _, decision := range p.Decisions {
		add(model.FieldDecisions, decision.Choice)
	}
	add(model.FieldRequiredChange, p.RequiredChange...)
	if !slices.Contains(p.RequiredChange, p.NextAction) {
		add(model.FieldNextAction, p.NextAction)
	}
	for _, step := range p.Progress {
		if step.Status == model.StepInProgress || step.Status == model.StepUntouched {
			add(model.FieldProgress, step.Text)
		}
	}
	add(model.FieldOpenQuestions, p.OpenQuestions...)
	return items
}

// statements is what a packet says in the places where an item may have moved.
type statements struct {
	exact map[string]bool
	terms []terms.Terms
	// budget bounds the comparisons by wording, which cost the product of the two packets' lengths.
	budget int
}

func statementsOf(p model.Packet) *statements {
	const mostStatements, mostComparisons = 500, 50_000
	s := &statements{exact: map[string]bool{}, budget: mostComparisons}
	for _, item := range watched(p) {
		s.exact[fold(item.Text)] = true
	}
	for _, f := range []model.Field{
		model.FieldRisks, model.FieldDecisions, model.FieldRequiredChange, model.FieldNextAction, model.FieldProgress,
		model.FieldOpenQuestions, model.FieldDeadEnds, model.FieldConstraints,
	} {
		for _, line := range p.Lines(f) {
			if len(s.terms) < mostStatements {
				s.terms = append(s.terms, read(line))
			}
		}
	}
	return s
}

func (s *statements) cover(text string) bool {
	if s.exact[fold(text)] {
		return true
	}
	if s.budget -= len(s.terms); s.budget < 0 {
		return false
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	old := read(firstLine)
	subject := old.Subject()
	return len(subject) > 0 && slices.ContainsFunc(s.terms, func(now terms.Terms) bool {
		return 4*len(subject.In(now)) >= 3*len(subject) && len(old.Only(terms.Number).NotIn(now)) == 0
	})
}

func read(text string) terms.Terms {
	const longest = 400
	return terms.Read(plain.Clip(text, longest))
}

func fold(text string) string { return strings.TrimRight(strings.ToLower(plain.Line(text)), ".") }
