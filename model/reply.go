package model

import (
	"encoding/json"
	"slices"
	"strings"

	"baton/model/plain"
)

// ReadBack is a receiver's restatement of one revision of a packet.
type ReadBack struct {
	Revision   int    `json:"revision,omitempty"`
	Goal       string `json:"goal,omitempty"`
	NextAction string `json:"next_action,omitempty"`
	// Artifacts are written name@version.
	Artifacts        []string `json:"artifacts,omitempty"`
	Risks            []string `json:"risks,omitempty"`
	AllowedTools     []string `json:"allowed_tools,omitempty"`
	ApprovalRequired bool     `json:"approval_required,omitempty"`
}

// Point is one of the five things that a read-back restates.
type Point string

// The points of a read-back.
const (
	PointGoal       Point = "goal"
	PointNextAction Point = "next_action"
	PointArtifacts  Point = "artifacts"
	PointRisks      Point = "risks"
	PointAuthority  Point = "authority"
)

// Points lists the points in the order of their verdicts.
func Points() []Point {
	return []Point{PointGoal, PointNextAction, PointArtifacts, PointRisks, PointAuthority}
}

// Verdict is how one point of a read-back compares with the packet.
type Verdict string

// The verdicts on a point.
const (
	Match     Verdict = "match"
	Unsure    Verdict = "unsure"
	Mismatch  Verdict = "mismatch"
	NotStated Verdict = "not_stated"
)

// PointVerdict is the verdict on one point, and why.
type PointVerdict struct {
	Point   Point   `json:"point"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
}

// Verdicts holds the five verdicts on one read-back.
type Verdicts []PointVerdict

// Overall is the worst verdict. Points that are not stated count for nothing.
func (vs Verdicts) Overall() Verdict {
	for _, verdict := range []Verdict{Mismatch, Unsure} {
		if len(vs.With(verdict)) > 0 {
			return verdict
		}
	}
	return Match
}

// With keeps the points that got the verdict.
func (vs Verdicts) With(verdict Verdict) Verdicts {
	return slices.DeleteFunc(slices.Clone(vs), func(v PointVerdict) bool { return v.Verdict != verdict })
}

// Explain joins the reasons of the points that got the verdict.
func (vs Verdicts) Explain(verdict Verdict) string {
	var reasons []string
	for _, v := range vs.With(verdict) {
		reasons = append(reasons, plain.Words(v.Point)+": "+strings.TrimSuffix(v.Reason, "."))
	}
	return strings.Join(reasons, "; ")
}

// RepairRequest asks the giver to mend a packet.
type RepairRequest struct {
	Why    string  `json:"why"`
	Fields []Field `json:"fields,omitempty"`
}

// Outcome is how the receiver says that the work ended.
type Outcome string

// The outcomes of submitted work.
const (
	Success Outcome = "success"
	Partial Outcome = "partial"
	Failure Outcome = "failure"
)

// Outcomes lists every outcome.
func Outcomes() []Outcome { return []Outcome{Success, Partial, Failure} }

// Result is what a receiver submits. All of it is claimed, not observed.
type Result struct {
	Status  Outcome         `json:"status"`
	Summary string          `json:"summary,omitempty"`
	Output  json.RawMessage `json:"output,omitempty"`
	Checks  []Check         `json:"checks,omitempty"`
}
