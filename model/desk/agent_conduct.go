package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/conduct"
	"baton/model/gate"
	"baton/model/plain"
	"baton/model/secret"
)

// Tie joins the agent to the handoff that its call accepted, if the store bears that out.
// A read-back that waits for a supervisor binds the agent from the moment ownership moves.
func (s Work) Tie(ctx context.Context, agent model.Agent, attempt conduct.Attempt) error {
	if attempt.Refused {
		return nil
	}
	return s.write(ctx, func(u *unit) error {
		h, err := u.Handoff(attempt.Handoff)
		if err != nil {
			return err
		}
		existing, err := u.TiesTo(h.ID)
		tie, stands := h.TieFor(agent)
		repeated := slices.ContainsFunc(existing, func(t model.Tie) bool { return t.Agent == agent && t.ReadBack.Equal(tie.ReadBack) })
		if err != nil || !stands || repeated || !attempt.Earns(tie, existing, u.At) {
			return err
		}
		return cmp.Or(u.DropOutdatedTies(tie), u.PutTie(tie))
	})
}

// verdict is how a call breaks one handoff that the agent holds.
type verdict struct {
	holding
	breaches []conduct.Breach
}

// Guard compares a tool call with what the agent holds, and records how it breaks that.
// If the config says to deny such a call, it gives the reason for the agent.
func (s Work) Guard(ctx context.Context, agent model.Agent, call conduct.Call) (denial string, err error) {
	const longestReason = 500
	found, err := read(ctx, s.core, func(tx Tx) (verdict, error) { return judgeCall(tx, agent, call) })
	if err != nil || len(found.breaches) == 0 {
		return "", err
	}
	deny := s.config.Hook.Mode == model.HookDeny
	var breaches []model.ToolBreached
	var reasons []string
	for _, breach := range found.breaches[:min(len(found.breaches), mostListed)] {
		breach.Denied = deny
		breaches, reasons = append(breaches, breach.ToolBreached), append(reasons, plain.Clip(secret.Mask(breach.Why), longestReason))
	}
	if err := s.As(found.tie.Actor()).RecordBreach(ctx, found.ID, breaches...); err != nil || !deny {
		return "", err
	}
	return fmt.Sprintf("Baton stopped this call, which breaks %[1]s (rev %[2]d): %[3]s. If the work needs it, ask a supervisor with `baton escalate %[1]s --as %[4]q --why …`.",
		found.ID, found.Acceptance.Revision, strings.Join(reasons, "; "), found.tie.Holder.Name), nil
}

// judgeCall gives the verdict of the held handoff that the call fits best, since it may be work for any of them.
func judgeCall(tx Tx, agent model.Agent, call conduct.Call) (best verdict, err error) {
	held, err := heldWork(agent)(tx)
	for i, h := range held {
		packet, packetErr := tx.Packet(h.Binding())
		err = cmp.Or(err, packetErr)
		breaches := conduct.Judge(call, conduct.Contract{Handoff: h.Handoff, Packet: packet, Untrusted: func(id model.ID) []string {
			commands, checksErr := untrustedChecks(tx, id)
			err = cmp.Or(err, checksErr)
			return commands
		}})
		if i == 0 || len(breaches) < len(best.breaches) {
			best = verdict{h, breaches}
		}
	}
	return best, err
}

func untrustedChecks(tx Tx, id model.ID) ([]string, error) {
	found, err := tx.Handoffs(Filter{IDs: []model.ID{id}})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	packet, packetErr := tx.Packet(found[0].Binding())
	trusts, err := readTrusts(tx)
	return slices.DeleteFunc(gate.Commands(packet), trusts.Has), cmp.Or(packetErr, err)
}

// WrapUp re-reads the known handoff files as an agent stops. If mayRemind is set and the
// agent is leaving work with nothing to show, it gives a reminder, once for each acceptance.
func (s Work) WrapUp(ctx context.Context, agent model.Agent, mayRemind bool) (reminder string, err error) {
	held, err := read(ctx, s.core, heldWork(agent))
	if err != nil {
		return "", err
	}
	if _, err := s.speakingFor(held).Refresh(ctx); err != nil || !mayRemind {
		return "", err
	}
	due, err := read(ctx, s.core, func(tx Tx) ([]holding, error) { return dueReminders(tx, agent) })
	if err != nil || len(due) == 0 {
		return "", err
	}
	err = s.write(ctx, func(u *unit) error {
		due, err = dueReminders(u, agent) // hooks run in parallel
		for _, h := range due {
			h.tie.Reminded = true
			err = cmp.Or(err, u.PutTie(h.tie))
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return remind(due), nil
}

func dueReminders(tx Tx, agent model.Agent) ([]holding, error) {
	held, err := heldWork(agent)(tx)
	return slices.DeleteFunc(held, func(h holding) bool {
		if h.tie.Reminded || h.State != model.StateAccepted {
			return true
		}
		left, trailErr := leftATrail(tx, h)
		err = cmp.Or(err, trailErr)
		return left
	}), err
}

// leftATrail reports whether the holder has recorded progress or written an onward handoff since the work last came to it.
func leftATrail(tx Tx, h holding) (bool, error) {
	since := h.tie.ReadBack
	if h.Repair != nil {
		since = h.Repair.At
	}
	progress, err := tx.Events(EventFilter{Handoff: h.ID, Types: []model.EventType{model.EventProgressed}, Last: 1})
	if err != nil || len(progress) > 0 && !progress[0].At.Before(since) {
		return true, err
	}
	later, err := tx.Handoffs(Filter{ChangedSince: since})
	return slices.ContainsFunc(later, func(next model.Handoff) bool {
		own := next.Task == h.Task || next.Giver() == h.tie.Holder.Name
		return own && next.ID > h.ID && next.State != model.StateWithdrawn
	}), err
}

func remind(due []holding) string {
	var lines []string
	for _, h := range due {
		lines = append(lines, fmt.Sprintf("You hold %[1]s (%[2]s) as %[3]s, and it has no result, progress or onward handoff. "+
			"Record how it stands with Baton's tools or commands: `baton submit %[1]s` if the work has ended, `baton progress %[1]s STEP` if it has not, "+
			"`baton escalate %[1]s` if you are stuck, or offer an onward packet. Baton reminds you only once.",
			h.ID, plain.Clip(h.Title, listedTitle), h.tie.Holder.Name))
	}
	if len(due) > 0 && due[0].tie.Subagent != "" {
		lines = append(lines, "Your next reply replaces your report, so give the full report again.")
	}
	return strings.Join(lines, "\n")
}
