package recovery

import (
	"slices"
	"time"

	"baton/model"
	"baton/model/gate"
)

// Continuation is the packet that hands the task on. The contract and the rights
// stay as they were; the ledger, effects and memory reach its brief by themselves.
func (s State) Continuation(from, to string) model.Packet {
	p := s.Packet
	p.KindGuessed, p.Task, p.Context, p.From, p.To = false, s.Task, s.Context, from, to
	if p.Kind != model.Governed { // a dead run does not end the supervision of side effects
		p.Kind, p.Deadline = model.Continuation, time.Time{}
	}
	p.Decisions, p.DeadEnds, p.NotTried = nil, nil, nil
	p.CurrentState = "Resumed: " + s.standing()
	if s.Repository != nil {
		p.CurrentState += "\n\n" + s.movement()[0]
	}
	if s.Packet.CurrentState != "" {
		p.CurrentState += "\n\nWhen " + s.Handoff.String() + " was written: " + s.Packet.CurrentState
	}
	p.NextAction, p.RequiredChange, p.StopConditions, p.OpenQuestions = s.NextAction, s.unfinished(p.RequiredChange), s.stopConditions(), s.questions()
	if s.OpenQuestion != "" && !slices.Contains(p.OpenQuestions, s.OpenQuestion) {
		p.OpenQuestions = append([]string{s.OpenQuestion}, p.OpenQuestions...)
	}
	if len(s.Steps) > 0 {
		p.Progress = s.Steps
	}
	p.Verification, p.Risks, p.Artifacts = s.verification(), s.risks(), s.artifacts()
	return p
}

// verification gives each command the status that Baton observed, in place of an old claim.
func (s State) verification() []model.Check {
	checks := slices.Clone(s.Packet.Verification)
	for i, g := range s.Gates.Where(func(g gate.Gate) bool { return g.Kind == gate.Verification }) {
		if checks[i].Status = ""; g.Run != nil && !g.Stale {
			checks[i].Status = g.Status
		}
	}
	return checks
}

// risks adds what the receiver must read back: each effect in doubt, and any
// change outside scope, which their own baseline will take for granted.
func (s State) risks() []model.Risk {
	risks := s.openRisks()
	add := func(text string) {
		if risk := (model.Risk{Text: text}); !slices.Contains(risks, risk) {
			risks = append(risks, risk)
		}
	}
	for _, effect := range s.Effects.With(model.EffectInDoubt) {
		add(doubtRisk(effect))
	}
	for _, g := range s.Gates.Failed() {
		if g.Kind == gate.Scope {
			add(s.Handoff.String() + " left " + g.Detail)
		}
	}
	return risks
}

// artifacts drops the versions that were pinned from files, which the dead run may have changed.
func (s State) artifacts() []model.Artifact {
	artifacts := slices.Clone(s.Packet.Artifacts)
	for i, artifact := range artifacts {
		if slices.ContainsFunc(s.record.Pins(), func(pin model.Pin) bool { return pin.Name == artifact.Name && pin.Hash == artifact.Version }) {
			artifacts[i].Version = ""
		}
	}
	return artifacts
}
