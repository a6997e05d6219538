package checklist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/widget"
)

// stoppages are what holds the handoff up: an escalation, a request for repair, the clock.
func (p *Pane) stoppages() []row {
	d := p.dossier
	var rows []row
	if e := d.Escalation; d.State == model.StateEscalated {
		rows = append(rows, row{
			id: "escalation", mark: widget.Warning, label: "Escalation", text: e.Why, word: "open", reason: model.ReasonEscalated,
			detail: p.facts(tell("Question", e.Why), tell("Asked by", p.stamp(e.Stamp)), tell("Asked of", e.To),
				tell("Next", keys.For(keys.Resolve)+" resolves it, and "+d.ID.String()+" is "+e.Resume.Phrase()+" again")),
		})
	}
	if r := d.Repair; r != nil && d.State.Open() {
		label, next := "Repair", d.Giver()+" revises the packet, or offers it again"
		if d.Stage() == model.StateAccepted {
			label, next = "Sent back", d.Receiver()+" mends the work and submits again"
		}
		rows = append(rows, row{
			id: "repair", mark: widget.Warning, label: label, text: r.Why, word: "by " + r.By.Name,
			detail: p.facts(tell("Why", r.Why), tell("Fields", model.List(r.Fields)), tell("Asked by", p.stamp(r.Stamp)), tell("Next", next)),
		})
	}
	for _, c := range d.Concerns {
		if c.Reason == model.ReasonOverdue || c.Reason == model.ReasonSilent {
			rows = append(rows, row{
				id: string(c.Reason), mark: widget.Warning, label: plain.Capital(c.Label), text: c.Detail, reason: c.Reason,
				detail: p.facts(tell("Clock", c.Detail), tell("Fallback", d.packet.FailureExit),
					tell("Next", fmt.Sprintf("%s reassigns it, %s closes it as failed", keys.For(keys.Reassign), keys.For(keys.Fail)))),
			})
		}
	}
	return rows
}

// approvalRows say what exactly an approval would cover.
func (p *Pane) approvalRows() []row {
	d := p.dossier
	if !d.AwaitsApproval() {
		return nil
	}
	why := d.Offer.Loosened
	if d.NeedsApproval {
		why = append(slices.Clone(why), cmp.Or(approvalFor(d.packet), "the packet requires approval"))
	}
	return []row{{
		id: "approval", mark: widget.Warning, label: "Approval", text: model.List(why), word: "awaited", reason: model.ReasonApproval,
		detail: p.facts(append([]fact{tell("Why", why...)}, p.approved()...)...),
	}}
}

func approvalFor(p model.Packet) string {
	if p.Authority == nil {
		return ""
	}
	return model.List(p.Authority.ApprovalFor)
}

// approved is what an approval covers.
func (p *Pane) approved() []fact {
	d := p.dossier
	return []fact{
		tell("Covers", fmt.Sprintf("rev %d for %s, and no later revision", d.Revision, d.Receiver())),
		tell("Goal", d.packet.Goal),
		tell("Authority", d.packet.Lines(model.FieldAuthority)...),
		tell("Scope", model.List(d.packet.Scope)),
		tell("Risks", d.packet.Lines(model.FieldRisks)...),
		tell("Digest", d.Digest),
	}
}

// rulingRows are what waits to be settled: effects in doubt, conflicts and advisory memory.
func (p *Pane) rulingRows() []row {
	d := p.dossier
	var rows []row
	for _, e := range d.effects.With(model.EffectInDoubt) {
		rows = append(rows, p.effectRow(e))
	}
	rows = append(rows, p.conflictRows(true)...)
	for _, m := range d.memories {
		rows = append(rows, row{
			id: "memory " + m.Key, mark: widget.Claim, label: "Memory", text: m.Key + ": " + m.Value, word: "to promote", reason: model.ReasonPromotion,
			detail: p.facts(tell("Key", m.Key), tell("Claim", m.Value), tell("Source", cmp.Or(m.Source, "none given")), tell("Written", p.stamp(m.Written))),
			settle: func() tea.Cmd { return p.actions.SettleMemory(m) },
		})
	}
	return rows
}

// conflictRows list the context's open conflicts: those that concern this handoff, or the others.
func (p *Pane) conflictRows(own bool) []row {
	d := p.dossier
	var rows []row
	for _, c := range d.conflicts {
		raised := slices.ContainsFunc(d.Concerns, func(concern model.Concern) bool { return concern.Detail == c.String() })
		if own != (raised || c.First.Handoff == d.ID || c.Second.Handoff == d.ID) {
			continue
		}
		_, about, _ := strings.Cut(c.Label(), ": ")
		r := row{
			id: c.ID.String(), mark: widget.Warning, label: "Conflict " + c.ID.String(), text: about, word: "open",
			detail: func(width, _ int) []string { return widget.Conflict(p.Theme, p.Desk.Now(), c, width) },
			settle: func() tea.Cmd { return p.actions.SettleConflict(c) },
		}
		if c.Possible {
			r.word = "possible"
		}
		if own {
			r.reason = model.ReasonConflict
		}
		rows = append(rows, r)
	}
	return rows
}

func (p *Pane) effectRow(e model.Effect) row {
	r := row{id: "effect " + e.Key, mark: widget.Pass, label: "Effect", text: e.Key, word: e.Status.Phrase()}
	var ended string
	switch {
	case e.Ended == nil:
		ended = "never; it may or may not have happened"
	case e.Settled:
		ended = "settled by " + p.stamp(*e.Ended)
	case e.Exit != nil:
		ended = fmt.Sprintf("Baton saw its command exit %d", *e.Exit)
	default:
		r.mark, r.word, ended = widget.Claim, "claimed "+r.word, "reported by "+p.stamp(*e.Ended)
	}
	if e.What != "" {
		r.text += ": " + e.What
	}
	switch e.Status {
	case model.EffectInDoubt:
		r.mark, r.reason, r.settle = widget.Unsure, model.ReasonEffectInDoubt, func() tea.Cmd { return p.actions.SettleEffect(e) }
	case model.EffectNotDone:
		r.mark = widget.Blank
	}
	r.detail = p.facts(tell("Key", e.Key), tell("Action", e.What), tell("Begun", p.stamp(e.Begun)+", on "+e.Handoff.String()), tell("Ended", ended), tell("Note", e.Note))
	return r
}

func (p *Pane) overrideRows() []row {
	var rows []row
	for i, o := range p.dossier.Overrides {
		rows = append(rows, row{
			id: fmt.Sprint("override ", i), mark: widget.Warning, label: "Override", text: o.Why, word: "by " + o.By.Name,
			detail: p.facts(tell("Why", o.Why), tell("Set aside", "the rules for "+string(o.Action)), tell("By", p.stamp(o.Stamp))),
		})
	}
	return rows
}

// recordRows are what has been decided already.
func (p *Pane) recordRows() []row {
	d := p.dossier
	var rows []row
	if a := d.Approval; a != nil {
		rows = append(rows, row{
			id: "approval", mark: widget.Pass, label: "Approval", text: fmt.Sprint("rev ", d.Revision), word: "by " + a.By.Name,
			detail: p.facts(append([]fact{tell("By", p.stamp(*a))}, p.approved()...)...),
		})
	}
	if e := d.Escalation; e != nil && e.Resolution != nil {
		rows = append(rows, row{
			id: "escalation", mark: widget.Pass, label: "Escalation", text: e.Resolution.Why, word: "resolved",
			detail: p.facts(tell("Question", e.Why), tell("Asked by", p.stamp(e.Stamp)), tell("Answer", e.Resolution.Why), tell("By", p.stamp(e.Resolution.Stamp))),
		})
	}
	for _, e := range d.effects {
		if e.Status != model.EffectInDoubt {
			rows = append(rows, p.effectRow(e))
		}
	}
	return rows
}

// endingRows say why a handoff closed, if somebody gave a reason.
func (p *Pane) endingRows() []row {
	e := p.dossier.Ending
	if e == nil || e.Why == "" {
		return nil
	}
	return []row{{
		id: "ending", mark: widget.Blank, label: plain.Capital(p.dossier.State.Phrase()), text: e.Why, word: "by " + e.By.Name,
		detail: p.facts(tell("Why", e.Why), tell("Weak in", string(e.Weak)), tell("By", p.stamp(e.Stamp))),
	}}
}
