package model

import (
	"fmt"
	"time"

	"baton/model/plain"
)

// The types of the events that open and close gates.
const (
	EventScopeChecked   EventType = "scope_checked"
	EventCommandRan     EventType = "command_ran"
	EventTicked         EventType = "ticked"
	EventUnticked       EventType = "unticked"
	EventGateOverridden EventType = "gate_overridden"
)

func init() {
	register[ScopeChecked](EventScopeChecked)
	register[CommandRan](EventCommandRan)
	register[Ticked](EventTicked, EventUnticked)
	register[GateOverridden](EventGateOverridden)
}

// TextKey stands for a command or a criterion in an event's facts, which hold no text.
func TextKey(parts ...string) string { return Fingerprint(parts...)[:32] }

// ScopeFinding is what a look at the checkout found.
type ScopeFinding struct {
	At      time.Time `json:"at"`
	Key     string    `json:"key"`
	Changed int       `json:"changed"`
	Outside int       `json:"outside"`
	Sample  string    `json:"sample,omitempty"`
	// Overridden is set once a supervisor has allowed exactly these files.
	Overridden bool `json:"overridden,omitempty"`
}

// ScopeChecked records the changed files that lie outside the scope.
type ScopeChecked struct {
	// Key identifies the set of files outside.
	Key     string   `json:"key"`
	Changed int      `json:"changed"`
	Outside int      `json:"outside"`
	Files   []string `json:"files,omitempty" baton:"text"`
}

// Type implements Change.
func (ScopeChecked) Type() EventType { return EventScopeChecked }

// Describe implements Change.
func (c ScopeChecked) Describe() string {
	if c.Outside == 0 {
		return "found " + plain.Count(c.Changed, "file") + " changed, none outside scope"
	}
	return joined("found "+plain.Count(c.Outside, "file")+" changed outside scope", ": ", Sample(c.Files))
}

func (c ScopeChecked) applyTo(h *Handoff, e Event) {
	found := ScopeFinding{At: e.At, Key: c.Key, Changed: c.Changed, Outside: c.Outside, Sample: Sample(c.Files)}
	if last := h.Work.Scope; last != nil && last.Key == c.Key {
		found.At, found.Overridden = last.At, last.Overridden
	}
	h.Work.Scope = &found
}

// CommandRan records a check that Baton ran itself.
type CommandRan struct {
	// Key is the TextKey of Command.
	Key      string        `json:"key"`
	Exit     int           `json:"exit"`
	TimedOut bool          `json:"timed_out,omitempty"`
	Duration time.Duration `json:"duration_ns"`
	// Tree is the content of the checkout that the run speaks for.
	Tree    TreeState `json:"tree"`
	Command string    `json:"command" baton:"text"`
	Output  string    `json:"output,omitempty" baton:"text"`
}

// Type implements Change.
func (CommandRan) Type() EventType { return EventCommandRan }

// Passed reports whether the command ended in time with status 0.
func (c CommandRan) Passed() bool { return c.Exit == 0 && !c.TimedOut }

// Ending says how the command ended.
func (c CommandRan) Ending() string {
	precision := time.Millisecond
	if c.Duration >= time.Second {
		precision = 100 * time.Millisecond
	}
	if c.TimedOut {
		return fmt.Sprintf("timed out after %s", c.Duration.Round(precision))
	}
	return fmt.Sprintf("exit %d in %s", c.Exit, c.Duration.Round(precision))
}

// Describe implements Change.
func (c CommandRan) Describe() string {
	verdict := Failed
	if c.Passed() {
		verdict = Passed
	}
	return joined(fmt.Sprintf("ran a check, which %s (%s)", verdict, c.Ending()), ": ", c.Command)
}

func (c CommandRan) applyTo(h *Handoff, e Event) {
	if revision := h.Binding().Number; h.Work.FailingIn != revision {
		h.Work.Failing, h.Work.FailingIn = nil, revision
	}
	h.Work.stopFailing(c.Key)
	if !c.Passed() {
		h.Work.Failing, h.Work.FailedSince = append(h.Work.Failing, c.Key), e.At
	}
}

func (w *Work) stopFailing(key string) {
	w.Failing = without(w.Failing, func(failing string) bool { return failing == key })
}

// Ticked records that a reviewer confirmed criteria and checks that have no command, or took that back.
type Ticked struct {
	Keys  []string `json:"keys"`
	Undo  bool     `json:"undo,omitempty"`
	Texts []string `json:"texts" baton:"text"`
}

// Type implements Change.
func (c Ticked) Type() EventType {
	if c.Undo {
		return EventUnticked
	}
	return EventTicked
}

// Describe implements Change.
func (c Ticked) Describe() string {
	verb := "confirmed "
	if c.Undo {
		verb = "no longer confirms "
	}
	return joined(verb+plain.Count(len(c.Keys), "point"), ": ", Sample(c.Texts))
}

// GateOverridden records that a supervisor let one gate through as it then stood.
type GateOverridden struct {
	Gate string `json:"gate"`
	Key  string `json:"key"`
	// Basis identifies what the supervisor saw. The override lapses when that changes.
	Basis string `json:"basis"`
	// WithDone marks a gate that was closed when done was overridden. That override holds the reason.
	WithDone bool   `json:"with_done,omitempty"`
	Why      string `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (GateOverridden) Type() EventType { return EventGateOverridden }

// Describe implements Change.
func (c GateOverridden) Describe() string { return joined("overrode the gate "+c.Gate, ": ", c.Why) }

func (c GateOverridden) searchText() string { return c.Why }

func (c GateOverridden) applyTo(h *Handoff, e Event) {
	if !c.WithDone {
		h.Overrides = append(h.Overrides, Override{Stamp: e.Stamp, Action: ActionDone, Why: joined("gate "+c.Gate, ": ", c.Why)})
	}
	h.Work.stopFailing(c.Key)
	if s := h.Work.Scope; s != nil && s.Key == c.Key {
		s.Overridden = true
	}
}

// Tick records a reviewer's confirmation of submitted work.
func (c *Chain) Tick(h *Handoff, tick Ticked) error {
	switch err := h.Allows(ActionDone, c.By); {
	case CodeOf(err) == CodeTransition:
		return Errorf(CodeTransition, "cannot tick: %s is %s, and only submitted work is reviewed", h.ID, h.State.Phrase())
	case err != nil || h.NeedsOverride(ActionDone, c.By):
		return Errorf(CodeForbidden, "cannot tick on %s as %s: only %s or a supervisor who did not do the work may", h.ID, c.By.Name, h.reviewerPhrase())
	case len(tick.Keys) > 0:
		c.Record(h, tick)
	}
	return nil
}

// OverrideGate lets one gate of accepted work through.
func (c *Chain) OverrideGate(h *Handoff, override GateOverridden) error {
	switch {
	case !h.State.Open() || h.Acceptance == nil:
		return Errorf(CodeTransition, "cannot override a gate: %s is %s; %s", h.ID, h.State.Phrase(), h.wayOut())
	case !c.By.Supervisor:
		return Errorf(CodeForbidden, "cannot override a gate of %s as %s: only a supervisor may", h.ID, c.By.Name)
	}
	err := needReason(ActionOverride, override.Why)
	if err == nil {
		c.Record(h, override)
	}
	return err
}
