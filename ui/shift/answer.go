package shift

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	switch selected, _ := p.list.Selected(); {
	case selected.queued():
		return keys.Shift(string(selected.Item.Answer()))
	case selected.Conflict != nil:
		return keys.Shift(string(shift.SettleConflict))
	}
	return keys.Shift("")
}

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	selected, found := p.list.Selected()
	switch action {
	case keys.ShiftTake:
		if h := p.report.Handover; h == nil || !h.Yours {
			return errors.New("no shift waits for you to take it")
		}
	case keys.ShiftAnswer, keys.ShiftOpen, keys.ShiftNote:
		if selected.Handoff == 0 && (action != keys.ShiftAnswer || selected.Conflict == nil) {
			return errors.New("no handoff is selected")
		}
	case keys.ShiftSnooze, keys.ShiftPutOff:
		if !selected.asks() && (action == keys.ShiftSnooze || selected.part != shift.PartSnoozed) {
			return errors.New("only an item that needs a decision can be snoozed")
		}
	case keys.ShiftWake:
		if selected.part != shift.PartSnoozed {
			return errors.New("choose a row under “Snoozed” to wake it")
		}
	case keys.ShiftSection, keys.ShiftRead, keys.ShiftCopy:
		if !found {
			return errors.New("the report is empty")
		}
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	if p.list.Move(action) {
		return nil
	}
	selected, _ := p.list.Selected()
	switch action {
	case keys.ShiftAnswer:
		return p.answer(selected)
	case keys.ShiftOpen:
		return lookCloser(selected)
	case keys.ShiftSnooze:
		return p.snooze(selected, "1h")
	case keys.ShiftPutOff:
		return pane.Open(&widget.Picker{
			Title: "Snooze " + selected.Name + " for how long?", Body: "It wakes sooner if something new happens to it.",
			Choices: widget.Choices([]string{"4h", "8h", "1d", "1w", "15m"}), Other: "this long",
			OnPick: func(length string) tea.Cmd { return p.snooze(selected, length) },
		})
	case keys.ShiftWake:
		return p.wake(selected)
	case keys.ShiftNote:
		return p.note(selected)
	case keys.ShiftRead:
		p.layout()
		p.detail.ReadOn()
	case keys.ShiftSection:
		p.nextSection()
	case keys.ShiftSince:
		return p.askSince()
	case keys.ShiftCopy:
		return pane.Copy("the shift report", p.report.Markdown(time.Local))
	case keys.ShiftTake:
		return p.takeShift()
	case keys.ShiftHand:
		return p.handOver()
	case keys.ShiftEnd:
		return p.endShift()
	}
	return nil
}

// sharedAnswers are the answers that are handoff actions, and so have a key of their own too.
var sharedAnswers = map[shift.Answer]keys.Action{
	shift.Resolve: keys.Resolve, shift.Approve: keys.Approve, shift.AskRepair: keys.Repair, shift.SendBack: keys.Repair,
	shift.Reassign: keys.Reassign, shift.Finish: keys.Done, shift.Accept: keys.Accept, shift.Edit: keys.Edit,
}

func (p *Pane) answer(selected row) tea.Cmd {
	if selected.Conflict != nil {
		return p.actions.SettleConflict(*selected.Conflict)
	}
	if !selected.queued() {
		return lookCloser(selected)
	}
	answer, evidence := selected.Item.Answer(), selected.Item.Evidence
	switch action, shared := sharedAnswers[answer]; {
	case shared:
		return pane.Perform(action)
	case answer == shift.SettleEffect && len(evidence.Effects) > 0:
		return p.actions.SettleEffect(evidence.Effects[0])
	case answer == shift.SettleConflict && len(evidence.Conflicts) > 0:
		return p.actions.SettleConflict(evidence.Conflicts[0])
	case answer == shift.SettleMemory && len(evidence.Memories) > 0:
		return p.actions.SettleMemory(evidence.Memories[0])
	}
	return lookCloser(selected)
}

func lookCloser(selected row) tea.Cmd {
	target := pane.Target{Handoff: selected.Handoff, Pane: pane.Checklist}
	switch item := selected.Item; {
	case selected.part == shift.PartDecisions || item != nil && item.Reason == model.ReasonConflict:
		target.Pane = pane.Timeline
	case item == nil:
		target.Pane = pane.Packet
	case selected.part == shift.PartFinished && item.State == model.StateFailed:
		target.Pane = pane.Trace
	}
	return pane.Go(target)
}

func write[T any](notice string, change func(context.Context) (T, error)) tea.Cmd {
	return pane.Run(change, func(T) tea.Cmd { return pane.Notify(notice) })
}

func (p *Pane) snooze(selected row, length string) tea.Cmd {
	span, err := model.ParseSpan(length)
	if err != nil {
		return pane.Fail(err)
	}
	notice := "Snoozed " + selected.Name + " for " + length
	if c := selected.Conflict; c != nil {
		return write(notice, func(ctx context.Context) (shift.Unplaced, error) { return p.Desk.SnoozeConflict(ctx, c.ID, span) })
	}
	return write(notice+", or until something new happens to it",
		func(ctx context.Context) (desk.Receipt, error) { return p.Desk.Snooze(ctx, selected.Handoff, span) })
}

func (p *Pane) wake(selected row) tea.Cmd {
	notice := "Woke " + selected.Name
	if c := selected.Conflict; c != nil {
		return write(notice, func(ctx context.Context) (shift.Unplaced, error) { return p.Desk.WakeConflict(ctx, c.ID) })
	}
	return write(notice, func(ctx context.Context) (desk.Receipt, error) { return p.Desk.Wake(ctx, selected.Handoff) })
}

// note stays on the item, which a note does not decide.
func (p *Pane) note(selected row) tea.Cmd {
	id := selected.Handoff
	return pane.Open(&widget.Prompt{
		Title: "Note on " + id.String(), Body: selected.Text, Placeholder: "what the next person should know",
		OnSubmit: func(text string) tea.Cmd {
			return write("Noted on "+id.String(), func(ctx context.Context) (desk.Receipt, error) { return p.Desk.Note(ctx, id, text) })
		},
	})
}

func (p *Pane) askSince() tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Report since when?", Body: "Leave it empty for the end of your last shift.",
		Placeholder: "8h, 3d, yesterday, 18:00 or a date", Optional: true,
		OnSubmit: func(text string) tea.Cmd {
			since, err := model.ParseSince(text, p.Desk.Now().Local())
			if err != nil && text != "" {
				return pane.Fail(err)
			}
			p.since = since
			return p.Show(0)
		},
	})
}
