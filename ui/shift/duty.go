package shift

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// takeShift accepts the packet that is on the screen. Any of it that has not been in view is shown first.
func (p *Pane) takeShift() tea.Cmd {
	again := pane.Warn("Read this first; then " + keys.For(keys.ShiftTake) + " takes the shift")
	if selected, _ := p.list.Selected(); selected.part != shift.PartHandover {
		p.list.Move(keys.Top)
		return again
	}
	if p.layout(); !p.detail.AtEnd() {
		p.detail.ReadOn()
		return again
	}
	seen := model.Revision{Handoff: p.report.Handover.ID, Number: p.report.Handover.Revision}
	return pane.Run(func(ctx context.Context) (desk.Receipt, error) { return p.Desk.TakeShift(ctx, seen) }, func(receipt desk.Receipt) tea.Cmd {
		if receipt.State != model.StateAccepted {
			return pane.Warn("The shift is yours once a supervisor approves it")
		}
		p.selectFirst(p.following())
		return pane.Notify("You are on duty; escalations to " + receipt.Giver() + " now come to you")
	})
}

// handOver asks to whom, and then for any number of watches.
func (p *Pane) handOver() tea.Cmd {
	names := slices.Clone(p.Desk.Config().Supervisors)
	if held := p.report.Held; held != nil {
		names = slices.Insert(names, 0, held.From)
	}
	if pending := p.report.Handover; pending != nil {
		names = slices.Insert(names, 0, pending.To)
	}
	var others []string
	for _, name := range names {
		if name != p.report.For && !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	return pane.Open(&widget.Picker{
		Title: "Hand the shift to whom?", Body: "Choose a name, or type one.", Choices: widget.Choices(others), Other: "new name",
		OnPick: func(to string) tea.Cmd { return p.draft(shift.Terms{To: to}) },
	})
}

// draft stores the packet at each step, so that backing out loses nothing.
func (p *Pane) draft(terms shift.Terms) tea.Cmd {
	return pane.Run(func(ctx context.Context) (desk.Receipt, error) { return p.Desk.HandShift(ctx, terms, true) }, func(receipt desk.Receipt) tea.Cmd {
		body := receipt.Packet.CurrentState + " Leave this empty to hand over now; Esc keeps the packet for later."
		for _, fact := range shift.HandoverOf(receipt.Handoff, receipt.Packet, "").Watches() {
			body += "\n• " + fact
		}
		return pane.Open(&widget.Prompt{
			Title: "What should " + terms.To + " watch for?", Body: body, Placeholder: "a sign of trouble (optional)", Optional: true,
			OnSubmit: func(sign string) tea.Cmd { return p.watchOrOffer(terms.To, sign) },
		})
	})
}

func (p *Pane) watchOrOffer(to, sign string) tea.Cmd {
	if sign != "" {
		return pane.Open(&widget.Prompt{
			Title: "And what should " + to + " do if it happens?", Body: sign, Placeholder: "what to do (optional)", Optional: true,
			OnSubmit: func(then string) tea.Cmd {
				return p.draft(shift.Terms{To: to, Watches: []shift.Watch{{For: sign, Then: then}}})
			},
		})
	}
	return pane.Run(func(ctx context.Context) (desk.Receipt, error) {
		return p.Desk.HandShift(ctx, shift.Terms{To: to}, false)
	}, func(receipt desk.Receipt) tea.Cmd {
		p.list.Move(keys.Top)
		if len(receipt.Notices) > 0 {
			return pane.Warn("Offered the shift, but " + receipt.Notices[0])
		}
		return pane.Notify("Offered the shift as " + receipt.ID.String() + "; you are on duty until " + to + " takes it")
	})
}

func (p *Pane) endShift() tea.Cmd {
	return pane.Open(&widget.Confirm{
		Title: "End your shift?", Body: "Your next report will start from now. Whatever is open stays in it, and the duty does not move.",
		OnYes: func() tea.Cmd {
			return pane.Write(func(ctx context.Context) (string, error) { return "Your shift has ended", p.Desk.EndShift(ctx) })
		},
	})
}
