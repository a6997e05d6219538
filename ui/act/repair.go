package act

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/pane"
	"baton/ui/widget"
)

// repair sends submitted work back with a reason. For an offer it first asks which fields are weak.
func (a Actions) repair(h model.Handoff) tea.Cmd {
	if h.State == model.StateSubmitted {
		return a.sendBack(h)
	}
	ask := func(fields []string) tea.Cmd {
		return pane.Open(&widget.Prompt{
			Title: "Ask for a repair of " + h.ID.String(), Body: "The packet goes back to " + h.Giver() + ".",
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
		Title: "Which fields of " + h.ID.String() + " need repair?", Body: "Tick any, or none. The reason comes next.", Choices: sections(),
		OnPickMany: ask,
	})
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

// sections lists a packet's fields, those of its identity last.
func sections() []widget.Choice {
	var content, identity []widget.Choice
	for _, f := range model.Fields() {
		choice := widget.Choice{Value: string(f), Label: f.Label(), Note: string(f.Group())}
		if f.Group() == model.GroupIdentity {
			identity = append(identity, choice)
		} else {
			content = append(content, choice)
		}
	}
	return slices.Concat(content, identity)
}
