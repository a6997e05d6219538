package desk

import (
	"cmp"
	"context"
	"slices"

	"baton/model"
	"baton/model/secret"
)

// Record is a handoff with its latest packet.
type Record struct {
	model.Handoff
	Packet model.Packet
}

// Receipt is how a handoff stands after a call. A refused call gives one too, beside its error.
type Receipt struct {
	Record
	// Repeated is set when there was nothing left to do.
	Repeated bool
	// Notices are things that the caller should know, none of which stopped the call.
	Notices []string
}

// unit is one writing transaction, with one actor and one time.
type unit struct {
	Tx
	model.Stamp
	chains  []*model.Chain
	events  []model.Event
	notices []string
	refusal error
}

// refuse fails the use case but, unlike returning the error, keeps what it recorded.
func (u *unit) refuse(refusal error) error {
	u.refusal = refusal
	return nil
}

// refuseOn keeps what was recorded if err is the refusal that comes with a record.
func (u *unit) refuseOn(recorded model.Code, err error) error {
	if model.CodeOf(err) == recorded {
		return u.refuse(err)
	}
	return err
}

// notice tells the caller something, on the receipt.
func (u *unit) notice(texts ...string) { u.notices = append(u.notices, texts...) }

// mask keeps a secret out of the record, and so out of every later brief, and tells the caller.
func (u *unit) mask(text string) string {
	const warning = "a secret was masked before it was recorded; say where it is kept instead"
	masked := secret.Mask(text)
	if masked != text && !slices.Contains(u.notices, warning) {
		u.notice(warning)
	}
	return masked
}

// chain opens a task for transitions. What they record is stored when the unit ends.
func (u *unit) chain(task string) (*model.Chain, error) {
	if i := slices.IndexFunc(u.chains, func(c *model.Chain) bool { return c.Task.Name == task }); i >= 0 {
		return u.chains[i], nil
	}
	stored, err := u.Task(task)
	if err != nil {
		return nil, err
	}
	chain := &model.Chain{Stamp: u.Stamp, Task: stored}
	for _, filter := range []Filter{{Task: task, States: model.OpenStates()}, {Task: task, Limit: 1}} {
		handoffs, err := u.Handoffs(filter)
		if err != nil {
			return nil, err
		}
		for _, h := range handoffs {
			join(chain, h)
		}
	}
	u.chains = append(u.chains, chain)
	return chain, nil
}

// open gives a handoff as a member of its chain.
func (u *unit) open(id model.ID) (*model.Chain, *model.Handoff, error) {
	if err := u.flush(); err != nil {
		return nil, nil, err
	}
	stored, err := u.Handoff(id)
	if err != nil {
		return nil, nil, err
	}
	chain, err := u.chain(stored.Task)
	if err != nil {
		return nil, nil, err
	}
	return chain, join(chain, stored), nil
}

func join(chain *model.Chain, h model.Handoff) *model.Handoff {
	if member := chain.Find(h.ID); member != nil {
		return member
	}
	chain.Handoffs = append(chain.Handoffs, &h)
	slices.SortFunc(chain.Handoffs, func(a, b *model.Handoff) int { return cmp.Compare(a.ID, b.ID) })
	return &h
}

// record appends an event outside any transition, to a handoff or, if id is zero, to the context alone.
func (u *unit) record(id model.ID, context string, change model.Change) (model.Event, error) {
	if id == 0 {
		err := cmp.Or(u.flush(), u.append(model.Event{Stamp: u.Stamp, Context: context, Change: change}))
		return u.last(), err
	}
	chain, h, err := u.open(id)
	if err != nil {
		return model.Event{}, err
	}
	chain.Record(h, change)
	err = u.flush()
	return u.last(), err
}

func (u *unit) last() model.Event {
	if len(u.events) == 0 {
		return model.Event{}
	}
	return u.events[len(u.events)-1]
}

func (u *unit) append(e model.Event) error {
	if err := u.Append(&e); err != nil {
		return err
	}
	u.events = append(u.events, e)
	return nil
}

// flush stores what the chains have recorded, so that reads in this unit see it.
func (u *unit) flush() error {
	for _, chain := range u.chains {
		events := chain.TakeEvents()
		if len(events) == 0 {
			continue
		}
		for _, h := range chain.Handoffs {
			if !slices.ContainsFunc(events, func(e model.Event) bool { return e.Handoff == h.ID }) {
				continue
			}
			if err := u.PutHandoff(*h); err != nil {
				return err
			}
		}
		for _, e := range events {
			if err := u.append(e); err != nil {
				return err
			}
		}
		if err := u.PutTask(chain.Task); err != nil {
			return err
		}
	}
	return nil
}

// receipt stores what is recorded and says how the handoff now stands.
func (u *unit) receipt(id model.ID) (Receipt, error) {
	if err := u.flush(); err != nil {
		return Receipt{}, err
	}
	record, err := readRecord(u, id)
	return Receipt{Record: record, Repeated: len(u.events) == 0, Notices: u.notices}, err
}

func (c *core) checkActor() error {
	if c.actor.Name == "" {
		return model.Errorf(model.CodeUsage, "Baton does not know who is acting; name yourself with --as NAME or BATON_ACTOR")
	}
	if c.actor.Name == model.Anyone {
		return model.Errorf(model.CodeUsage, "%q addresses an offer and cannot own a task; act under a name of your own", model.Anyone)
	}
	return cmp.Or(model.CheckName("actor", c.actor.Name), model.CheckName("run id", c.actor.Run))
}

// write runs one use case as one transaction.
func (c *core) write(ctx context.Context, useCase func(*unit) error) error {
	if err := c.checkActor(); err != nil {
		return err
	}
	var u *unit
	err := c.store.Write(ctx, func(tx Tx) error {
		u = &unit{Tx: tx, Stamp: model.Stamp{By: c.actor, At: c.Now()}}
		if err := useCase(u); err != nil {
			return err
		}
		if err := u.flush(); err != nil {
			return err
		}
		return followDuty(u)
	})
	if err != nil {
		return err
	}
	if c.committed != nil && len(u.events) > 0 {
		c.committed(u.events)
	}
	return u.refusal
}

// transition is a use case on one handoff.
type transition func(u *unit, chain *model.Chain, h *model.Handoff) error

// change runs a transition as one transaction.
func (c *core) change(ctx context.Context, id model.ID, step transition) (Receipt, error) {
	// Reading first keeps a wrong id from creating a store, and gives a refusal its receipt.
	before, err := c.Show(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Record: before}
	err = c.write(ctx, func(u *unit) error {
		chain, h, err := u.open(id)
		if err != nil {
			return err
		}
		if err := step(u, chain, h); err != nil {
			return err
		}
		receipt, err = u.receipt(id)
		return err
	})
	if model.CodeOf(err) == model.CodeFault {
		return Receipt{Record: before}, err
	}
	return receipt, err
}

// read runs a query as one transaction.
func read[T any](ctx context.Context, c *core, query func(Tx) (T, error)) (T, error) {
	var result T
	err := c.store.Read(ctx, func(tx Tx) (err error) {
		result, err = query(tx)
		return err
	})
	return result, err
}

// Show gives a handoff and its latest packet.
func (c *core) Show(ctx context.Context, id model.ID) (Record, error) {
	return read(ctx, c, func(tx Tx) (Record, error) { return readRecord(tx, id) })
}

func readRecord(tx Tx, id model.ID) (Record, error) {
	h, err := tx.Handoff(id)
	if err != nil {
		return Record{}, err
	}
	return withPacket(tx, h)
}

func withPacket(tx Tx, h model.Handoff) (Record, error) {
	packet, err := tx.Packet(h.Latest())
	return Record{Handoff: h, Packet: h.Addressed(packet)}, err
}
