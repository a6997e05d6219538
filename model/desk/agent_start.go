package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/brief"
	"baton/model/plain"
)

const (
	// orientationBytes keeps within what Claude Code and Codex put into an agent's context whole.
	orientationBytes = 8000
	// mostListed and listedTitle keep short a list that an agent has to read.
	mostListed, listedTitle = 10, 80
)

// Orient writes what an agent needs as it starts, or after its history was compacted: the brief of
// what it holds, or else the open offers and the latest continuation. It is empty if there is none of them.
func (s Handover) Orient(ctx context.Context, agent model.Agent) (string, error) {
	held, err := read(ctx, s.core, heldWork(agent))
	if err != nil {
		return "", err
	}
	if len(held) > 0 {
		return read(ctx, s.core, func(tx Tx) (string, error) { return s.heldBriefs(tx, held) })
	}
	// A subagent has its task from its caller, so the session's continuation is not for it.
	continues := agent.Subagent == ""
	if continues {
		// The last run may have died before its stop hook. What is stored is worth giving even if this fails.
		_, _ = s.Refresh(ctx)
	}
	return read(ctx, s.core, func(tx Tx) (string, error) {
		text, err := openOffers(tx, agent)
		if err != nil || !continues {
			return text, err
		}
		continuation, err := s.latestContinuation(tx, orientationBytes-len(text))
		return strings.TrimSpace(text + "\n" + continuation), err
	})
}

func (c *core) heldBriefs(tx Tx, held []holding) (string, error) {
	const mostBriefed = 2
	briefed := held[:min(len(held), mostBriefed)]
	var text strings.Builder
	for _, h := range held[:min(len(held), mostListed)] {
		fmt.Fprintf(&text, "This agent holds %s in Baton as %s, bound by revision %d.", h.ID, h.tie.Holder, h.Acceptance.Revision)
		if h.Revision != h.Acceptance.Revision {
			fmt.Fprintf(&text, " Revision %d has since been offered; `baton brief %s` prints it, for a new read-back.", h.Revision, h.ID)
		}
		text.WriteString("\n")
	}
	room := max((orientationBytes-text.Len())/len(briefed)-1, brief.MinBytes)
	for _, h := range briefed {
		h.Revision = h.Acceptance.Revision // the brief is of what binds the agent, whatever was offered since
		source, err := c.briefSource(tx, h.Handoff)
		if err != nil {
			return "", err
		}
		source.Held = true
		text.WriteString("\n" + brief.Write(source, brief.Options{MaxBytes: room}).Text)
	}
	return text.String(), nil
}

func openOffers(tx Tx, agent model.Agent) (string, error) {
	waiting, err := tiedTo(tx, agent, model.Tie.Waits)
	offers, offersErr := tx.Handoffs(Filter{States: []model.State{model.StateOffered}})
	var text strings.Builder
	for _, h := range waiting[:min(len(waiting), mostListed)] {
		fmt.Fprintf(&text, "This agent has read %s back in Baton, and the work is not its own until a supervisor approves.\n", h.ID)
	}
	// One that has been read back is not open to anybody else, and a shift is for people.
	if offers = slices.DeleteFunc(offers, func(h model.Handoff) bool { return h.WaitingOn() != h.To || h.IsShift() }); len(offers) > 0 {
		fmt.Fprintf(&text, "Baton has %s. `baton brief ID` prints one, and says how its receiver accepts it.\n", plain.Count(len(offers), "open offer"))
	}
	for _, h := range offers[:min(len(offers), mostListed)] {
		fmt.Fprintf(&text, "- %s, %s: %s\n", h.ID, plain.Clip("from "+h.Giver()+" to "+h.To, listedTitle), plain.Clip(h.Title, listedTitle))
	}
	if more := len(offers) - mostListed; more > 0 {
		fmt.Fprintf(&text, "- and %d more, which `baton list --state offered` lists\n", more)
	}
	return text.String(), cmp.Or(err, offersErr)
}

func (c *core) latestContinuation(tx Tx, room int) (string, error) {
	const lead = "The latest continuation in Baton follows. Reading it does not make the work this agent's.\n\n"
	open, err := tx.Handoffs(Filter{States: model.OpenStates()})
	at := slices.IndexFunc(open, func(h model.Handoff) bool {
		return h.Kind == model.Continuation && h.Stage() != model.StateSubmitted && !h.IsShift()
	})
	if err != nil || at < 0 {
		return "", err
	}
	source, err := c.briefSource(tx, open[at])
	if err != nil {
		return "", err
	}
	// A draft, as an imported file is, takes no read-back.
	o := brief.Options{MaxBytes: max(room-len(lead)-1, brief.MinBytes), NoForms: open[at].State == model.StateDraft}
	return lead + brief.Write(source, o).Text, nil
}
