package desk

import (
	"context"

	"baton/model"
)

type unsavedTx interface {
	Unsaved(author string) ([]model.Unsaved, error)
	PutUnsaved(author string, work model.Unsaved) error
	DeleteUnsaved(author string, id model.ID) error
}

// Unsaved lists the actor's work in progress: at most one piece for each handoff, and one for a new packet.
func (s Handover) Unsaved(ctx context.Context) ([]model.Unsaved, error) {
	return read(ctx, s.core, func(tx Tx) ([]model.Unsaved, error) { return tx.Unsaved(s.actor.Name) })
}

// KeepUnsaved stores the actor's work in progress, so that it survives a kill.
func (s Handover) KeepUnsaved(ctx context.Context, work model.Unsaved) error {
	return s.write(ctx, func(u *unit) error {
		work.At = u.At
		return u.PutUnsaved(u.By.Name, work)
	})
}

// DropUnsaved forgets the actor's work in progress on a handoff or, with a zero id, on a new packet.
func (s Handover) DropUnsaved(ctx context.Context, id model.ID) error {
	return s.write(ctx, func(u *unit) error { return u.DeleteUnsaved(u.By.Name, id) })
}
