package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/model/secret"
)

// DelegationFilter picks observed delegations. Its zero value picks all of them.
type DelegationFilter struct {
	ID                      model.DelegationID
	Session, Call, Subagent string
	// Unstarted keeps those whose subagent is not known yet.
	Unstarted bool
	// Since keeps those that started or ended at or after this time.
	Since time.Time
	Limit int
}

// Delegations lists what hooks saw of work given to subagents, newest first.
func (s Reports) Delegations(ctx context.Context, filter DelegationFilter) ([]model.Delegation, error) {
	return read(ctx, s.core, func(tx Tx) ([]model.Delegation, error) { return tx.Delegations(filter) })
}

// Delegation gives one observed delegation.
func (c *core) Delegation(ctx context.Context, id model.DelegationID) (model.Delegation, error) {
	return read(ctx, c, func(tx Tx) (model.Delegation, error) { return readDelegation(tx, id) })
}

func readDelegation(tx Tx, id model.DelegationID) (model.Delegation, error) {
	found, err := tx.Delegations(DelegationFilter{ID: id})
	if err != nil || len(found) == 0 {
		return model.Delegation{}, cmp.Or(err, model.Errorf(model.CodeNotFound, "there is no delegation %s; `baton delegations` lists them", id))
	}
	return found[0], nil
}

// ObserveDelegation records what one hook saw of a delegation in the agent's
// session: the call, the subagent's start, or its end. No hook sees all of it.
func (s Review) ObserveDelegation(ctx context.Context, agent model.Agent, seen model.Delegation) error {
	const longestName = 120
	seen.Session, seen.Outcome = agent.Session, cmp.Or(seen.Outcome, model.DelegationUnfinished)
	seen.Title, seen.Receiver = plain.Clip(secret.Mask(seen.Title), longestName), plain.Clip(secret.Mask(seen.Receiver), longestName)
	seen.Brief, seen.Report = observedText(seen.Brief), observedText(seen.Report)
	if err := cmp.Or(model.CheckName("tool call's id", seen.Call), model.CheckName("subagent's id", seen.Subagent)); err != nil {
		return err
	}
	return s.write(ctx, func(u *unit) error {
		if seen.Outcome != model.DelegationUnfinished {
			seen.Ended = u.At
		}
		known, err := sameDelegation(u, seen)
		switch {
		case err != nil:
			return err
		case len(known) == 1:
			return u.PutDelegation(known[0].With(seen))
		case len(known) > 1:
			return nil // the call's result will say which of them it is
		case seen.Brief == "" && seen.Call == "" && !seen.Ended.IsZero():
			return nil // the agent program's own helpers stop too
		}
		held, err := heldWork(agent)(u)
		if seen.Started, seen.Giver = u.At, s.speakingFor(held).actor.Name; len(held) > 0 {
			seen.During = held[0].ID
		}
		return cmp.Or(err, u.PutDelegation(seen))
	})
}

// observedText masks secrets and then keeps the text's beginning.
func observedText(text string) string {
	const longest = 64 << 10
	text = secret.Mask(strings.TrimSpace(text))
	return plain.Head(text, longest, fmt.Sprintf("\n(%d more bytes were not kept)", len(text)-longest))
}

// sameDelegation lists the stored delegations that a sighting may be of.
func sameDelegation(tx Tx, seen model.Delegation) ([]model.Delegation, error) {
	for _, filter := range []DelegationFilter{{Call: seen.Call}, {Subagent: seen.Subagent}} {
		if filter == (DelegationFilter{}) {
			continue
		}
		filter.Session, filter.Limit = seen.Session, 1
		found, err := tx.Delegations(filter)
		// A second call to one subagent is a delegation of its own.
		if err != nil || len(found) > 0 && (seen.Call == "" || found[0].Call == "" || found[0].Call == seen.Call) {
			return found, err
		}
	}
	if seen.Call != "" || seen.Brief == "" && !seen.Ended.IsZero() {
		return nil, nil
	}
	// A start does not name its call, so it is matched by what it does say.
	unstarted, err := tx.Delegations(DelegationFilter{Session: seen.Session, Unstarted: true})
	return slices.DeleteFunc(unstarted, func(d model.Delegation) bool {
		otherType := d.Receiver != "" && seen.Receiver != "" && d.Receiver != seen.Receiver
		return !d.Ended.IsZero() || otherType || seen.Brief != "" && d.Brief != seen.Brief
	}), err
}

func (c *core) purgeDelegation(ctx context.Context, id model.DelegationID) (Purge, error) {
	if _, err := c.Delegation(ctx, id); err != nil {
		return Purge{}, err
	}
	return c.purge(ctx, id.String(), func(u *unit, purge *Purge) error {
		d, err := readDelegation(u, id)
		if purge.From, purge.Repeated = d.Started, d.Purged; err != nil || d.Purged {
			return err
		}
		purge.alsoIn("the agent's own log of session " + d.Session + " holds the text")
		if err := u.PutDelegation(d.Blank()); err != nil {
			return err
		}
		_, err = u.record(0, "", model.Purged{Target: purge.Target})
		return err
	})
}
