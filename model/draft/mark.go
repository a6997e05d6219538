package draft

import (
	"slices"

	"baton/model"
)

// HasMarks reports whether the slot's items carry a status or a sort.
func (s Slot) HasMarks() bool {
	return slices.Contains([]model.Field{model.FieldProgress, model.FieldRisks, model.FieldVerification, model.FieldInputs}, s.Field)
}

// CycleMark gives an item its next status or sort, if it has one.
func (c *Copy) CycleMark(at Place) {
	if !at.HasMarks() || at.Item == Whole {
		return
	}
	p := c.now
	switch at.Field {
	case model.FieldProgress:
		cycle(&own(&p.Progress)[at.Item].Status, model.StepUntouched, model.StepInProgress, model.StepDone, model.StepVerified)
	case model.FieldRisks:
		cycle(&own(&p.Risks)[at.Item].Kind, model.Blocker, model.MissingData, "")
	case model.FieldVerification:
		cycle(&own(&p.Verification)[at.Item].Status, model.Passed, model.Failed, model.NotRun, "")
	default:
		cycle(&own(&p.Inputs)[at.Item].Authoritative, true, false)
	}
	c.Replace(p, at)
}

// own stops a list from being shared with earlier versions of the packet.
func own[T any](list *[]T) []T {
	*list = slices.Clone(*list)
	return *list
}

func cycle[T comparable](value *T, order ...T) {
	*value = order[(slices.Index(order, *value)+1)%len(order)]
}
