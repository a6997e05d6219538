package act

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// offer asks for a receiver only if the packet names none.
func (a Actions) offer(h model.Handoff) tea.Cmd {
	if h.To != "" {
		return a.offerTo(h, desk.OfferOptions{})
	}
	return a.pickAgent(h, "Offer "+h.ID.String()+" to whom?", model.Anyone, func(to string) tea.Cmd {
		return a.offerTo(h, desk.OfferOptions{To: to})
	})
}

func (a Actions) offerTo(h model.Handoff, o desk.OfferOptions) tea.Cmd {
	offer := commit("Offered", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Offer(ctx, h.ID, o) })
	return func() tea.Msg {
		msg := offer()
		failure, failed := msg.(pane.Failure)
		switch {
		case failed && model.CodeOf(failure.Err) == model.CodeLint:
			// The packet pane shows each finding beside its field.
			return tea.BatchMsg{pane.Go(pane.Target{Handoff: h.ID, Pane: pane.Packet}), pane.Fail(failure.Err)}
		case failed && model.CodeOf(failure.Err) == model.CodeConflict && !o.Replace:
			o.Replace = true
			cause, _, _ := strings.Cut(failure.Err.Error(), "; add --replace")
			return pane.Opening{Dialog: &widget.Confirm{
				Title: "Offer " + h.ID.String() + " all the same?", Body: plain.Capital(cause) + ". This offer would take the place of that one.",
				OnYes: func() tea.Cmd { return a.offerTo(h, o) },
			}}
		}
		return msg
	}
}

func (a Actions) reassign(h model.Handoff) tea.Cmd {
	return a.pickAgent(h, "Reassign "+h.ID.String()+" to whom?", model.Anyone, func(to string) tea.Cmd {
		body := h.Owner.Name + " stays the owner until " + to + " has read it back."
		return a.rule(h, model.ActionReassign, &widget.Prompt{
			Title: "Reassign " + h.ID.String() + " to " + to, Body: body, Placeholder: "why (optional)", Optional: true,
		}, func(r desk.Ruling) tea.Cmd {
			return commit("Reassigned", func(ctx context.Context) (desk.Receipt, error) {
				return a.desk.Reassign(ctx, h.ID, desk.OfferOptions{To: to}, r)
			})
		})
	})
}

// pickAgent offers the names seen lately, receivers before givers, then last if there is one, and takes any other that is typed.
func (a Actions) pickAgent(h model.Handoff, title, last string, then func(name string) tea.Cmd) tea.Cmd {
	const recent = 100
	fetch := func(ctx context.Context) ([]desk.Row, error) { return a.desk.List(ctx, desk.Filter{Limit: recent}) }
	return pane.Fetch(fetch, func(rows []desk.Row) tea.Cmd {
		var names []string
		add := func(name string) {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for _, row := range rows {
			if name := row.Receiver(); name != model.Anyone && name != h.To && !row.IsShift() {
				add(name)
			}
		}
		for _, row := range rows {
			if row.From != h.To {
				add(row.From)
			}
		}
		add(last)
		return pane.Open(&widget.Picker{
			Title: title, Body: "Choose a name, or type a new one.", Choices: widget.Choices(names), Other: "new name", OnPick: then,
		})
	})
}
