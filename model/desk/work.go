package desk

import (
	"context"
	"io"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/model/secret"
)

// workTree reaches the worktree that a baseline names or, given none, the actor's own.
// It fails with model.CodeNotFound if that worktree is gone or on another machine.
type workTree interface {
	Baseline(ctx context.Context) (model.Baseline, error)
	Changes(ctx context.Context, b model.Baseline) (model.TreeChanges, error)
	Diff(ctx context.Context, b model.Baseline, change model.FileChange) (string, error)
	State(ctx context.Context, b *model.Baseline) (model.TreeState, error)
	// Movement is nil outside git.
	Movement(ctx context.Context, b *model.Baseline, since string) (*model.Movement, error)
	Run(ctx context.Context, b *model.Baseline, command string, limit time.Duration, live io.Writer) (model.Execution, error)
}

// baseline records the checkout as a receiver finds it.
func (c *core) baseline(ctx context.Context) (*model.Baseline, error) {
	b, err := c.tree.Baseline(ctx)
	return &b, err
}

// RecordBreach records the ways in which a tool call broke the handoff's packet.
func (s Work) RecordBreach(ctx context.Context, id model.ID, breaches ...model.ToolBreached) error {
	const longest = 2000
	return s.write(ctx, func(u *unit) error {
		for _, breach := range breaches {
			breach.What = plain.Clip(secret.Mask(breach.What), longest)
			if _, err := u.record(id, "", breach); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkNote refuses a line of an agent's that is too long to carry into every later brief.
func checkNote(what, text string) error {
	const longest = 8000
	if len(text) > longest {
		return model.Errorf(model.CodeInvalid, "the %s is over %d bytes; keep long text in a file and name that", what, longest)
	}
	return nil
}
