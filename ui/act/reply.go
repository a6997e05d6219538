package act

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/brief"
	"baton/model/desk"
	"baton/model/plain"
	"baton/model/readback"
	"baton/ui/pane"
	"baton/ui/widget"
)

// accept opens the blank read-back, for the user's own words or the receiver's.
func (a Actions) accept(h model.Handoff) tea.Cmd {
	return a.withPacket(h, func(p model.Packet) tea.Cmd {
		agent := h.To
		if agent == model.Anyone {
			agent = a.desk.Actor().Name
		}
		offer := readback.OfferOf(h, p)
		return a.askReply(h, agent, &widget.Prompt{Title: "Accept " + h.ID.String() + " as " + agent, Body: restated(offer), Text: readback.Form(offer), Form: true})
	})
}

// restated is what the read-back has to cover, since the dialog hides the packet.
func restated(offer readback.Offer) string {
	var lines []string
	for _, point := range []model.Point{model.PointArtifacts, model.PointGoal, model.PointNextAction, model.PointRisks, model.PointAuthority} {
		if stated, _ := readback.Sides(offer, model.ReadBack{}, point); len(stated) > 0 {
			lines = append(lines, plain.Words(point)+": "+strings.Join(stated, "; "))
		}
	}
	return strings.Join(lines, "\n")
}

// Paste takes an agent's whole chat reply, starting from text if that was already pasted.
func (a Actions) Paste(row desk.Row, text string) tea.Cmd {
	ask := func(agent string) tea.Cmd {
		return a.askReply(row.Handoff, agent, &widget.Prompt{
			Title: "Reply from " + agent + " on " + row.ID.String(), Text: text, Placeholder: "paste the whole reply here",
			Body: "Baton finds the read-back, repair request or result in it.",
		})
	}
	if row.To == model.Anyone && row.Acceptance == nil {
		return a.pickAgent(row.Handoff, "Whose reply is it?", "", ask)
	}
	return ask(row.Receiver())
}

func (a Actions) askReply(h model.Handoff, agent string, prompt *widget.Prompt) tea.Cmd {
	me := a.desk.Actor()
	if agent != me.Name {
		prompt.Title += " (relayed by you)"
	}
	speaker := a.desk.As(me.Relaying(agent))
	prompt.Multiline = true
	prompt.OnSubmit = func(text string) tea.Cmd {
		return pane.Run(func(ctx context.Context) (tea.Cmd, error) {
			reply, err := readback.Find(text)
			if err != nil {
				return nil, err
			}
			receipt, err := deliver(ctx, speaker, h.ID, reply)
			// A typed read-back stays open to be mended. An agent's is on record as refused, and is theirs to mend.
			if model.CodeOf(err) == model.CodeReadBack && !prompt.Form {
				return tea.Batch(pane.Go(pane.Target{Handoff: h.ID, Pane: pane.Checklist}), pane.Fail(err)), nil
			}
			return report("Took "+agent+"'s "+reply.Name()+" on", receipt), err
		}, func(outcome tea.Cmd) tea.Cmd { return outcome })
	}
	return pane.Open(prompt)
}

func deliver(ctx context.Context, speaker *desk.Desk, id model.ID, reply readback.Reply) (desk.Receipt, error) {
	switch {
	case reply.ReadBack != nil:
		judgement, err := speaker.Accept(ctx, id, *reply.ReadBack, desk.AcceptOptions{})
		return judgement.Receipt, err
	case reply.Repair != nil:
		return speaker.Repair(ctx, id, *reply.Repair)
	}
	checked, err := speaker.Submit(ctx, id, *reply.Result)
	return checked.Receipt, err
}

func (a Actions) copyBrief(h model.Handoff, chat bool) tea.Cmd {
	write := func(ctx context.Context) (brief.Brief, error) {
		return a.desk.Brief(ctx, h.ID, brief.Options{Chat: chat})
	}
	return pane.Fetch(write, func(written brief.Brief) tea.Cmd {
		what := "the brief of " + h.ID.String()
		if len(written.LeftOut) > 0 {
			what += ", less " + model.List(written.LeftOut) + ","
		}
		return pane.Copy(what, written.Text)
	})
}
