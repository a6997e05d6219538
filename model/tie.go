package model

import "time"

// Agent is one running agent as its hooks know it. Subagents share their parent's session.
type Agent struct {
	Session string
	// Subagent is empty for the session's main agent.
	Subagent string
}

// Tie joins a running agent to the handoff that it read back.
type Tie struct {
	Agent
	Handoff ID
	Holder  Owner
	// ReadBack is the time of the read-back that the tie rests on.
	ReadBack time.Time
	Reminded bool
}

// TieFor gives the tie of whoever has read h back: one who waits for a
// supervisor or else the holder. It reports false if there is neither.
func (h Handoff) TieFor(agent Agent) (Tie, bool) {
	switch {
	case h.answerWaits():
		return Tie{Agent: agent, Handoff: h.ID, Holder: h.Answer.By.asOwner(), ReadBack: h.Answer.At}, true
	case h.Acceptance == nil || h.Stage() != StateAccepted:
		return Tie{}, false
	}
	tie := Tie{Agent: agent, Handoff: h.ID, Holder: h.Acceptance.Holder, ReadBack: h.Acceptance.At}
	if h.Answer != nil {
		tie.ReadBack = h.Answer.At
	}
	return tie, true
}

// Holds reports whether the tied agent holds h now, which it does until the
// handoff closes or its task passes to another name or run.
func (t Tie) Holds(h Handoff) bool {
	if !h.State.Open() || !h.HeldBy(t.Holder.Name) || h.Owner.Name != t.Holder.Name {
		return false
	}
	return h.Acceptance.Holder.Run == "" || h.Acceptance.Holder.Run == t.Holder.Run
}

// Waits reports whether the tied agent's read-back of h waits for a supervisor.
func (t Tie) Waits(h Handoff) bool { return h.answerWaits() && h.Answer.By.Name == t.Holder.Name }

// Actor is the tied agent, as the record names it.
func (t Tie) Actor() Actor { return Actor{Name: t.Holder.Name, Run: t.Holder.Run, Door: DoorHook} }
