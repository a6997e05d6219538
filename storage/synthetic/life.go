package synthetic

import (
	"cmp"
	"slices"
	"time"

	"baton/model"
	"baton/model/plain"
)

// life is one handoff being played.
type life struct {
	*history
	*task
	h                   *model.Handoff
	packet              model.Packet
	giver, receiver     model.Actor
	staysOpen, passesOn bool
}

var (
	agents     = []string{"planner", "executor", "reviewer", "tester", "researcher", "operator", "writer", "migrator", "triager", "night-shift"}
	supervisor = model.Actor{Name: Supervisor, Door: model.DoorTUI, Supervisor: true}
	weakFields = []model.Field{model.FieldScope, model.FieldVerification, model.FieldDoneCriteria, model.FieldRisks, model.FieldAssumptions}
)

// play takes the steps in order. One that stays open stops after any but the last.
func (l *life) play(id model.ID) error {
	l.giver = l.agent(cmp.Or(l.Task.Owner.Name, pick(l.dice, agents[:3])))
	l.receiver = l.agent(pick(l.dice, agents[1:]))
	l.packet = l.writePacket()
	steps := []func() error{func() error { return l.draft(id) }, l.offer, l.enterLedger}
	switch takesOver := len(l.Handoffs) > 0; {
	case !l.staysOpen && !takesOver && l.oneIn(40):
		steps = append(steps, l.withdraw)
	case l.staysOpen && l.oneIn(20):
		steps = append(append(steps, l.handover()...), l.escalate)
	default:
		steps = slices.Concat(steps, l.handover(), l.work())
		if l.staysOpen {
			steps = steps[:1+l.IntN(len(steps)-1)]
		}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (l *life) handover() (steps []func() error) {
	if l.oneIn(8) {
		steps = append(steps, l.askRepair, l.revise)
	}
	if l.oneIn(10) {
		steps = append(steps, func() error { return l.readBack(model.Mismatch) })
	}
	if l.packet.NeedsApproval() {
		steps = append(steps, l.approve)
	}
	verdict := model.Match
	if l.packet.Kind != model.Governed && l.oneIn(8) {
		verdict = model.Unsure
	}
	return append(steps, func() error { return l.readBack(verdict) })
}

func (l *life) work() (steps []func() error) {
	steps = slices.Repeat([]func() error{l.progress}, pick(l.dice, []int{0, 1, 1, 1, 1, 3}))
	if l.oneIn(16) {
		steps = append(steps, l.escalate, l.resolve)
	}
	if l.packet.Kind == model.Governed {
		steps = append(steps, l.effect)
	}
	if l.oneIn(60) {
		steps = append(steps, l.breach)
	}
	if l.oneIn(100) {
		steps = append(steps, l.disagree)
	}
	switch {
	case l.passesOn:
		return append(steps, l.progress)
	case l.oneIn(20):
		return append(steps, l.fail)
	case l.oneIn(10):
		steps = append(steps, l.submit, func() error { return l.check(1) }, l.sendBack)
	}
	return append(steps, l.submit, func() error { return l.check(0) }, l.done)
}

func (l *life) agent(name string) model.Actor {
	return model.Actor{Name: name, Door: pick(l.dice, []model.Door{model.DoorMCP, model.DoorMCP, model.DoorCLI})}
}

// after lets the actor take the next turn, usually within the given number of minutes.
func (l *life) after(minutes float64, actor model.Actor) *model.Chain {
	wait := time.Duration(min(l.ExpFloat64(), 4) * minutes * float64(time.Minute))
	l.By, l.At = actor, l.At.Add(min(wait, l.end.Sub(l.At)).Truncate(time.Second))
	return &l.Chain
}

func (l *life) draft(id model.ID) (err error) {
	l.h, err = l.after(0, l.giver).Draft(id, model.Version{Packet: l.packet})
	return err
}

func (l *life) terms() model.Terms {
	terms := model.Terms{Commit: l.hex(40)}
	for _, artifact := range l.packet.Artifacts {
		hash := l.hex(12)
		terms.Pins = append(terms.Pins, model.Pin{Name: artifact.Name, Version: hash, Hash: hash})
	}
	return terms
}

func (l *life) offer() error { return l.after(1, l.giver).Offer(l.h, l.terms()) }

func (l *life) withdraw() error { return l.after(20, l.giver).Withdraw(l.h, l.say(reasons)) }

func (l *life) askRepair() error {
	request := model.RepairRequest{Why: l.say(questions), Fields: []model.Field{pick(l.dice, weakFields)}}
	return l.after(4, l.receiver).AskRepair(l.h, request)
}

func (l *life) revise() error {
	l.packet.OpenQuestions = []string{l.say(questions)}
	if err := l.after(8, l.giver).Revise(l.h, l.h.Revision, model.Version{Packet: l.packet}); err != nil {
		return err
	}
	return l.Reoffer(l.h, l.terms())
}

func (l *life) approve() error { return l.after(10, supervisor).Approve(l.h, l.h.Revision, "", "") }

// readBack has one point get the verdict, and the others match.
func (l *life) readBack(verdict model.Verdict) error {
	p := l.packet
	said := model.ReadBack{
		Revision: l.h.Revision, Goal: "Make sure of this: " + p.Goal, NextAction: "First, " + p.FirstAction(),
		Risks: []string{p.Risks[0].Text}, AllowedTools: p.AllowedTools(), ApprovalRequired: p.NeedsApproval(),
		Artifacts: plain.Strings(l.h.Pins()),
	}
	var verdicts model.Verdicts
	for _, point := range model.Points() {
		verdicts = append(verdicts, model.PointVerdict{Point: point, Verdict: model.Match, Reason: "it restates the packet"})
	}
	if odd := &verdicts[l.IntN(len(verdicts))]; verdict != model.Match {
		odd.Verdict, odd.Reason = verdict, l.fill("it leaves out {thing} and {name}")
	}
	baseline := &model.Baseline{Worktree: "/srv/checkouts/" + l.receiver.Name, Host: "build-host", Commit: l.h.Offer.Commit, Branch: l.Task.Name}
	return l.after(5, l.receiver).ReadBack(l.h, said, verdicts, baseline)
}

func (l *life) progress() error {
	return l.after(12, l.receiver).Progress(l.h, nil, model.Step{Text: l.say(changes), Status: model.StepDone})
}

func (l *life) escalate() error { return l.after(10, l.receiver).Escalate(l.h, "", l.say(questions)) }

func (l *life) resolve() error {
	answer := l.say(choices)
	if err := l.after(25, supervisor).Resolve(l.h, answer, ""); err != nil {
		return err
	}
	_, err := l.enter(model.Entry{Kind: model.EntryDecision, Choice: answer, Reason: l.h.Escalation.Why})
	return err
}

func (l *life) effect() error {
	key := l.fill("deploy-{area}-{hex}")
	if err := l.after(6, l.receiver).BeginEffect(l.h, nil, model.EffectBegun{Key: key, What: l.say(changes)}); err != nil {
		return err
	}
	l.after(1, l.receiver).Record(l.h, model.EffectEnded{Key: key, Status: model.EffectDone})
	return nil
}

func (l *life) breach() error {
	l.after(5, l.receiver).Record(l.h, model.ToolBreached{Tool: "Edit", Field: model.FieldScope, What: l.fill("migrations/{n}_{thing}.sql")})
	return nil
}

func (l *life) fail() error {
	return l.after(30, l.receiver).Fail(l.h, pick(l.dice, weakFields), l.say(reasons))
}

func (l *life) submit() error {
	result := model.Result{Status: model.Success, Summary: l.say(states), Checks: []model.Check{{Command: l.command(), Status: model.Passed}}}
	if l.oneIn(12) {
		result.Status = model.Partial
	}
	if err := l.after(25, l.receiver).Submit(l.h, result); err != nil {
		return err
	}
	l.Record(l.h, model.ScopeChecked{Key: model.TextKey(), Changed: 1 + l.IntN(9)})
	return nil
}

func (l *life) check(exit int) error {
	if exit == 0 && l.packet.Kind == model.Continuation {
		return nil
	}
	l.after(3, supervisor).Record(l.h, model.CommandRan{
		Key: model.TextKey(l.command()), Exit: exit, Duration: time.Duration(1+l.IntN(90)) * time.Second,
		Tree: model.TreeState{Commit: l.h.Offer.Commit, Digest: l.hex(32)}, Command: l.command(), Output: l.fill("{n} tests ran in shop/{area}"),
	})
	return nil
}

func (l *life) sendBack() error {
	return l.after(6, supervisor).AskRepair(l.h, model.RepairRequest{Why: l.say(reasons)})
}

func (l *life) done() error { return l.after(10, supervisor).Done(l.h, model.GateReview{}, "", "") }
