package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/conflict"
)

type conflictTx interface {
	// Conflicts lists oldest first, by reference to their sides. With OpenOnly
	// it may still give one whose packet has been revised since.
	Conflicts(ConflictFilter) ([]model.Conflict, error)
	NextConflictID() (model.ConflictID, error)
	PutConflict(model.Conflict) error
}

// ConflictFilter picks conflicts. Its zero value picks all of them.
type ConflictFilter struct {
	ID          model.ConflictID
	Context     string
	Fingerprint string
	OpenOnly    bool
}

// ConflictReceipt is how a conflict stands after a call.
type ConflictReceipt struct {
	model.Conflict
	Repeated bool `json:"repeated,omitempty"`
}

// Conflicts lists conflicts, oldest first, with the words, authors and reasons of both sides.
func (s Ledger) Conflicts(ctx context.Context, filter ConflictFilter) ([]model.Conflict, error) {
	return read(ctx, s.core, func(tx Tx) ([]model.Conflict, error) { return readConflicts(tx, filter) })
}

// DismissConflict lets both sides stand. The same pair is not raised again.
func (s Ledger) DismissConflict(ctx context.Context, id model.ConflictID, why string) (ConflictReceipt, error) {
	return s.settleConflict(ctx, id, why, func(u *unit, c model.Conflict) error {
		if isDismissed(c) {
			return nil
		}
		if err := stillOpen(c); err != nil {
			return err
		}
		event, err := u.record(0, c.Context, model.Dismissed{Conflict: id, Why: u.mask(why)})
		if err != nil {
			return err
		}
		c.Apply(event)
		return u.PutConflict(c)
	})
}

// SupersedeSide settles a conflict against one of its entries, which then no longer holds.
func (s Ledger) SupersedeSide(ctx context.Context, id model.ConflictID, loser model.EntryID, why string) (ConflictReceipt, error) {
	return s.settleConflict(ctx, id, why, func(u *unit, c model.Conflict) error {
		winner := c.First
		if loser == c.First.Entry {
			winner = c.Second
		} else if loser != c.Second.Entry || loser == 0 {
			return model.Errorf(model.CodeUsage, "%s is between %s and %s; name an entry among them, or edit the packet", id, c.First.Name(), c.Second.Name())
		}
		entry, err := u.Entry(loser)
		if err != nil || entry.Status == model.EntrySuperseded {
			return err
		}
		if err := stillOpen(c); err != nil {
			return err
		}
		_, err = mark(u, model.Marked{Entry: loser, Mark: model.MarkSuperseded, By: winner.Entry, Why: "settling " + id.String() + ": " + u.mask(why)})
		return err
	})
}

func stillOpen(c model.Conflict) error {
	if c.Status != model.ConflictOpen {
		return model.Errorf(model.CodeTransition, "%s is already %s; `baton conflicts` shows those that are open", c.ID, c.Status)
	}
	return nil
}

func (s Ledger) settleConflict(
	ctx context.Context, id model.ConflictID, why string, settle func(*unit, model.Conflict) error,
) (ConflictReceipt, error) {
	// Reading first keeps a wrong id from creating a store.
	if _, err := read(ctx, s.core, func(tx Tx) (model.Conflict, error) { return readConflict(tx, id) }); err != nil {
		return ConflictReceipt{}, err
	}
	if strings.TrimSpace(why) == "" {
		return ConflictReceipt{}, model.Errorf(model.CodeUsage, "settling a conflict needs a reason; say why")
	}
	if err := checkNote("reason", why); err != nil {
		return ConflictReceipt{}, err
	}
	return commit(ctx, s.core, func(u *unit) (ConflictReceipt, error) {
		if !u.By.Supervisor {
			return ConflictReceipt{}, model.Errorf(model.CodeForbidden, "cannot settle %s as %s: only a supervisor may; escalate if it stops your work", id, u.By.Name)
		}
		c, err := readConflict(u, id)
		if err == nil {
			err = settle(u, c)
		}
		if err != nil {
			return ConflictReceipt{}, err
		}
		c, err = readConflict(u, id)
		return ConflictReceipt{Conflict: c, Repeated: len(u.events) == 0}, err
	})
}

func readConflict(tx Tx, id model.ConflictID) (model.Conflict, error) {
	found, err := readConflicts(tx, ConflictFilter{ID: id})
	if err != nil || id != 0 && len(found) > 0 {
		return cmp.Or(found...), err
	}
	return model.Conflict{}, model.Errorf(model.CodeNotFound, "there is no conflict %s; `baton conflicts --all` shows those that exist", id)
}

func readConflicts(tx Tx, filter ConflictFilter) ([]model.Conflict, error) {
	stored, err := tx.Conflicts(filter)
	if err != nil {
		return nil, err
	}
	var conflicts []model.Conflict
	for _, c := range stored {
		for _, side := range []*model.Side{&c.First, &c.Second} {
			stands, err := fillSide(tx, side)
			if err != nil {
				return nil, err
			}
			if !stands && c.Status == model.ConflictOpen {
				c.Status = model.ConflictSettled
			}
		}
		if !filter.OpenOnly || c.Status == model.ConflictOpen {
			conflicts = append(conflicts, c)
		}
	}
	return conflicts, nil
}

// fillSide looks up a side's words, and says whether they still stand.
func fillSide(tx Tx, side *model.Side) (bool, error) {
	if side.Entry != 0 {
		entry, err := tx.Entry(side.Entry)
		*side = entry.Side()
		return entry.Live(), err
	}
	now, err := readRecord(tx, side.Handoff)
	if err != nil {
		return false, err
	}
	then, err := tx.Packet(model.Revision{Handoff: side.Handoff, Number: side.Revision})
	if lines := then.Lines(side.Field); side.Item < len(lines) {
		side.Text, side.Reason = lines[side.Item], then.WhyNow
	}
	side.Author, side.At = now.Giver(), now.Created.At
	return now.State.Open() && slices.ContainsFunc(conflict.Asked(now.Packet), func(s model.Side) bool {
		return conflict.Fingerprint(model.Side{}, s) == conflict.Fingerprint(model.Side{}, *side)
	}), err
}
