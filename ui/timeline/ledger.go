package timeline

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

func pinMark(entry model.Entry) model.Mark {
	if entry.Pinned {
		return model.MarkUnpinned
	}
	return model.MarkPinned
}

func (p *Pane) canMark(action keys.Action, entry model.Entry) error {
	mark := model.MarkSuperseded // which asks for the same right as retiring
	if action == keys.TimelinePin {
		mark = pinMark(entry)
	}
	_, err := entry.Admits(mark, p.Desk.Actor())
	return err
}

func (p *Pane) pickKind() tea.Cmd {
	return pane.Open(&widget.Picker{
		Title: "Add what to the ledger?",
		Choices: []widget.Choice{
			{Value: string(model.EntryDeadEnd), Label: "Dead end", Detail: "Something that was tried and dropped, so that nobody tries it again."},
			{Value: string(model.EntryConstraint), Label: "Constraint", Detail: "A rule for all later work. Two of the form key: value must agree."},
			{Value: string(model.EntryNotTried), Label: "Not tried", Detail: "Something that was left untried, and may be worth trying."},
			{Value: string(model.EntryDecision), Label: "Decision", Detail: "A settled choice, with its reason."},
		},
		OnPick: func(kind string) tea.Cmd { return p.add(model.EntryKind(kind)) },
	})
}

func (p *Pane) add(kind model.EntryKind) tea.Cmd {
	return p.compose(desk.Decision{Handoff: p.id, Kind: kind}, "Add to the ledger: "+kind.Label(), "It reaches every later receiver in "+p.history.context+", and cannot be edited.")
}

func (p *Pane) supersede(old model.Entry) tea.Cmd {
	const longest = 300
	return p.compose(desk.Decision{Supersedes: old.ID, Kind: old.Kind, Pinned: old.Pinned}, "Supersede "+old.ID.String(), "It replaces: "+plain.Clip(old.String(), longest))
}

// typedEntry is "choice because reason (topic: name)", of which the last two parts are optional.
var typedEntry = plain.Pattern(`(?is)^(.+?)(?:[\s,—–-]*\sbecause\s+(.+?))?(?:\s*\(topic:\s*([^()]+)\))?$`)

// compose asks for an entry on one line and, if that lacks a reason that it needs, for the reason.
func (p *Pane) compose(entry desk.Decision, title, body string) tea.Cmd {
	placeholder := "what, because why"
	if entry.Kind == model.EntryDecision {
		placeholder = "the choice, because the reason (topic: optional)"
	}
	return pane.Open(&widget.Prompt{Title: title, Body: body, Placeholder: placeholder, OnSubmit: func(text string) tea.Cmd {
		parts := typedEntry().FindStringSubmatch(text)
		entry.Choice, entry.Reason, entry.Topic = parts[1], parts[2], parts[3]
		if entry.Reason != "" || !entry.Kind.NeedsReason() {
			return p.decide(entry)
		}
		return pane.Open(&widget.Prompt{Title: "Why?", Body: entry.Choice, Placeholder: "the reason; a choice without one gets reopened", OnSubmit: func(why string) tea.Cmd {
			entry.Reason = why
			return p.decide(entry)
		}})
	}})
}

func (p *Pane) decide(entry desk.Decision) tea.Cmd {
	d := p.Desk
	return pane.Run(func(ctx context.Context) (desk.EntryReceipt, error) { return d.Decide(ctx, entry) }, func(r desk.EntryReceipt) tea.Cmd {
		p.sought = func(m *moment) bool { return m.isEntry() && m.entry.ID == r.ID }
		switch {
		case r.Repeated:
			return pane.Notify(r.ID.String() + " already says that")
		case len(r.Notices) > 0:
			return pane.Warn("Recorded " + r.ID.String() + ". Note: " + strings.Join(r.Notices, "; "))
		}
		return pane.Notify("Recorded " + r.ID.String())
	})
}

func (p *Pane) pin(entry model.Entry) tea.Cmd { return p.mark(entry, pinMark(entry), "") }

func (p *Pane) retire(entry model.Entry) tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Retire " + entry.ID.String(), Body: entry.String() + "\n\nIt leaves later briefs for good, and stays on the record.", Placeholder: "why it no longer holds",
		OnSubmit: func(why string) tea.Cmd { return p.mark(entry, model.MarkRetired, why) },
	})
}

func (p *Pane) mark(entry model.Entry, mark model.Mark, why string) tea.Cmd {
	d := p.Desk
	return pane.Write(func(ctx context.Context) (string, error) {
		_, err := d.MarkEntry(ctx, entry.ID, mark, why)
		return "You " + model.Marked{Entry: entry.ID, Mark: mark}.Describe(), err
	})
}
