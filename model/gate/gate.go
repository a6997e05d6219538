// Package gate compares work with its contract. It judges what the desk has
// observed, and keeps that apart from what an agent claimed.
package gate

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// Kind is the part of the contract that a gate guards.
type Kind string

// The kinds of gate, in the order shown.
const (
	Scope         Kind = "scope"
	Verification  Kind = "verification"
	Postcondition Kind = "postcondition"
	Result        Kind = "result"
	DoneCriteria  Kind = "done_criteria"
)

// NotApplicable is the status of a gate that has nothing to judge, and so does not block.
const NotApplicable model.CheckStatus = "not_applicable"

// Gate is one condition on finishing the work.
type Gate struct {
	// ID names the gate within its handoff: scope, verification-1, postcondition, result, done-1.
	ID     string            `json:"id"`
	Kind   Kind              `json:"gate"`
	Status model.CheckStatus `json:"status"`
	Detail string            `json:"detail"`
	// Text is the packet's wording.
	Text    string `json:"text,omitempty"`
	Command string `json:"command,omitempty"`
	Trusted bool   `json:"trusted,omitempty"`
	// Manual marks a gate that a reviewer confirms, because no command can.
	Manual bool `json:"manual,omitempty"`
	// Claimed is what an agent said of it. It never changes Status.
	Claimed model.CheckStatus `json:"claimed,omitempty"`
	// Run is the command's latest run; Stale says that the tree has changed since.
	Run      *model.Run    `json:"run,omitempty"`
	Stale    bool          `json:"stale,omitempty"`
	Ticked   *model.Stamp  `json:"ticked,omitempty"`
	Override *model.Waiver `json:"override,omitempty"`

	// key finds the gate's runs, ticks and overrides; basis is what an override would be given for.
	key, basis string
}

// Open reports whether the gate lets the work through.
func (g Gate) Open() bool {
	return g.Status == model.Passed || g.Status == NotApplicable || g.Override != nil
}

// Label is the gate's command or wording, if it has either.
func (g Gate) Label() string {
	if g.Command != "" {
		return g.Command
	}
	return g.Text
}

// Word is the gate's standing for display, which says more than its status.
func (g Gate) Word() string {
	switch {
	case g.Override != nil:
		return "overridden"
	case g.Status != model.NotRun:
	case g.Stale:
		return "stale"
	case g.Claimed == model.Passed:
		return "claimed"
	}
	return plain.Words(g.Status)
}

// Overriding is the event by which a supervisor lets the gate through as it now stands.
func (g Gate) Overriding(why string) model.GateOverridden {
	return model.GateOverridden{Gate: g.ID, Key: g.key, Basis: g.basis, Why: why}
}

// Gates is a list of gates.
type Gates []Gate

// Where keeps the gates that pass a test.
func (gs Gates) Where(keep func(Gate) bool) Gates {
	return slices.DeleteFunc(slices.Clone(gs), func(g Gate) bool { return !keep(g) })
}

// Find gives the gate with an id.
func (gs Gates) Find(id string) (Gate, error) {
	ids := make([]string, len(gs))
	for i, g := range gs {
		if ids[i] = g.ID; g.ID == id {
			return g, nil
		}
	}
	return Gate{}, model.Errorf(model.CodeNotFound, "there is no gate %q; use one of %s", id, model.List(ids))
}

// Failed keeps the gates that failed and are not overridden.
func (gs Gates) Failed() Gates {
	return gs.Where(func(g Gate) bool { return g.Status == model.Failed && !g.Open() })
}

// Commands lists the gates' commands, each once.
func (gs Gates) Commands() []string {
	var commands []string
	for _, g := range gs {
		if g.Command != "" && !slices.Contains(commands, g.Command) {
			commands = append(commands, g.Command)
		}
	}
	return commands
}

// Ticking is the event that confirms the gates, or takes that back. It leaves out those that already stand so.
func (gs Gates) Ticking(undo bool) model.Ticked {
	tick := model.Ticked{Undo: undo}
	for _, g := range gs {
		if g.Manual && (g.Ticked != nil) == undo && !slices.Contains(tick.Keys, g.key) {
			tick.Keys, tick.Texts = append(tick.Keys, g.key), append(tick.Texts, g.Text)
		}
	}
	return tick
}

// Explain says on one line how each gate stands.
func (gs Gates) Explain() string {
	const longestLabel = 60
	parts := make([]string, len(gs))
	for i, g := range gs {
		name := g.ID
		if label := g.Label(); label != "" {
			name += " (" + plain.Clip(label, longestLabel) + ")"
		}
		parts[i] = name + ": " + g.Detail
	}
	return strings.Join(parts, "; ")
}
