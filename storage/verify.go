package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"baton/model"
)

// Health is what checking a store found.
type Health struct {
	Format           int
	Handoffs, Events int
	// Damage is what the engine's own integrity check reports.
	Damage []string
	// Drift names the rows that are not what replaying the events gives.
	Drift []string
}

// Verify checks the store's integrity, and that replaying its events gives its state. It changes nothing.
func (s *Store) Verify(ctx context.Context) (health Health, err error) {
	err = s.read(ctx, func(t *tx) error {
		if health.Format, _, err = t.format(); err != nil {
			return err
		}
		if health.Damage, err = t.damage(); err != nil || len(health.Damage) > 0 {
			return err
		}
		return t.replay(&health)
	})
	return health, err
}

func (t *tx) damage() ([]string, error) {
	reports, err := collect(t, scanValue[string], t.dialect.integrity)
	return slices.DeleteFunc(reports, func(report string) bool { return report == "ok" }), err
}

func (t *tx) replay(health *Health) error {
	replay := model.NewReplay()
	err := t.eachEvent(func(e model.Event) error {
		if health.Events++; int64(health.Events) != e.Seq {
			return model.Errorf(model.CodeFault, "event %d is missing; restore a backup into a new --store", health.Events)
		}
		replay.Apply(e)
		return nil
	})
	if err != nil {
		return err
	}
	health.Handoffs = len(replay.Handoffs)
	for _, compare := range []func() ([]string, error){
		func() ([]string, error) { return drift(t, "handoffs", replay.Handoffs, handoffRow) },
		func() ([]string, error) { return drift(t, "tasks", replay.Tasks, taskRow) },
		func() ([]string, error) { return drift(t, "entries", replay.Entries, entryRow) },
		func() ([]string, error) { return drift(t, "conflicts", replay.Conflicts, conflictRow) },
		t.lostPackets,
	} {
		found, err := compare()
		if err != nil {
			return err
		}
		health.Drift = append(health.Drift, found...)
	}
	return nil
}

func (t *tx) lostPackets() ([]string, error) {
	return collect(t, scanValue[string], `SELECT 'the packet of H-' || r.handoff || ' rev ' || r.revision || ' is missing'
		FROM revisions r JOIN events e ON e.seq = r.seq LEFT JOIN texts x ON x.seq = r.seq WHERE e.purged = 0 AND x.seq IS NULL`)
}

// drift compares a table with the rows that the replayed values would be stored as.
// A row's first column is its key, and its last the body.
func drift[K comparable, V any](t *tx, table string, replayed map[K]*V, rowOf func(V) row) ([]string, error) {
	var names []string
	for _, c := range rowOf(*new(V)) {
		names = append(names, c.name)
	}
	var found []string
	err := t.each(func(rows *sql.Rows) error {
		var key K
		var body V
		stored, err := scanAll(rows, len(names))
		if err != nil {
			return err
		}
		if err := rows.Scan(append([]any{&key}, slices.Repeat([]any{new(any)}, len(names)-1)...)...); err != nil {
			return err
		}
		want := replayed[key]
		delete(replayed, key)
		if want == nil || json.Unmarshal(fmt.Append(nil, stored[len(stored)-1]), &body) != nil || !sameRow(stored, body, rowOf(*want)) {
			found = append(found, fmt.Sprintf("%v in %s is not what its events give", key, table))
		}
		return nil
	}, `SELECT `+strings.Join(names, ", ")+` FROM `+table)
	for key := range replayed {
		found = append(found, fmt.Sprintf("%v is missing from %s", key, table))
	}
	return found, err
}

// sameRow compares bodies as they decode, not as they happen to be spelled.
func sameRow[V any](stored []any, body V, want row) bool {
	last := len(want) - 1
	for i, c := range want[:last] {
		if fmt.Sprint(stored[i]) != fmt.Sprint(c.value) {
			return false
		}
	}
	have, haveErr := json.Marshal(body)
	wanted, wantErr := json.Marshal(want[last].value)
	return haveErr == nil && wantErr == nil && slices.Equal(have, wanted)
}
