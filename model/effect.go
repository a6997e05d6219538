package model

import (
	"fmt"
	"slices"
	"time"

	"baton/model/plain"
)

// CodeEffect is the code of an action that failed and so left its effect in doubt.
const CodeEffect Code = "effect_in_doubt"

// EffectStatus says whether an outside action took place.
type EffectStatus string

// The statuses of an effect.
const (
	// EffectInDoubt is an effect that was begun and not seen to end.
	EffectInDoubt EffectStatus = "in_doubt"
	EffectDone    EffectStatus = "done"
	// EffectNotDone is the only status in which an effect may begin again.
	EffectNotDone EffectStatus = "not_done"
)

// Phrase is the status in words.
func (s EffectStatus) Phrase() string { return plain.Words(s) }

// Effect is an action on the outside world, such as a deploy or an email,
// under a key that is unique in its task.
type Effect struct {
	Key  string `json:"key"`
	Task string `json:"task"`
	// Handoff is the one under which it was last begun.
	Handoff ID           `json:"handoff"`
	Status  EffectStatus `json:"status"`
	What    string       `json:"what,omitempty"`
	Begun   Stamp        `json:"begun"`
	Ended   *Stamp       `json:"ended,omitempty"`
	// Exit is set if Baton ran the command itself. Otherwise Status is only claimed.
	Exit *int `json:"exit,omitempty"`
	// Settled is set if the status is a supervisor's ruling.
	Settled bool   `json:"settled,omitempty"`
	Note    string `json:"note,omitempty"`
}

func (e Effect) String() string {
	return tagged(string(e.Status), joined(e.Key, ": ", e.What)+" ("+e.Story()+")")
}

// Story says who began the effect, and how its status is known.
func (e Effect) Story() string {
	story := fmt.Sprintf("begun by %s on %s at %s", e.Begun.By, e.Handoff, e.Begun.At.Format(time.RFC3339))
	switch {
	case e.Ended == nil:
		return story + ", never ended"
	case e.Settled:
		story += ", settled by " + e.Ended.By.String()
	case e.Exit != nil:
		story += fmt.Sprintf(", seen to exit %d", *e.Exit)
	default:
		story += ", reported " + e.Status.Phrase() + " by " + e.Ended.By.String()
	}
	return joined(story, ": ", e.Note)
}

// The types of the events that concern effects.
const (
	EventEffectBegun   EventType = "effect_begun"
	EventEffectEnded   EventType = "effect_ended"
	EventEffectSettled EventType = "effect_settled"
	EventEffectRefused EventType = "effect_refused"
)

func init() {
	register[EffectBegun](EventEffectBegun)
	register[EffectEnded](EventEffectEnded, EventEffectSettled)
	register[EffectRefused](EventEffectRefused)
}

// EffectBegun records the intent to act, before the action.
type EffectBegun struct {
	Key  string `json:"key"`
	What string `json:"what,omitempty" baton:"text"`
}

// Type implements Change.
func (EffectBegun) Type() EventType { return EventEffectBegun }

// Describe implements Change.
func (c EffectBegun) Describe() string { return "began the effect " + c.searchText() }

func (c EffectBegun) searchText() string { return joined(c.Key, ": ", c.What) }

func (c EffectBegun) applyTo(h *Handoff, e Event) { h.Work.unsettle(ReasonEffectInDoubt, c.Key, e.At) }

// EffectEnded records how an effect came out. A command that failed may have
// acted all the same, so it ends in doubt.
type EffectEnded struct {
	Key     string       `json:"key"`
	Status  EffectStatus `json:"status"`
	Exit    *int         `json:"exit,omitempty"`
	Settled bool         `json:"settled,omitempty"`
	Note    string       `json:"note,omitempty" baton:"text"`
}

// Type implements Change.
func (c EffectEnded) Type() EventType {
	if c.Settled {
		return EventEffectSettled
	}
	return EventEffectEnded
}

// Describe implements Change.
func (c EffectEnded) Describe() string {
	verb := "ended"
	if c.Settled {
		verb = "settled"
	}
	text := fmt.Sprintf("%s the effect %s as %s", verb, c.Key, c.Status.Phrase())
	if c.Exit != nil {
		text += fmt.Sprintf(" (exit %d)", *c.Exit)
	}
	return joined(text, ": ", c.Note)
}

func (c EffectEnded) applyTo(h *Handoff, _ Event) {
	if c.Status != EffectInDoubt {
		h.Work.settle(ReasonEffectInDoubt, c.Key)
	}
}

// EffectRefused records a duplicate that was stopped.
type EffectRefused struct {
	Key string `json:"key"`
	// First is how the first attempt stood.
	First EffectStatus `json:"first"`
}

// Type implements Change.
func (EffectRefused) Type() EventType { return EventEffectRefused }

// Describe implements Change.
func (c EffectRefused) Describe() string {
	return fmt.Sprintf("was stopped from repeating the effect %s, which was %s", c.Key, c.First.Phrase())
}

// Effects is a task's effects, in the order in which they were first begun.
type Effects []Effect

// EffectEventTypes lists the events that ReadEffects needs.
func EffectEventTypes() []EventType {
	return []EventType{EventEffectBegun, EventEffectEnded, EventEffectSettled}
}

// ReadEffects folds one task's events, oldest first.
func ReadEffects(events []Event) Effects {
	effects, places := Effects{}, map[string]int{}
	for _, e := range events {
		switch c := e.Change.(type) {
		case EffectBegun:
			if _, again := places[c.Key]; !again {
				places[c.Key], effects = len(effects), append(effects, Effect{})
			}
			effects[places[c.Key]] = Effect{Key: c.Key, Task: e.Task, Handoff: e.Handoff, Status: EffectInDoubt, What: c.What, Begun: e.Stamp}
		case EffectEnded:
			if i, begun := places[c.Key]; begun {
				effect := &effects[i]
				effect.Status, effect.Ended, effect.Exit, effect.Settled, effect.Note = c.Status, &e.Stamp, c.Exit, c.Settled, c.Note
			}
		}
	}
	return effects
}

// Find gives the effect with the key.
func (es Effects) Find(key string) (Effect, bool) {
	if i := slices.IndexFunc(es, func(e Effect) bool { return e.Key == key }); i >= 0 {
		return es[i], true
	}
	return Effect{}, false
}

// With keeps the effects that have the status.
func (es Effects) With(status EffectStatus) Effects {
	return without(es, func(e Effect) bool { return e.Status != status })
}

// BeginEffect records an effect about to happen. Its refusal of a duplicate,
// which has CodeConflict, is recorded too.
func (c *Chain) BeginEffect(h *Handoff, soFar Effects, begun EffectBegun) error {
	if first, found := soFar.Find(begun.Key); found && first.Status != EffectNotDone {
		c.Record(h, EffectRefused{Key: first.Key, First: first.Status})
		if first.Status == EffectDone {
			return Errorf(CodeConflict, "the effect %s has already finished (%s); do not repeat it", first.Key, first.Story())
		}
		return Errorf(CodeConflict, "the effect %s is in doubt (%s); do not repeat it until a supervisor has run: baton effect settle", first.Key, first.Story())
	}
	if h.State == StateEscalated {
		return Errorf(CodeTransition, "cannot begin an effect: %s is escalated; %s", h.ID, h.wayOut())
	}
	err := h.allowsWork("begin an effect", c.By)
	if err == nil {
		c.Record(h, begun)
	}
	return err
}

// EndEffect records how an effect came out, on the handoff that began it, which may have closed since.
// Whoever began it may end it. Only a supervisor may settle it, or correct how it ended.
func (c *Chain) EndEffect(h *Handoff, effect Effect, ended EffectEnded) error {
	beginner := Owner{effect.Begun.By.Name, effect.Begun.By.Run}
	switch {
	case ended.Settled && !c.By.Supervisor:
		return Errorf(CodeForbidden, "cannot settle the effect %s as %s: only a supervisor may; escalate %s", effect.Key, c.By.Name, h.ID)
	case effect.Status == ended.Status && effect.Status != EffectInDoubt:
		return nil
	case ended.Settled:
		if err := needReason("settle an effect", ended.Note); err != nil {
			return err
		}
	case effect.Ended != nil:
		return Errorf(CodeTransition, "the effect %s has ended and is %s (%s); a supervisor can change that with: baton effect settle",
			effect.Key, effect.Status.Phrase(), effect.Story())
	case !beginner.Is(c.By):
		return Errorf(CodeForbidden, "cannot end the effect %s as %s: %s began it; a supervisor can run: baton effect settle",
			effect.Key, Owner{c.By.Name, c.By.Run}, beginner)
	}
	c.Record(h, ended)
	return nil
}
