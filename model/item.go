package model

import "strings"

// The String methods in this file give each list item's one-line form for display.

// StepStatus says how far a step has come.
type StepStatus string

// The statuses of a step, furthest first.
const (
	StepVerified   StepStatus = "verified"
	StepDone       StepStatus = "done"
	StepInProgress StepStatus = "in_progress"
	StepUntouched  StepStatus = "untouched"
)

// StepStatuses lists every valid step status.
func StepStatuses() []StepStatus {
	return []StepStatus{StepVerified, StepDone, StepInProgress, StepUntouched}
}

// Step is one piece of the work and how far it has come.
type Step struct {
	Text   string     `json:"text"`
	Status StepStatus `json:"status,omitempty"`
}

func (s Step) String() string { return tagged(string(s.Status), s.Text) }

// Artifact is a thing handed over, usually a file, at a version.
type Artifact struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Note    string `json:"note,omitempty"`
}

func (a Artifact) String() string { return joined(joined(a.Name, "@", a.Version), " — ", a.Note) }

// Input is something the receiver should read.
type Input struct {
	Text          string `json:"text"`
	Authoritative bool   `json:"authoritative,omitempty"`
}

func (i Input) String() string {
	if i.Authoritative {
		return tagged("authoritative", i.Text)
	}
	return i.Text
}

// Fact is a claim, with the evidence for it where there is some.
type Fact struct {
	Text     string `json:"text"`
	Evidence string `json:"evidence,omitempty"`
}

func (f Fact) String() string { return joined(f.Text, " — evidence: ", f.Evidence) }

// RiskKind sorts a risk. The zero value is a plain risk.
type RiskKind string

// The kinds of risk.
const (
	PlainRisk   RiskKind = "risk"
	Blocker     RiskKind = "blocker"
	MissingData RiskKind = "missing_data"
)

// RiskKinds lists every kind of risk.
func RiskKinds() []RiskKind { return []RiskKind{PlainRisk, Blocker, MissingData} }

// Risk is something unresolved that could spoil the work.
type Risk struct {
	Text string   `json:"text"`
	Kind RiskKind `json:"kind,omitempty"`
}

func (r Risk) String() string { return tagged(string(r.Kind), r.Text) }

// Decision is a settled choice. Decisions on one topic must agree.
type Decision struct {
	Choice string `json:"choice"`
	Reason string `json:"reason,omitempty"`
	Topic  string `json:"topic,omitempty"`
}

func (d Decision) String() string {
	text := because(d.Choice, d.Reason)
	if d.Topic != "" {
		return text + " (topic: " + d.Topic + ")"
	}
	return text
}

// Approach is a way that was tried and dropped, or left untried.
type Approach struct {
	Text   string `json:"text"`
	Reason string `json:"reason,omitempty"`
}

func (a Approach) String() string { return because(a.Text, a.Reason) }

// CheckStatus is how a check or a gate stands.
type CheckStatus string

// The statuses of a check.
const (
	Passed CheckStatus = "passed"
	Failed CheckStatus = "failed"
	NotRun CheckStatus = "not_run"
)

// CheckStatuses lists what can be said of a check.
func CheckStatuses() []CheckStatus { return []CheckStatus{Passed, Failed, NotRun} }

// Check is one way to verify the work. Its Status is only what its author claims.
type Check struct {
	Text    string      `json:"text,omitempty"`
	Command string      `json:"command,omitempty"`
	Status  CheckStatus `json:"status,omitempty"`
}

func (c Check) String() string {
	text := c.Text
	if c.Command != "" && !strings.Contains(text, "`"+c.Command+"`") {
		text = joined(strings.TrimPrefix(text, c.Command), ": ", "`"+c.Command+"`")
	}
	return tagged(string(c.Status), text)
}

// Note is a section that fits no field, kept under its own heading.
type Note struct {
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text,omitempty"`
}

func (n Note) String() string { return joined(n.Heading, "\n", n.Text) }
