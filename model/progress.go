package model

import "slices"

// EventProgressed is the type of Progressed.
const EventProgressed EventType = "progressed"

func init() { register[Progressed](EventProgressed) }

// Progressed records how far one step has come, in the worker's own words.
type Progressed struct {
	Status StepStatus `json:"status"`
	Text   string     `json:"text" baton:"text"`
}

// Type implements Change.
func (Progressed) Type() EventType { return EventProgressed }

// Describe implements Change.
func (c Progressed) Describe() string { return "reported " + Step{c.Text, c.Status}.String() }

func (c Progressed) searchText() string { return c.Text }

// Steps is a list of steps in which each appears once.
type Steps []Step

// With adds steps. One that is already listed takes its new status in its old place.
func (steps Steps) With(later ...Step) Steps {
	steps = slices.Clone(steps)
	places := map[string]int{}
	for i, step := range steps {
		places[folded(step.Text)] = i
	}
	for _, step := range later {
		if i, listed := places[folded(step.Text)]; listed {
			steps[i].Status = step.Status
		} else {
			places[folded(step.Text)], steps = len(steps), append(steps, step)
		}
	}
	return steps
}

// StatusOf is the status of the step with this text, or "" if there is none.
func (steps Steps) StatusOf(text string) StepStatus {
	key := folded(text)
	if i := slices.IndexFunc(steps, func(s Step) bool { return folded(s.Text) == key }); i >= 0 {
		return steps[i].Status
	}
	return ""
}

// Finished reports whether nothing is left to do on a step with this status.
func (s StepStatus) Finished() bool { return s == StepDone || s == StepVerified }

// ReadSteps gives a handoff's steps from its packet and its task's Progressed events, oldest first.
// The packet outranks what was reported before it and yields to what was reported after.
func ReadSteps(h Handoff, p Packet, events []Event) Steps {
	var before, after []Step
	for _, e := range events {
		switch c, ok := e.Change.(Progressed); {
		case !ok || e.Purged:
		case e.Handoff < h.ID && !e.At.After(h.Created.At):
			before = append(before, Step{c.Text, c.Status})
		default:
			after = append(after, Step{c.Text, c.Status})
		}
	}
	return Steps{}.With(slices.Concat(before, p.Progress, after)...)
}

// Progress records a step, unless the steps so far already say the same.
func (c *Chain) Progress(h *Handoff, soFar Steps, step Step) error {
	if err := h.allowsWork("record progress", c.By); err != nil {
		return err
	}
	if soFar.StatusOf(step.Text) != step.Status {
		c.Record(h, Progressed{Status: step.Status, Text: step.Text})
	}
	return nil
}
