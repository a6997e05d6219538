package act

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (a Actions) finish(h model.Handoff) tea.Cmd {
	title := "Close " + h.ID.String() + " as done?"
	done := func(r desk.Ruling) tea.Cmd { return a.done(h, r) }
	if h.NeedsOverride(model.ActionDone, a.desk.Actor()) {
		return a.rule(h, model.ActionDone, &widget.Prompt{Title: title, Body: h.Title}, done)
	}
	result := h.Work.Submission.Result
	return pane.Open(&widget.Confirm{
		Title: title, Body: h.Title + "\n\n" + h.Receiver() + " claims " + string(result.Status) + ". " + result.Summary,
		OnYes: func() tea.Cmd { return done(desk.Ruling{}) },
	})
}

func (a Actions) done(h model.Handoff, r desk.Ruling) tea.Cmd {
	return commit("Finished", func(ctx context.Context) (desk.Receipt, error) {
		checked, err := a.desk.Done(ctx, h.ID, r)
		return checked.Receipt, err
	})
}

func (a Actions) withdraw(h model.Handoff) tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Withdraw " + h.ID.String(), Body: closing(h), Placeholder: "why",
		OnSubmit: func(why string) tea.Cmd {
			return commit("Withdrew", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Withdraw(ctx, h.ID, why) })
		},
	})
}

func (a Actions) fail(h model.Handoff) tea.Cmd {
	return pane.Open(&widget.Picker{
		Title:   "Which section of " + h.ID.String() + " let the work down?",
		Choices: append([]widget.Choice{{Label: "None: the packet was not at fault"}}, sections()...),
		OnPick: func(weak string) tea.Cmd {
			return pane.Open(&widget.Prompt{
				Title: "Close " + h.ID.String() + " as failed", Body: closing(h), Placeholder: "what went wrong",
				OnSubmit: func(why string) tea.Cmd {
					return commit("Recorded the failure of", func(ctx context.Context) (desk.Receipt, error) {
						return a.desk.Fail(ctx, h.ID, model.Field(weak), why)
					})
				},
			})
		},
	})
}

func closing(h model.Handoff) string {
	text := h.Title + "\nThis closes it for good."
	if h.HeldBy(h.Owner.Name) {
		text += " The task returns to " + h.Giver() + "."
	}
	return text
}
