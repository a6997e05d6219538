package widget

import (
	"baton/model"
	"baton/themes"
)

// Mark is a verdict in one cell. Its shape carries the meaning, and its colour repeats it.
type Mark string

// The marks.
const (
	Pass    Mark = "✓"
	Fail    Mark = "✗"
	Unsure  Mark = "?"
	Warning Mark = "!"
	Pending Mark = "○"
	Claim   Mark = "~" // an agent said so, and Baton did not see it
	Blank   Mark = "–" // nothing was stated, so there is nothing to judge
)

// VerdictMark is the mark of a read-back's verdict.
func VerdictMark(verdict model.Verdict) Mark {
	switch verdict {
	case model.Match:
		return Pass
	case model.Mismatch:
		return Fail
	case model.Unsure:
		return Unsure
	}
	return Blank
}

// StatusMark is the mark of a check or a gate.
func StatusMark(status model.CheckStatus) Mark {
	switch status {
	case model.Passed:
		return Pass
	case model.Failed:
		return Fail
	}
	return Pending
}

// ReasonMark tells what has gone wrong from what only awaits a decision.
func ReasonMark(reason model.Reason) Mark {
	switch reason {
	case model.ReasonApproval, model.ReasonReadBackUnsure, model.ReasonSilent, model.ReasonResult, model.ReasonPromotion:
		return Warning
	}
	return Fail
}

// Style is the style of the mark and of the words that go with it.
func (m Mark) Style(t *themes.Theme) themes.Style {
	switch m {
	case Pass:
		return t.Good
	case Fail:
		return t.Bad
	case Unsure, Warning:
		return t.Warn
	}
	return t.Muted
}

// Render draws the mark.
func (m Mark) Render(t *themes.Theme) string { return m.Style(t).Render(string(m)) }

// Say wraps anybody's text after the mark, in the mark's colour.
func (m Mark) Say(t *themes.Theme, text string, width int) []string {
	return Hang(m.Render(t)+" ", text, m.Style(t), width)
}

// StateStyle is the style of a handoff's state.
func StateStyle(t *themes.Theme, state model.State) themes.Style {
	switch state {
	case model.StateEscalated, model.StateFailed:
		return t.Bad
	case model.StateRepair, model.StateSubmitted:
		return t.Warn
	case model.StateAccepted, model.StateDone:
		return t.Good
	case model.StateOffered:
		return t.Code
	}
	return t.Muted
}
