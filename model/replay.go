package model

// Replay is the state that a run of events gives, from nothing.
type Replay struct {
	Handoffs  map[ID]*Handoff
	Tasks     map[string]*Task
	Entries   map[EntryID]*Entry
	Conflicts map[ConflictID]*Conflict
}

// NewReplay starts from an empty store.
func NewReplay() Replay {
	return Replay{map[ID]*Handoff{}, map[string]*Task{}, map[EntryID]*Entry{}, map[ConflictID]*Conflict{}}
}

// Apply takes the next events, in order.
func (r Replay) Apply(events ...Event) {
	for _, e := range events {
		if e.Handoff != 0 {
			held(r.Handoffs, e.Handoff).Apply(e)
			held(r.Tasks, e.Task).Apply(e)
		}
		switch c := e.Change.(type) {
		case Entered:
			held(r.Entries, c.Entry).Apply(e)
		case Marked:
			held(r.Entries, c.Entry).Apply(e)
		case ConflictFound:
			held(r.Conflicts, c.Conflict).Apply(e)
		case Dismissed:
			held(r.Conflicts, c.Conflict).Apply(e)
		}
	}
}

func held[K comparable, V any](values map[K]*V, key K) *V {
	if values[key] == nil {
		values[key] = new(V)
	}
	return values[key]
}
