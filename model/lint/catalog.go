package lint

import (
	"slices"
	"strings"
	"sync"

	"baton/model"
)

// Rule is the stable id of a lint rule.
type Rule string

const (
	secretRule   Rule = "secret"
	emptyPacket  Rule = "empty-packet"
	missingField Rule = "missing-field"
)

// Spec describes a rule.
type Spec struct {
	ID Rule `json:"rule"`
	// Severity is the usual one. A packet's kind can raise or lower it.
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
	Why      string   `json:"why"`
	// Bad and Good are packets in Markdown. The rule fires on the first only.
	Bad  string `json:"bad"`
	Good string `json:"good"`

	check func(*subject)
	// findsUnusable marks a rule whose finding can make a required field count as missing.
	findsUnusable bool
}

// Off reports whether a list of ids switches the rule off.
func (s *Spec) Off(disable []string) bool {
	return s.ID != emptyPacket && slices.Contains(disable, string(s.ID))
}

var catalog = sync.OnceValue(func() []*Spec {
	return slices.Concat(errorRules(), contractRules(), reasoningRules(), economyRules())
})

// Rules lists every rule, most important first.
func Rules() []*Spec { return slices.Clone(catalog()) }

// Explain finds a rule by its id.
func Explain(id string) (*Spec, error) {
	var near []Rule
	for _, spec := range catalog() {
		if string(spec.ID) == id {
			return spec, nil
		}
		if resembles(strings.ToLower(id), spec.ID) {
			near = append(near, spec.ID)
		}
	}
	if len(near) > 0 {
		return nil, model.Errorf(model.CodeUsage, "no lint rule is called %q; the nearest: %s", id, model.List(near))
	}
	return nil, model.Errorf(model.CodeUsage, "no lint rule is called %q; `baton lint --rules` lists them", id)
}

// resembles reports whether a mistyped id has a word of the rule's.
func resembles(typed string, id Rule) bool {
	const shortest = 4
	return slices.ContainsFunc(strings.Split(string(id), "-"), func(word string) bool {
		return len(word) >= shortest && strings.Contains(typed, word)
	})
}

// DisableProblems says which ids in a list of rules to switch off have no effect.
func DisableProblems(ids []string) (problems []string) {
	for _, id := range ids {
		if _, err := Explain(id); err != nil {
			problems = append(problems, err.Error())
		} else if Rule(id) == emptyPacket {
			problems = append(problems, id+" cannot be switched off")
		}
	}
	return problems
}
