package audit

import (
	"cmp"
	"fmt"
	"slices"

	"baton/model/plain"
	"baton/model/trace"
)

// Verdict is how an answer stands.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Concern Verdict = "concern"
	Unknown Verdict = "unknown"
)

// Verdicts lists every verdict, gravest first.
func Verdicts() []Verdict { return []Verdict{Concern, Unknown, OK} }

// Sign is the verdict in one character.
func (v Verdict) Sign() string {
	switch v {
	case OK:
		return "✓"
	case Concern:
		return "✗"
	}
	return "?"
}

// Finding is one thing that the record shows, with the steps or events that show it.
type Finding struct {
	Verdict Verdict        `json:"verdict"`
	Text    string         `json:"text"`
	Steps   []trace.StepID `json:"steps,omitempty"`
	Events  []int64        `json:"events,omitempty"`
	// RunWide marks what would hold for nearly any boundary of such a log, and is said once for the run.
	RunWide bool `json:"run_wide,omitempty"`
	// CorrectedBy names the reviewer whose own finding this is.
	CorrectedBy string `json:"corrected_by,omitempty"`
}

// Answer is the leading finding on one question, and any others.
type Answer struct {
	Question Question `json:"question"`
	Finding
	More []Finding `json:"more,omitempty"`
}

// Findings lists them all, gravest first.
func (a Answer) Findings() []Finding { return append([]Finding{a.Finding}, a.More...) }

// Answers holds one answer per question, in order.
type Answers []Answer

// Count says how many answers have the verdict.
func (as Answers) Count(verdict Verdict) int {
	count := 0
	for _, a := range as {
		if a.Verdict == verdict {
			count++
		}
	}
	return count
}

// Limits on how much one answer says, so that a huge run stays readable.
const (
	mostFindings = 8
	mostCited    = 6
	mostListed   = 4
	longestQuote = 110
)

// answer puts the gravest finding first, and run-wide ones last.
func answer(q Question, findings []Finding) Answer {
	rank := func(f Finding) int {
		if f.RunWide {
			return len(Verdicts())
		}
		return slices.Index(Verdicts(), f.Verdict)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(rank(a), rank(b)) })
	if rest := len(findings) - mostFindings; rest > 1 {
		findings = append(findings[:mostFindings], found(findings[mostFindings].Verdict, "And %s.", plain.Count(rest, "further finding")))
	}
	return Answer{Question: q, Finding: findings[0], More: findings[1:]}
}

func found(verdict Verdict, format string, args ...any) Finding {
	return Finding{Verdict: verdict, Text: fmt.Sprintf(format, args...)}
}

func runWide(text string) Finding { return Finding{Verdict: Unknown, Text: text, RunWide: true} }

// at cites steps, the most telling first.
func (f Finding) at(steps ...trace.StepID) Finding {
	f.Steps = cite(f.Steps, steps)
	return f
}

func cite[T trace.StepID | int64](cited, more []T) []T {
	cited = slices.Clip(cited)
	for _, n := range more {
		if n != 0 && len(cited) < mostCited && !slices.Contains(cited, n) {
			cited = append(cited, n)
		}
	}
	return cited
}
