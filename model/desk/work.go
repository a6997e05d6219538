package desk

import (
	"context"

	"baton/model"
)

type workTx interface{}

type workTree interface{}

// baseline records the checkout as a receiver finds it. It is nil outside git.
func (c *core) baseline(_ context.Context) (*model.Baseline, error) { return nil, nil }

// noticeOverlaps warns of open handoffs whose scope overlaps that of one just offered.
func noticeOverlaps(_ *unit, _ model.Handoff, _ model.Packet) error { return nil }

// raiseWork adds effects in doubt and memory that awaits promotion to the inbox's concerns.
func raiseWork(_ Tx, _ concerns) error { return nil }
