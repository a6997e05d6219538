package synthetic

import (
	"time"

	"baton/model"
)

// writePacket gives about 2 KB that lint would let through.
func (l *life) writePacket() model.Packet {
	p := model.Packet{
		Title: l.say(titles), Kind: pick(l.dice, kinds), Task: l.Task.Name, Context: l.context, From: l.giver.Name, To: l.receiver.Name,
		WhyNow:         l.say(facts),
		CurrentState:   l.say(states) + " " + l.say(states),
		Progress:       []model.Step{{Text: l.say(changes), Status: model.StepVerified}, {Text: l.say(changes), Status: model.StepInProgress}},
		Artifacts:      []model.Artifact{{Name: l.fill("{file}")}},
		Facts:          []model.Fact{{Text: l.say(facts), Evidence: l.fill("{file}:{n}")}, {Text: l.say(facts), Evidence: l.fill("commit {hex}")}},
		Assumptions:    l.lines(facts, 2),
		Risks:          []model.Risk{{Text: l.say(risks)}},
		RequiredChange: l.lines(changes, 4),
		Verification:   []model.Check{{Command: l.command()}},
	}
	if l.agreed.Goal == "" {
		l.agreed = l.contract()
	}
	p.Goal, p.Scope, p.OutOfScope, p.DoneCriteria = l.agreed.Goal, l.agreed.Scope, l.agreed.OutOfScope, l.agreed.DoneCriteria
	p.Authority = l.agreed.Authority
	if !l.oneIn(3) {
		p.Decisions = []model.Decision{{Choice: l.say(choices), Reason: l.say(reasons)}}
	}
	if l.oneIn(3) {
		p.DeadEnds = []model.Approach{{Text: l.say(deadEnds), Reason: l.say(reasons)}}
	}
	if l.oneIn(8) {
		p.Constraints = []string{l.fill("{name} must answer within {n} ms")}
	}
	if p.Kind == model.Governed {
		l.govern(&p)
	}
	return p
}

var kinds = []model.Kind{
	model.Dispatch, model.Dispatch, model.Dispatch, model.Dispatch, model.Dispatch,
	model.Continuation, model.Continuation, model.Continuation, model.Continuation, model.Governed,
}

func (l *life) contract() model.Packet {
	return model.Packet{
		Goal:         l.say(goals),
		Scope:        []string{l.fill("{file}"), l.fill("{area}/{thing}/**")},
		OutOfScope:   []string{"migrations/**", "No new dependencies"},
		DoneCriteria: l.lines(criteria, 3),
		Authority:    &model.Authority{AllowedTools: []string{"Read", "Edit", "Bash(go test:*)"}, ApprovalRequired: l.oneIn(15)},
	}
}

func (l *life) govern(p *model.Packet) {
	p.Objective, p.Deadline = "operate", l.At.Add(time.Duration(4+l.IntN(44))*time.Hour)
	p.FailureExit = l.fill("Roll {area} back to release {n} and escalate to the supervisor on duty")
	p.Inputs = []model.Input{{Text: l.fill("docs/runbooks/{area}.md"), Authoritative: true}}
	p.Evidence = []string{l.fill("logs/{area}-{hex}.log")}
	p.Memory = &model.MemoryRights{MayWrite: true, MustCite: true}
}

func (l *life) command() string { return l.fill("go test ./{area}/{thing}/...") }
