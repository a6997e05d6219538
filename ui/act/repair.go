package act

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// repair sends submitted work back with a reason. For an offer it first asks which fields are weak.
func (a Actions) repair(h model.Handoff) tea.Cmd {
	if h.State == model.StateSubmitted {
		return a.sendBack(h)
	}
	choices, reason := widget.FieldChoices(), ""
	if h.Answer != nil && h.Answer.Verdict == model.Mismatch {
		var points []string
		for _, v := range h.Answer.Verdicts.With(model.Mismatch) {
			points = append(points, plain.Words(v.Point))
		}
		choices, reason = misread(choices, points), h.Answer.By.Name+"'s read-back was refused on "+model.List(points)+". "
	}
	ask := func(fields []string) tea.Cmd {
		return pane.Open(&widget.Prompt{
			Title: "Ask for a repair of " + h.ID.String(), Body: "The packet goes back to " + h.Giver() + ".", Text: reason,
			Placeholder: "what is missing, wrong or unclear",
			OnSubmit: func(why string) tea.Cmd {
				request := model.RepairRequest{Why: why}
				for _, name := range fields {
					request.Fields = append(request.Fields, model.Field(name))
				}
				return commit("Sent back", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Repair(ctx, h.ID, request) })
			},
		})
	}
	return pane.Open(&widget.Picker{
		Title: "Which fields of " + h.ID.String() + " need repair?", Body: "Tick any, or none. The reason comes next.", Choices: choices,
		OnPickMany: ask,
	})
}

// misread ticks the fields that a read-back got wrong, and puts them first. Its points are named after them.
func misread(choices []widget.Choice, points []string) []widget.Choice {
	var wrong, rest []widget.Choice
	for _, choice := range choices {
		choice.Ticked = slices.Contains(points, plain.Words(choice.Value))
		if choice.Ticked {
			wrong = append(wrong, choice)
		} else {
			rest = append(rest, choice)
		}
	}
	return append(wrong, rest...)
}

func (a Actions) sendBack(h model.Handoff) tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Send " + h.ID.String() + " back to " + h.Receiver(), Body: "The gates that failed go with your reason.",
		Placeholder: "what to mend (optional if a gate failed)", Optional: true,
		OnSubmit: func(why string) tea.Cmd {
			return commit("Sent back", func(ctx context.Context) (desk.Receipt, error) {
				checked, err := a.desk.SendBack(ctx, h.ID, why)
				return checked.Receipt, err
			})
		},
	})
}
