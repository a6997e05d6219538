package model

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// walk takes random actions, allowed or not, on one task.
type walk struct {
	t      *testing.T
	random *rand.Rand
	chain  Chain
	events []Event
}

var walkers = []Actor{
	{Name: "planner"}, {Name: "executor", Run: "1"}, {Name: "executor", Run: "2"}, {Name: "reviewer"}, {Name: "sam", Supervisor: true},
}

func pick[T any](w *walk, from ...T) T { return from[w.random.IntN(len(from))] }

func (w *walk) version() Version {
	return Version{Packet: Packet{
		Task: "t", Context: "t", Kind: pick(w, Kinds()...), Goal: "goal", To: w.receiver(),
		Authority: &Authority{ApprovalRequired: w.random.IntN(4) == 0},
	}}
}

func (w *walk) receiver() string { return pick(w, "planner", "executor", "reviewer", "sam", Anyone) }

// act takes one action. Most fall on open handoffs, or the walk would spend itself on refusals.
func (w *walk) act() error {
	c := &w.chain
	c.Stamp = Stamp{By: pick(w, walkers...), At: c.At.Add(time.Minute)}
	open := c.others(nil, func(*Handoff) bool { return true })
	if len(open) == 0 || w.random.IntN(15) == 0 {
		_, err := c.Draft(ID(len(c.Handoffs)+1), w.version())
		return err
	}
	h := pick(w, pick(w, open, open, open, c.Handoffs)...)
	terms, override := Terms{To: pick(w, "", w.receiver()), Replace: pick(w, true, false)}, pick(w, "", "needs must")
	offer := func() error { return c.Offer(h, terms) }
	readBack := func() error {
		return c.ReadBack(h, ReadBack{}, Verdicts{{Point: PointGoal, Verdict: pick(w, Match, Match, Unsure, Mismatch)}}, nil)
	}
	return pick(w, offer, offer, offer, readBack, readBack, readBack, readBack,
		func() error { return w.revise(h) },
		func() error { return c.Approve(h, h.Revision, "", override) },
		func() error { return c.AskRepair(h, RepairRequest{Why: "unclear"}) },
		func() error { return c.Escalate(h, "", "stuck") },
		func() error { return c.Resolve(h, pick(w, "go on", "wait"), override) },
		func() error { return c.Reassign(h, terms, "", override) },
		func() error { return c.Assign(h, terms.To, "needs must", nil) },
		func() error { return c.Submit(h, Result{Status: Success}) },
		func() error { return c.Done(h, GateReview{}, "", override) },
		func() error {
			return pick(w, func() error { return c.Withdraw(h, "") }, func() error { return c.Fail(h, FieldGoal, "") })()
		},
	)()
}

// revise keeps the receiver, so that the offer which follows cannot be refused: desk makes the two one transaction.
func (w *walk) revise(h *Handoff) error {
	v := w.version()
	v.Packet.From, v.Packet.To = h.From, h.To
	if err := w.chain.Revise(h, h.Revision, v); err != nil || h.State == StateDraft {
		return err
	}
	return w.chain.Reoffer(h, Terms{})
}

func (w *walk) step() {
	before := w.chain.Task
	err := w.act()
	events := w.chain.TakeEvents()
	w.events = append(w.events, events...)
	if err != nil && len(events) > 0 {
		w.t.Fatalf("a refusal (%v) recorded %v", err, events)
	}
	owner := w.chain.Task.Owner
	if owner.Name == "" || owner.Name == Anyone {
		w.t.Fatalf("the task has no one owner: %q", owner)
	}
	if owner != before.Owner && before.Contract.Handoff != 0 && !slices.ContainsFunc(events, movesOwnership) {
		w.t.Fatalf("ownership moved from %s to %s by %v", before.Owner, owner, events)
	}
	if pending := w.chain.others(nil, isPendingOffer); len(pending) > 1 {
		w.t.Fatalf("%d offers are pending", len(pending))
	}
	for _, h := range w.chain.Handoffs {
		if h.Owner != owner || h.State.Open() == (h.WaitingOn() == "") {
			w.t.Fatalf("%s is %s with owner %s, waiting on %q; the task's owner is %s", h.ID, h.State, h.Owner, h.WaitingOn(), owner)
		}
	}
}

func movesOwnership(e Event) bool {
	closed, _ := e.Change.(Closed)
	return e.Change.Type() == EventAccepted || closed.ReturnedTo != ""
}

// stored gives the walk's events as they come back from a store.
func (w *walk) stored(purged bool) Replay {
	replay := NewReplay()
	for _, e := range w.events {
		facts, text, err := EncodeChange(e.Change)
		if e.Purged = purged; purged {
			text = nil
		}
		if err == nil {
			e.Change, err = DecodeChange(e.Change.Type(), facts, text)
		}
		if err != nil {
			w.t.Fatal(err)
		}
		replay.Apply(e)
	}
	return replay
}

func (w *walk) checkReplay() {
	whole, purged := w.stored(false), w.stored(true)
	if *whole.Tasks["t"] != w.chain.Task || *purged.Tasks["t"] != w.chain.Task {
		w.t.Fatalf("replaying gives the task %+v, want %+v", whole.Tasks["t"], w.chain.Task)
	}
	for _, h := range w.chain.Handoffs {
		got, _ := json.Marshal(whole.Handoffs[h.ID])
		want, _ := json.Marshal(h)
		if string(got) != string(want) {
			w.t.Fatalf("replaying gives\n%s\nwant\n%s", got, want)
		}
		if blank := purged.Handoffs[h.ID]; blank.State != h.State || blank.WaitingOn() != h.WaitingOn() || blank.Digest != h.Digest {
			w.t.Fatalf("without its text %s replays as %+v", h.ID, blank)
		}
	}
}

func TestAnySequenceOfActionsLeavesOneOwner(t *testing.T) {
	reached := map[State]bool{}
	for seed := range uint64(400) {
		w := &walk{t: t, random: rand.New(rand.NewPCG(seed, 0)), chain: Chain{Task: Task{Name: "t"}}}
		for range 150 {
			w.step()
			for _, h := range w.chain.Handoffs {
				reached[h.State] = true
			}
		}
		w.checkReplay()
	}
	for _, state := range States() {
		if !reached[state] {
			t.Errorf("no walk reached %s, so nothing is shown about it", state)
		}
	}
}
