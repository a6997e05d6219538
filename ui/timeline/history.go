package timeline

import (
	"context"
	"slices"

	"baton/model"
	"baton/model/desk"
)

// history is a context's moments, oldest first. It is never changed once read,
// so the next read can build on it in the background.
type history struct {
	context string
	events  []model.Event
	moments []*moment
	// agents are in order of appearance, which is that of their lanes.
	agents   []string
	handoffs int
	// live counts the ledger's entries that still hold.
	live                   map[model.EntryKind]int
	openConflicts, inDoubt int
	handovers              int
}

// readHistory fetches only the events that known lacks.
func readHistory(ctx context.Context, d *desk.Desk, id model.ID, known *history) (*history, error) {
	record, err := d.Show(ctx, id)
	if err != nil {
		return nil, err
	}
	filter := desk.EventFilter{Context: record.Context}
	if known == nil || known.context != record.Context || len(known.events) == 0 {
		known = &history{}
	} else {
		filter.After = known.events[len(known.events)-1].Seq
	}
	news, err := d.Events(ctx, filter)
	switch {
	case err != nil:
		return nil, err
	case filter.After == 0:
	case len(news) == 0:
		return known, nil
	case slices.ContainsFunc(news, func(e model.Event) bool { return e.Change.Type() == model.EventPurged }):
		return readHistory(ctx, d, id, nil) // a purge changes earlier events
	}
	conflicts, err := d.Conflicts(ctx, desk.ConflictFilter{Context: record.Context})
	if err != nil {
		return nil, err
	}
	return tell(record.Context, slices.Concat(known.events, news), conflicts), nil
}

// teller turns events into moments.
type teller struct {
	*history
	lane    map[string]int
	entries map[model.EntryID]*model.Entry
	// parties holds each handoff's latest offer, and owners each unfinished task's owner.
	parties map[model.ID]model.Offered
	owners  map[string]string
	holders []int
}

func tell(context string, events []model.Event, conflicts []model.Conflict) *history {
	t := teller{
		history: &history{context: context, events: events, live: map[model.EntryKind]int{}},
		lane:    map[string]int{}, entries: map[model.EntryID]*model.Entry{}, parties: map[model.ID]model.Offered{}, owners: map[string]string{},
	}
	for i := range events {
		t.moments = append(t.moments, t.moment(&events[i]))
	}
	for _, entry := range t.entries {
		if entry.Live() {
			t.live[entry.Kind]++
		}
	}
	t.linkConflicts(conflicts)
	t.linkUnsettled()
	return t.history
}

func (t *teller) laneOf(agent string) int {
	if agent == "" || agent == model.Anyone {
		return nobody
	}
	if _, known := t.lane[agent]; !known {
		t.lane[agent], t.agents = len(t.agents), append(t.agents, agent)
	}
	return t.lane[agent]
}

func (t *teller) moment(e *model.Event) *moment {
	m := newMoment(e)
	from, to := m.author, ""
	switch c := e.Change.(type) {
	case model.Saved:
		if c.Founder != "" {
			t.own(e.Task, c.Founder)
		}
		if c.Revision == 1 {
			t.handoffs++
		}
	case model.Offered:
		t.parties[e.Handoff], from, to = c, c.From, c.To
	case model.Accepted:
		from, to, m.moves = c.Former.Name, c.Holder.Name, true
		t.own(e.Task, to)
	case model.RepairAsked:
		if to = t.parties[e.Handoff].From; c.SentBack {
			to = t.owners[e.Task]
		}
	case model.Submitted:
		to = t.parties[e.Handoff].From
	case model.Escalated:
		to = c.To
	case model.Closed:
		if c.ReturnedTo != "" {
			from, to, m.moves, m.sort = t.owners[e.Task], c.ReturnedTo, true, ownership
			t.own(e.Task, to)
		} else if c.State == model.StateDone {
			t.own(e.Task, "")
		}
	case model.Entered:
		m.entry = &model.Entry{}
		m.entry.Apply(*e)
		t.entries[c.Entry] = m.entry
	case model.Marked:
		if m.entry = t.entries[c.Entry]; m.entry != nil {
			m.entry.Apply(*e)
			m.sort = sort(m.entry.Kind)
		}
	}
	if m.moves && from != to {
		t.handovers++
	}
	m.from, m.to, m.lane, m.holders = t.laneOf(from), t.laneOf(to), t.laneOf(m.author), t.holders
	if m.from == nobody {
		m.from = m.lane
	}
	return m
}

// own gives a task to an agent or, once it is done, to none.
func (t *teller) own(task, agent string) {
	holders := slices.Clone(t.holders) // earlier moments share it
	if former, owned := t.owners[task]; owned {
		at := slices.Index(holders, t.laneOf(former))
		holders = slices.Delete(holders, at, at+1)
		delete(t.owners, task)
	}
	if agent != "" {
		t.owners[task], holders = agent, append(holders, t.laneOf(agent))
	}
	t.holders = holders
}

// linkConflicts gives each conflict to the moments that tell of it and, while it is open, to its entries.
func (t *teller) linkConflicts(conflicts []model.Conflict) {
	byID, byEntry := map[model.ConflictID]*model.Conflict{}, map[model.EntryID]*model.Conflict{}
	for i, c := range conflicts {
		if byID[c.ID] = &conflicts[i]; c.Status == model.ConflictOpen {
			byEntry[c.First.Entry], byEntry[c.Second.Entry] = &conflicts[i], &conflicts[i]
			t.openConflicts++
		}
	}
	for _, m := range t.moments {
		switch c := m.Change.(type) {
		case model.ConflictFound:
			m.conflict = byID[c.Conflict]
		case model.Dismissed:
			m.conflict = byID[c.Conflict]
		case model.Entered:
			m.conflict = byEntry[c.Entry]
		}
	}
}

// linkUnsettled gives each effect in doubt, and each advisory memory, to the latest moment that began or wrote it.
func (t *teller) linkUnsettled() {
	type name struct {
		handoff model.ID
		key     string
	}
	begun, written, byTask := map[name]*moment{}, map[name]*moment{}, map[string][]model.Event{}
	for _, m := range t.moments {
		switch c := m.Change.(type) {
		case model.EffectBegun:
			begun[name{m.Handoff, c.Key}] = m
		case model.MemoryWritten:
			if c.Standing == model.Advisory {
				written[name{m.Handoff, c.Key}] = m
			}
		}
		if m.sort == effects {
			byTask[m.Task] = append(byTask[m.Task], *m.Event)
		}
	}
	for _, events := range byTask {
		for _, effect := range model.ReadEffects(events).With(model.EffectInDoubt) {
			begun[name{effect.Handoff, effect.Key}].effect = &effect
			t.inDoubt++
		}
	}
	for _, memory := range model.ReadMemories(t.events) {
		if memory.Standing == model.Advisory {
			written[name{memory.Handoff, memory.Key}].memory = &memory
		}
	}
}
