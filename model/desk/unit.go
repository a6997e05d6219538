package desk

import (
	"cmp"
	"slices"

	"baton/model"
	"baton/model/secret"
)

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
	h, err := u.current(id)
	if err != nil {
		return nil, nil, err
	}
	chain, err := u.chain(h.Task)
	if err != nil {
		return nil, nil, err
	}
	return chain, join(chain, *h), nil
}

// current gives the copy of a handoff that an open chain works on, or else the stored one.
func (u *unit) current(id model.ID) (*model.Handoff, error) {
	for _, chain := range u.chains {
		if member := chain.Find(id); member != nil {
			return member, nil
		}
	}
	stored, err := u.Handoff(id)
	return &stored, err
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
// Such an event never changes a task, which spares reading the handoff's chain.
func (u *unit) record(id model.ID, context string, change model.Change) (model.Event, error) {
	e := model.Event{Stamp: u.Stamp, Context: context, Change: change}
	if err := u.flush(); err != nil {
		return e, err
	}
	if id != 0 {
		h, err := u.current(id)
		if err != nil {
			return e, err
		}
		e.Handoff, e.Task, e.Context = h.ID, h.Task, h.Context
		h.Apply(e)
		if err := u.PutHandoff(*h); err != nil {
			return e, err
		}
	}
	err := u.append(&e)
	return e, err
}

func (u *unit) append(e *model.Event) error {
	if err := u.Append(e); err != nil {
		return err
	}
	u.events = append(u.events, *e)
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
			if err := u.append(&e); err != nil {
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
