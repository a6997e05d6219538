package act

import (
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (a Actions) finish(h model.Handoff) tea.Cmd {
	title := "Close " + h.ID.String() + " as done?"
	done := func(r desk.Ruling) tea.Cmd { return a.done(h, r) }
	if h.NeedsOverride(model.ActionDone, a.desk.Actor()) {
		return a.rule(h, model.ActionDone, &widget.Prompt{Title: title, Body: h.Title}, done)
	}
	look := func(ctx context.Context) (desk.Checked, error) { return a.desk.Check(ctx, h.ID) }
	return pane.Fetch(look, func(checked desk.Checked) tea.Cmd {
		if blocking := checked.Blocking(); len(blocking) > 0 {
			return tea.Batch(pane.Go(pane.Target{Handoff: h.ID, Pane: pane.Checklist}), pane.Warn(closedGates(h.ID, blocking)))
		}
		return pane.Open(&widget.Confirm{
			Title: title, Body: toConfirm(h, checked.Report), MustRead: true, OnYes: func() tea.Cmd { return done(desk.Ruling{}) },
		})
	})
}

// closedGates says why work cannot be finished, and names the checklist's keys for the ways on.
func closedGates(id model.ID, blocking gate.Gates) string {
	var ways []string
	if len(blocking.Commands()) > 0 {
		ways = append(ways, keys.For(keys.ChecklistRun)+" runs the checks")
	}
	if len(blocking.Ticking(false).Keys) > 0 {
		ways = append(ways, keys.For(keys.ChecklistTick)+" ticks")
	}
	ways = append(ways, keys.For(keys.Repair)+" sends the work back", keys.For(keys.Override)+" overrides")
	return fmt.Sprintf("%s has %s closed: %s. %s", id, plain.Count(len(blocking), "gate"), model.List(ways), plain.Capital(blocking.Explain()))
}

// toConfirm sets the claim beside the points that finishing will tick.
func toConfirm(h model.Handoff, report gate.Report) string {
	result := h.Work.Submission.Result
	text := h.Title + "\n\n" + h.Receiver() + " claims " + string(result.Status) + ". " + result.Summary
	for i, g := range report.Unconfirmed() {
		if i == 0 {
			text += "\n\nWith yes, you confirm:"
		}
		text += "\n• " + g.Text
	}
	return text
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
		Choices: append([]widget.Choice{{Label: "None: the packet was not at fault"}}, widget.FieldChoices()...),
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
