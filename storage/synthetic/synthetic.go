// Package synthetic fills a store with a made-up but realistic history, for
// benchmarks and tests. It is no part of the baton binary.
//
// Every change goes through the transitions of model.Chain. Lint and read-back
// verdicts, which transitions take as arguments, are made up and not computed:
// computing them would make a large store take an hour.
package synthetic

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"baton/model"
	"baton/model/desk"
)

// The pace of the history.
const (
	PerDay = 300
	// Open is how many handoffs are left open: every third of the latest.
	Open = 200

	gap = 24 * time.Hour / PerDay
)

// Supervisor is who approves, resolves and finishes.
const Supervisor = "supervisor-on-duty"

// Fill writes so many handoffs, the last just before end, to an empty store.
// The same arguments give the same history.
func Fill(ctx context.Context, store desk.Store, handoffs int, end time.Time) error {
	const perTransaction = 1000
	s := &history{dice: dice{rand.New(rand.NewPCG(1, 2))}, last: model.ID(handoffs), end: end.UTC().Truncate(time.Second)}
	for first := model.ID(1); first <= s.last; first += perTransaction {
		err := store.Write(ctx, func(tx desk.Tx) error {
			s.tx = tx
			if next, err := tx.NextID(); err != nil {
				return err
			} else if next != first {
				return model.Errorf(model.CodeConflict, "the store already holds handoffs; name a new one")
			}
			return s.write(first, min(first+perTransaction-1, s.last))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// history is a run of handoffs in the making.
type history struct {
	dice
	tx   desk.Tx
	last model.ID
	end  time.Time

	// resting holds the tasks that wait for their next handoff.
	resting []*task
	// pending holds events back, so that those of overlapping handoffs are stored in order of time.
	pending   []model.Event
	entries   model.EntryID
	conflicts model.ConflictID
}

// task is a chain of handoffs on one subject.
type task struct {
	model.Chain
	subject
	context string
	// agreed is the packet whose contract the next one restates.
	agreed model.Packet
}

func (s *history) write(first, last model.ID) error {
	for id := first; id <= last; id++ {
		if err := s.live(id); err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
	}
	slices.SortStableFunc(s.pending, func(a, b model.Event) int { return a.At.Compare(b.At) })
	for len(s.pending) > 0 && !s.pending[0].At.After(s.start(last+1)) {
		if err := s.tx.Append(&s.pending[0]); err != nil {
			return err
		}
		s.pending = s.pending[1:]
	}
	return nil
}

func (s *history) start(id model.ID) time.Time { return s.end.Add(-time.Duration(s.last-id+1) * gap) }

// live plays one handoff from its draft to its end, or to where it stays open.
func (s *history) live(id model.ID) error {
	// Work that is passed on needs later handoffs to take it.
	const successorsNeeded = 100
	later := s.last - id
	l := &life{history: s, staysOpen: later < 3*Open && later%3 == 0}
	l.task = s.nextTask(id, l.staysOpen)
	l.At = s.start(id)
	l.passesOn = later > successorsNeeded && s.oneIn(4)
	if err := l.play(id); err != nil {
		return err
	}
	s.pending = append(s.pending, l.TakeEvents()...)
	for _, h := range l.Handoffs {
		if err := s.tx.PutHandoff(*h); err != nil {
			return err
		}
	}
	if l.h.State == model.StateAccepted && !l.staysOpen || l.h.State == model.StateDone && s.oneIn(2) {
		l.Handoffs = []*model.Handoff{l.h}
		s.resting = append(s.resting, l.task)
	}
	return s.tx.PutTask(l.Task)
}

// nextTask takes up a task whose latest handoff has come to rest, or else starts one.
func (s *history) nextTask(id model.ID, staysOpen bool) *task {
	const activeContexts, handoffsPerContext = 12, 25
	i := slices.IndexFunc(s.resting, func(t *task) bool {
		return t.At.Before(s.start(id)) && (!staysOpen || !t.Latest().State.Open())
	})
	if i >= 0 {
		t := s.resting[i]
		s.resting = slices.Delete(s.resting, i, i+1)
		return t
	}
	number := int(id)/handoffsPerContext + s.IntN(activeContexts)
	t := &task{subject: s.subject(areas[number%len(areas)])}
	t.context = fmt.Sprintf("%s-%d", t.area, number)
	t.Task.Name = fmt.Sprintf("%s-%s-%d", t.area, t.thing, id)
	return t
}
