package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model/plain"
)

// The types of Saved.
const (
	EventDrafted EventType = "drafted"
	EventRevised EventType = "revised"
)

func init() { register[Saved](EventDrafted, EventRevised) }

// Saved records a new revision. It repeats the few values that the rules need,
// so that they outlast a purge of the packet.
type Saved struct {
	Revision      int       `json:"revision"`
	Digest        string    `json:"digest"`
	Kind          Kind      `json:"kind"`
	From          string    `json:"from,omitempty"`
	To            string    `json:"to,omitempty"`
	Deadline      time.Time `json:"deadline,omitzero"`
	NeedsApproval bool      `json:"needs_approval,omitempty"`
	Previous      ID        `json:"previous,omitzero"`
	Source        string    `json:"source,omitempty"`
	// Founder is the first owner of a task that starts with this packet.
	Founder string `json:"founder,omitempty"`
	// LintErrors counts what kept the packet from being offered when it was saved.
	LintErrors int    `json:"lint_errors,omitempty"`
	Packet     Packet `json:"packet" baton:"text"`
}

// Type implements Change.
func (c Saved) Type() EventType {
	if c.Revision == 1 {
		return EventDrafted
	}
	return EventRevised
}

// Describe implements Change.
func (c Saved) Describe() string {
	switch {
	case c.Revision > 1:
		return fmt.Sprintf("saved rev %d", c.Revision)
	case c.Source != "":
		return "imported " + c.Source
	}
	return "drafted a " + string(c.Kind) + " packet"
}

func (c Saved) searchText() string {
	var lines []string
	for _, f := range Fields() {
		lines = append(lines, f.spec().lines(&c.Packet)...) // Lines would copy the packet for each field
	}
	return strings.Join(lines, "\n")
}

func (c Saved) applyTo(h *Handoff, e Event) {
	const longestTitle = 200
	if c.Revision == 1 {
		h.ID, h.State, h.Created, h.Source = e.Handoff, StateDraft, e.Stamp, c.Source
	}
	h.Task, h.Context, h.Previous = e.Task, e.Context, c.Previous
	h.Revision, h.Digest, h.Title = c.Revision, c.Digest, plain.Clip(c.Packet.Heading(), longestTitle)
	if e.Purged {
		h.Title, h.Purged = "(purged)", true
	}
	h.Kind, h.From, h.To, h.Deadline, h.NeedsApproval = c.Kind, c.From, c.To, c.Deadline, c.NeedsApproval
	h.Answer, h.Approval = nil, nil
}

func (c Saved) applyToTask(t *Task, _ Event) {
	if c.Founder != "" {
		t.Owner = Owner{Name: c.Founder}
	}
}

// Version is a packet about to be saved, with what was found out about it.
type Version struct {
	Packet     Packet
	LintErrors int
	// Source is the file that the packet was read from, if any.
	Source string
}

// Draft adds a handoff to the chain.
func (c *Chain) Draft(id ID, v Version) (*Handoff, error) {
	if err := cmp.Or(v.Packet.checkNames(), c.checkShiftAuthor(v)); err != nil {
		return nil, err
	}
	h := &Handoff{ID: id}
	c.save(h, v)
	return h, nil
}

// Revise saves a new revision of a handoff that base was the latest revision of.
// One that has been offered must then be offered again; see Reoffer. A draft
// from another chain moves to this one.
func (c *Chain) Revise(h *Handoff, base int, v Version) error {
	if err := cmp.Or(h.NeedText("edit"), h.Allows(ActionEdit, c.By), v.Packet.checkNames(), c.checkShiftAuthor(v)); err != nil {
		return err
	}
	if base != h.Revision {
		return Errorf(CodeConflict, "%s has moved on to rev %d since you opened rev %d; see `baton diff %s`, then edit again",
			h.ID, h.Revision, base, h.ID)
	}
	if h.State != StateDraft && (h.Task != v.Packet.Task || h.Context != v.Packet.Context) {
		return Errorf(CodeTransition, "cannot move %s from task %s in context %s once it has been offered; keep those, or draft a new packet",
			h.ID, h.Task, h.Context)
	}
	if h.Acceptance != nil && !c.By.Supervisor {
		if v.Packet.To != h.To {
			return Errorf(CodeForbidden, "cannot change the receiver of %s: %s holds it; ask a supervisor to reassign it", h.ID, h.Receiver())
		}
		if v.Packet.From != h.From { // withdrawing it would then give the task to somebody who never read it back
			return Errorf(CodeForbidden, "cannot change the sender of %s: %s accepted it from %s; keep that, or ask a supervisor", h.ID, h.Receiver(), h.From)
		}
	}
	c.save(h, v)
	return nil
}

// checkShiftAuthor keeps the ShiftTask for those who may hand the shift over, since its owner is on duty.
// A file never joins it: agents write files that a supervisor's Baton then reads by itself.
func (c *Chain) checkShiftAuthor(v Version) error {
	if c.Task.Name != ShiftTask || v.Source == "" && (c.By.Supervisor || c.By.Name == c.Task.Owner.Name) {
		return nil
	}
	return Errorf(CodeForbidden, "the task %s is kept for `baton shift hand`, by a supervisor or the person on duty; name another task", ShiftTask)
}

func (c *Chain) save(h *Handoff, v Version) {
	p := v.Packet
	saved := Saved{
		Revision: h.Revision + 1, Digest: p.Digest(), Kind: p.Kind, From: p.From, To: p.To, Deadline: p.Deadline,
		NeedsApproval: p.NeedsApproval(), Previous: h.Previous, Source: v.Source, LintErrors: v.LintErrors, Packet: p,
	}
	if !slices.Contains(c.Handoffs, h) {
		saved.Previous = 0
		if latest := c.Latest(); latest != nil {
			saved.Previous = latest.ID
		}
		c.Handoffs = append(c.Handoffs, h)
	}
	// Until anything is offered, naming the sender only corrects who founded the task. A bystander cannot.
	entitled := c.By.Supervisor || slices.Contains([]string{"", c.By.Name}, c.Task.Owner.Name) || c.By.Name == h.Created.By.Name
	if entitled && saved.Previous == 0 && h.Offer == nil && c.Task.Contract.Handoff == 0 {
		saved.Founder = cmp.Or(p.From, h.Created.By.Name, c.By.Name)
	}
	h.Context = p.Context
	c.Record(h, saved)
}

// Addressed gives the packet with the names that the handoff has settled: an
// offer can supply its sender and receiver without making a revision.
func (h Handoff) Addressed(p Packet) Packet {
	p.Kind, p.Task, p.Context, p.From, p.To = h.Kind, h.Task, h.Context, h.From, h.To
	return p
}

// Unsaved is an editor's work in progress. It is kept apart from revisions.
type Unsaved struct {
	// Handoff is zero for a packet that has never been saved.
	Handoff ID `json:"handoff,omitzero"`
	// Base is the revision that the editing started from.
	Base   int    `json:"base,omitempty"`
	Packet Packet `json:"packet"`
	// Text is anything typed that is not yet part of the packet, in the editor's own form.
	Text string    `json:"text,omitempty"`
	At   time.Time `json:"at"`
}
