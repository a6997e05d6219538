package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile"
)

// Evidence is all that the gates are judged on.
type Evidence struct {
	Handoff model.Handoff
	// Packet is the revision that binds the work.
	Packet model.Packet
	Log    model.WorkLog
	Trusts model.Trusts
	// Neighbours are other handoffs whose scope may explain a change.
	Neighbours []Neighbour
	Checkout
}

// Checkout is what was seen in the receiver's worktree just now.
type Checkout struct {
	// Changes and State are nil if they were not looked at.
	Changes *model.TreeChanges
	State   *model.TreeState
	// Unreachable says why the worktree could not be read.
	Unreachable string
}

// Judge works out every gate.
func Judge(e Evidence) Report {
	r := Report{OutsideScope: []string{}, Files: []File{}, Breaches: e.Log.Breaches, TickEach: e.Packet.Kind == model.Governed}
	r.finished, r.purged = e.Handoff.State == model.StateDone, e.Handoff.Purged
	r.Gates = Gates{e.scopeGate(&r)}
	for i, check := range e.Packet.Verification {
		r.Gates = append(r.Gates, e.checkGate(Verification, fmt.Sprint("verification-", i+1), check))
	}
	if text := e.Packet.Postcondition; strings.TrimSpace(text) != "" {
		r.Gates = append(r.Gates, e.checkGate(Postcondition, string(Postcondition), asCheck(text)))
	}
	r.Gates = append(r.Gates, e.resultGate())
	for i, criterion := range e.Packet.DoneCriteria {
		r.Gates = append(r.Gates, e.checkGate(DoneCriteria, fmt.Sprint("done-", i+1), model.Check{Text: criterion}))
	}
	for i, g := range r.Gates {
		if waiver, found := e.Log.Waivers[g.key]; found && !g.Open() && (waiver.Basis == g.basis || r.finished && !g.Manual || waiver.WithDone) {
			if waiver.WithDone {
				waiver.Why = e.Handoff.Ending.Why
			}
			r.Gates[i].Override = &waiver
			r.Gates[i].Detail += fmt.Sprintf("; overridden by %s: %s", waiver.By, waiver.Why)
		}
	}
	r.OK = !r.purged && !slices.ContainsFunc(r.Gates, func(g Gate) bool {
		return !g.Open() && (g.Status == model.Failed || !g.Manual && g.Kind != Result)
	})
	return r
}

// Commands lists what running a packet's checks would run.
func Commands(p model.Packet) []string {
	var gates Gates
	for _, check := range slices.Concat(p.Verification, []model.Check{asCheck(p.Postcondition)}) {
		gates = append(gates, Gate{Command: strings.TrimSpace(check.Command)})
	}
	return gates.Commands()
}

// asCheck finds a postcondition's command by the rule that finds a verification's.
func asCheck(text string) model.Check {
	var p model.Packet
	if err := packetfile.SetItems(&p, model.FieldVerification, []string{text}); err != nil || len(p.Verification) != 1 {
		return model.Check{Text: text}
	}
	return model.Check{Text: text, Command: p.Verification[0].Command}
}

func (e Evidence) checkGate(kind Kind, id string, check model.Check) Gate {
	g := Gate{ID: id, Kind: kind, Status: model.NotRun, Text: check.Text, Command: strings.TrimSpace(check.Command)}
	if g.Command == "" {
		e.judgeManual(&g)
	} else {
		e.judgeCommand(&g)
	}
	var claimant string
	if g.Claimed, claimant = e.claim(check); g.Claimed != "" && g.Claimed != g.Status {
		g.Detail += fmt.Sprintf("; %s claimed that it %s", claimant, g.Claimed)
	}
	return g
}

func (e Evidence) judgeManual(g *Gate) {
	g.Manual, g.key, g.basis = true, model.TextKey(string(g.Kind), g.Text), e.submissionKey()
	switch tick, ticked := e.Log.Ticks[g.key]; {
	case ticked && (e.Handoff.Stage() == model.StateSubmitted || !e.Handoff.State.Open()):
		g.Status, g.Ticked, g.Detail = model.Passed, &tick, "confirmed by "+tick.By.String()
	case e.Packet.Kind == model.Governed && e.Handoff.State.Open():
		g.Detail = "not ticked"
	case e.Handoff.State.Open():
		g.Detail = "done confirms it"
	default:
		g.Detail = "never confirmed"
	}
}

func (e Evidence) judgeCommand(g *Gate) {
	g.key, g.Trusted, g.Detail = model.TextKey(g.Command), e.Trusts.Has(g.Command), "Baton has not run it"
	run, ran := e.Log.Runs[g.key]
	if !ran {
		g.basis = e.submissionKey()
		return
	}
	g.Run, g.Detail = &run, run.Ending()
	g.Stale = e.State == nil || e.State.Digest != run.Tree.Digest
	if e.Handoff.State == model.StateDone {
		// Finished work keeps the verdict that it ended with. A pass needed an override only if it was stale.
		g.Stale = run.Passed() && e.Log.Waivers[g.key].At.After(run.At)
	}
	switch {
	case !run.Passed():
		g.Status = model.Failed
	case !g.Stale:
		g.Status = model.Passed
	}
	g.basis = model.TextKey(run.At.String(), cmp.Or(e.State, &model.TreeState{}).Digest)
	if g.Stale {
		g.Detail += ", but stale: " + cmp.Or(e.Unreachable, "the tree has changed since")
	}
}

// claim is what the holder's result, or else the packet, says of a check.
func (e Evidence) claim(check model.Check) (model.CheckStatus, string) {
	if s := e.submission(); s != nil {
		for _, said := range s.Result.Checks {
			if said.Status != model.NotRun && sameCheck(said, check) {
				return said.Status, s.By.Name
			}
		}
	}
	if check.Status == model.NotRun {
		return "", ""
	}
	return check.Status, "the packet"
}

func sameCheck(a, b model.Check) bool {
	for _, name := range []string{a.Command, a.Text} {
		if name = strings.Trim(name, "` "); name != "" && (name == b.Command || strings.EqualFold(name, b.Text)) {
			return true
		}
	}
	return false
}

// submission is the result under review. One that was sent back no longer counts.
func (e Evidence) submission() *model.Submission {
	if e.Handoff.State.Open() && e.Handoff.Stage() != model.StateSubmitted {
		return nil
	}
	return e.Handoff.Work.Submission
}

func (e Evidence) submissionKey() string {
	if s := e.submission(); s != nil {
		return model.TextKey(s.At.String())
	}
	return ""
}

func (e Evidence) resultGate() Gate {
	g := Gate{ID: string(Result), Kind: Result, Status: model.NotRun, Detail: "none submitted", key: string(Result), basis: e.submissionKey()}
	s := e.submission()
	if s == nil {
		return g
	}
	g.Status, g.Text, g.Detail = model.Failed, s.Result.Summary, fmt.Sprintf("%s claims %s", s.By, s.Result.Status)
	if s.Result.Status == model.Success {
		g.Status = model.Passed
	}
	if len(e.Packet.ExpectedOutputSchema) > 0 && len(s.Result.Output) > 0 {
		g.Detail += "; the output fits the schema"
	}
	return g
}
