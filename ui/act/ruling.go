package act

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/pane"
	"baton/ui/widget"
)

// rule opens the prompt for a supervisor's ruling. On work that they received
// themselves it is an override, says so, and needs a reason.
func (a Actions) rule(h model.Handoff, action model.Action, prompt *widget.Prompt, then func(desk.Ruling) tea.Cmd) tea.Cmd {
	override := h.NeedsOverride(action, a.desk.Actor())
	if override {
		prompt.Body += "\n\nYou received this work yourself, so this is recorded as an override."
		prompt.Optional, prompt.Placeholder = false, "why"
	}
	prompt.OnSubmit = func(why string) tea.Cmd { return then(desk.Ruling{Why: why, Override: override}) }
	return pane.Open(prompt)
}

// approve shows what is being approved, and approves only that revision.
func (a Actions) approve(h model.Handoff) tea.Cmd {
	approve := func(r desk.Ruling) tea.Cmd {
		return commit("Approved", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Approve(ctx, h.Latest(), r) })
	}
	return a.withPacket(h, func(p model.Packet) tea.Cmd {
		title := fmt.Sprintf("Approve %s rev %d for %s?", h.ID, h.Revision, h.Receiver())
		return pane.Open(&widget.Confirm{Title: title, Body: atStake(h, p), MustRead: true, OnYes: func() tea.Cmd {
			if h.NeedsOverride(model.ActionApprove, a.desk.Actor()) {
				return a.rule(h, model.ActionApprove, &widget.Prompt{Title: title, Body: h.Title}, approve)
			}
			return approve(desk.Ruling{})
		}})
	})
}

func atStake(h model.Handoff, p model.Packet) string {
	parts := []string{h.Title}
	add := func(heading string, lines []string) {
		if len(lines) > 0 {
			parts = append(parts, heading+"\n• "+strings.Join(lines, "\n• "))
		}
	}
	add("Compared with the task's earlier contract, it", h.Offer.Loosened)
	if h.AwaitsVouching() {
		add("The read-back is unsure", []string{h.Answer.Verdicts.Explain(model.Unsure)})
	}
	for _, f := range []model.Field{model.FieldGoal, model.FieldAuthority, model.FieldRisks} {
		add(f.Label(), p.Lines(f))
	}
	return strings.Join(parts, "\n\n")
}

func (a Actions) escalate(h model.Handoff) tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Escalate " + h.ID.String(), Placeholder: "what must be decided, and why",
		Body: h.Title + "\nThe work stops until a supervisor resolves this.",
		OnSubmit: func(why string) tea.Cmd {
			return commit("Escalated", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Escalate(ctx, h.ID, "", why) })
		},
	})
}

func (a Actions) resolve(h model.Handoff) tea.Cmd {
	return a.rule(h, model.ActionResolve, &widget.Prompt{
		Title: "Resolve " + h.ID.String(), Body: h.Escalation.By.Name + ": " + h.Escalation.Why,
		Placeholder: "your answer; it joins the ledger, for every later receiver",
	}, func(r desk.Ruling) tea.Cmd {
		return commit("Resolved", func(ctx context.Context) (desk.Receipt, error) { return a.desk.Resolve(ctx, h.ID, r) })
	})
}

func (a Actions) override(h model.Handoff) tea.Cmd {
	const stays = " The override and your reason stay on the record."
	if h.State == model.StateSubmitted {
		return pane.Open(&widget.Prompt{
			Title: "Override the gates of " + h.ID.String(), Body: "It closes as done, whatever its gates say." + stays, Placeholder: "why",
			OnSubmit: func(why string) tea.Cmd { return a.done(h, desk.Ruling{Why: why, Override: true}) },
		})
	}
	assign := func(to string) tea.Cmd {
		return pane.Open(&widget.Prompt{
			Title: "Override the read-back of " + h.ID.String(), Placeholder: "why",
			Body: to + " becomes the owner now, without a matching read-back." + stays,
			OnSubmit: func(why string) tea.Cmd {
				return commit("Overrode the read-back of", func(ctx context.Context) (desk.Receipt, error) {
					return a.desk.Assign(ctx, h.ID, to, why)
				})
			},
		})
	}
	if h.Receiver() == model.Anyone {
		return a.pickAgent(h, "Who is to own "+h.ID.String()+"?", "", assign)
	}
	return assign(h.Receiver())
}
