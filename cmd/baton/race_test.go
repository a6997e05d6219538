package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
)

const writers = 32

func TestManyWritersBesideAReader(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s, rounds := newSite(t, location), storetest.Rounds(2, 50)
		stop := keepReading(t, location)
		// Half of the writers race to create the store.
		together(writers/2, func(i int) {
			s.ok("new", "--current-state", "parsed", "--next-action", "Add the retry test", "--title", fmt.Sprint("first ", i))
		})
		winners := map[model.ID]string{}
		for round := range rounds {
			id := model.ID(writers/2 + round + 1)
			s.ok("new", "--like", "H-1")
			s.ok("offer", id.String(), "--to", model.Anyone)
			winners[id] = contest(s, id)
		}
		stop()

		d := s.desk()
		if entries := must(d.Entries(t.Context(), desk.EntryFilter{})); len(entries) != writers*rounds {
			t.Errorf("%d of %d decisions were kept", len(entries), writers*rounds)
		}
		for id, winner := range winners {
			if owner := must(d.Show(t.Context(), id)).Owner.Name; owner != winner {
				t.Errorf("%s was told that it won %s, but the owner is %s", winner, id, owner)
			}
		}
		if health := storetest.Verify(t, storetest.Open(t, location)); health.Handoffs != writers/2+rounds {
			t.Errorf("%d handoffs were kept", health.Handoffs)
		}
	})
}

// contest has every writer record a decision and try to accept the handoff, and gives the one that won.
func contest(s site, id model.ID) string {
	outcomes := make([]outcome, writers)
	together(writers, func(i int) {
		agent := fmt.Sprint("agent-", i)
		outcomes[i] = run(s.command("accept", id.String(), "--as", agent, "--revision", "1", "--next-action", "I will add a test of the retry"))
		s.ok("decide", fmt.Sprint("choice of ", agent, " in ", id), "--why", "a reason", "--context", agent, "--as", agent)
	})
	var winners []string
	for i, o := range outcomes {
		if o.code == 0 {
			winners = append(winners, fmt.Sprint("agent-", i))
		} else if o.code != 1 || !strings.Contains(o.stderr, "has already accepted") {
			s.t.Errorf("a loser exits %d: %s", o.code, o.stderr)
		}
	}
	if len(winners) != 1 {
		s.t.Fatalf("%s has the winners %v", id, winners)
	}
	return winners[0]
}

func together(n int, each func(i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { each(i) })
	}
	all.Wait()
}

// keepReading holds one connection open, and checks that each transaction sees one moment however long it lasts.
func keepReading(t *testing.T, location string) (stop func()) {
	store := storetest.Open(t, location)
	ctx, cancel := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	reader.Go(func() {
		for ctx.Err() == nil {
			err := store.Read(context.Background(), func(tx desk.Tx) error {
				before := must(tx.Events(desk.EventFilter{}))
				time.Sleep(50 * time.Millisecond)
				if after := must(tx.Events(desk.EventFilter{})); len(after) != len(before) {
					t.Errorf("one transaction saw %d and then %d events", len(before), len(after))
				}
				return nil
			})
			if err != nil {
				t.Errorf("the reader failed: %v", err)
			}
		}
	})
	stop = func() { cancel(); reader.Wait() }
	t.Cleanup(stop)
	return stop
}
