// Package lint says what is weak in a packet and how to mend it.
package lint

import (
	"cmp"
	"slices"
	"time"

	"baton/model"
	"baton/model/packetfile"
)

// Env is what a packet is checked against. Every part may be left out.
type Env struct {
	Now time.Time
	// Files holds the repository's paths. It is nil outside one.
	Files  []string
	Ledger Ledger
	// Disable holds the ids of rules that are switched off.
	Disable []string
}

// Check lists a packet's weaknesses, most important first.
func Check(d packetfile.Document, env Env) Findings {
	return check(d, env, func(*Spec) bool { return true })
}

// Errors is Check(d, env).Errors(), without the cost of the rules that only advise.
func Errors(d packetfile.Document, env Env) Findings {
	return check(d, env, func(spec *Spec) bool { return spec.Severity == Error || spec.findsUnusable }).Errors()
}

// Secrets is Check for a handoff that is past, in which only a secret still does harm.
func Secrets(d packetfile.Document, env Env) Findings {
	return check(d, env, func(spec *Spec) bool { return spec.ID == secretRule })
}

// NeedsFiles reports whether Env.Files, which is costly in a large repository,
// can change a packet's findings. It never changes its errors.
func NeedsFiles(p model.Packet) bool { return len(p.Scope)+len(p.Artifacts) > 0 }

func check(d packetfile.Document, env Env, wanted func(*Spec) bool) Findings {
	s := newSubject(d, env)
	var ranked []rankedFinding
	for _, spec := range catalog() {
		if wanted(spec) && s.applies(spec) {
			found := s.run(spec)
			for i, finding := range found {
				ranked = append(ranked, rankedFinding{finding, i > 0 && found[i-1].Field == finding.Field})
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedFinding) int { return cmp.Compare(a.rank(), b.rank()) })
	findings := make(Findings, len(ranked))
	for i, r := range ranked {
		findings[i] = r.Finding
	}
	return findings
}

type rankedFinding struct {
	Finding
	repeat bool
}

// rank orders by severity, and lets every rule speak on a field before any repeats
// itself, so that the first few findings are not one weakness three times over.
// Ties keep the catalog's order.
func (r rankedFinding) rank() int {
	rank := 2 * slices.Index(Severities(), r.Severity)
	if r.repeat && r.Severity != Error {
		rank++
	}
	return rank
}
