package review

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/trace/audit"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// subject is what the marking keys apply to.
type subject struct {
	audit.Subject
	audit.Sheet
	name string
}

// subject reports false for the folded look-ups, which are several.
func (p *Pane) subject() (subject, bool) {
	if p.at() == atHandoff {
		return subject{audit.Subject{Handoff: p.handoff.ID}, p.handoff.Sheet, p.handoff.ID.String()}, true
	}
	if b, single := p.run.current().boundary(); single {
		return subject{p.run.subject(b.Key), b.Sheet, fmt.Sprint("boundary ", b.Number)}, true
	}
	return subject{p.run.subject(""), audit.Sheet{Review: p.run.Review}, p.run.Audit.ID.String()}, p.run.current().id == wholeRun
}

func (p *Pane) mark(action keys.Action) tea.Cmd {
	s, _ := p.subject()
	switch action {
	case keys.ReviewConfirm:
		return p.confirm(s)
	case keys.ReviewCorrect:
		return p.askCorrection(s)
	case keys.ReviewNote:
		return pane.Open(&widget.Prompt{Title: "Note on " + s.name, OnSubmit: func(text string) tea.Cmd { return p.save(s, audit.Edit{Note: text}) }})
	case keys.ReviewTag:
		return p.askModes(s)
	case keys.ReviewWeak:
		return p.askWeak(s)
	case keys.ReviewDecisive:
		return p.save(s, audit.Edit{Decisive: new(!s.Review.Has(audit.MarkDecisive))})
	case keys.ReviewUnmark:
		r, _ := p.row()
		return p.unmark(s, r)
	}
	return nil
}

func (p *Pane) save(s subject, edit audit.Edit) tea.Cmd {
	d := p.Desk
	edit.Subject = s.Subject
	return pane.Write(func(ctx context.Context) (string, error) {
		changes, err := d.EditReviews(ctx, edit)
		if len(changes) == 0 {
			return "Nothing changed on " + s.name, err
		}
		return "Saved on " + s.name + ": " + strings.Join(changes, "; "), err
	})
}

// confirm moves on at once, so that a second press of the key meets the next boundary.
func (p *Pane) confirm(s subject) tea.Cmd {
	if p.at() == atHandoff {
		return p.save(s, audit.Edit{Confirm: s.Standing})
	}
	var edits []audit.Edit
	for _, b := range p.run.current().boundaries {
		edits = append(edits, audit.Edit{Subject: p.run.subject(b.Key), Confirm: b.Standing})
	}
	notice := "Confirmed " + s.name
	if p.run.current().id == lookUps {
		notice = "Confirmed the look-ups"
	}
	switch {
	case !p.run.advance():
		p.level, p.runSheet = atRun, nil
		notice += "; that was the last. Press " + keys.For(keys.ReviewReport) + " for the post-mortem"
	case p.run.current().id == lookUps:
		p.level, p.runSheet = atRun, nil
	case p.at() == atBoundary:
		p.runSheet = newSheet(p.run.rows())
	}
	if len(edits) == 0 {
		return nil
	}
	d := p.Desk
	return pane.Write(func(ctx context.Context) (string, error) {
		_, err := d.EditReviews(ctx, edits...)
		return notice, err
	})
}

func (p *Pane) askCorrection(s subject) tea.Cmd {
	r, _ := p.row()
	return pane.Open(&widget.Picker{
		Title: r.question.Text(), Body: "Now " + string(r.Verdict) + ": " + r.Text,
		Choices: widget.Choices([]audit.Verdict{audit.OK, audit.Concern, audit.Unknown}),
		OnPick: func(verdict string) tea.Cmd {
			return pane.Open(&widget.Prompt{Title: "Why " + verdict + "?", Optional: true, OnSubmit: func(why string) tea.Cmd {
				return p.save(s, audit.Edit{Correct: []audit.Correction{{Question: r.question, Verdict: audit.Verdict(verdict), Why: why}}})
			}})
		},
	})
}

func (p *Pane) askModes(s subject) tea.Cmd {
	var choices []widget.Choice
	for _, mode := range audit.Modes() {
		_, tagged := s.Review.Find(audit.MarkMode, mode.ID)
		choices = append(choices, widget.Choice{Value: mode.ID, Label: mode.ID + " " + mode.Name, Note: mode.Group, Detail: mode.Sign, Ticked: tagged})
	}
	return pane.Open(&widget.Picker{Title: "Failure modes of " + s.name, Choices: choices, OnPickMany: func(ids []string) tea.Cmd {
		var edit audit.Edit
		for _, mode := range audit.Modes() {
			// Only what this reviewer saw and unticked is removed; another's tag made meanwhile stays.
			if _, tagged := s.Review.Find(audit.MarkMode, mode.ID); slices.Contains(ids, mode.ID) {
				edit.Tag = append(edit.Tag, mode)
			} else if tagged {
				edit.Untag = append(edit.Untag, mode)
			}
		}
		return p.save(s, edit)
	}})
}

func (p *Pane) askWeak(s subject) tea.Cmd {
	return pane.Open(&widget.Picker{
		Title: "Which section of " + s.name + " was weak?", Choices: widget.FieldChoices(),
		OnPick: func(field string) tea.Cmd { return p.save(s, audit.Edit{Weak: new(model.Field(field))}) },
	})
}

func (p *Pane) unmark(s subject, r row) tea.Cmd {
	if r.mark == nil {
		return p.save(s, audit.Edit{Correct: []audit.Correction{{Question: r.question}}})
	}
	switch r.mark.Kind {
	case audit.MarkNote:
		number, _ := strconv.Atoi(r.mark.Value) // Baton numbers the notes
		return pane.Open(&widget.Confirm{Title: "Remove note " + r.mark.Value + " from " + s.name + "?", Body: r.mark.Text,
			OnYes: func() tea.Cmd { return p.save(s, audit.Edit{DropNote: number}) }})
	case audit.MarkMode:
		return p.save(s, audit.Edit{Untag: []audit.Mode{{ID: r.mark.Value}}})
	case audit.MarkWeak:
		return p.save(s, audit.Edit{Weak: new(model.Field)})
	case audit.MarkDecisive:
		return p.save(s, audit.Edit{Decisive: new(false)})
	}
	return p.save(s, audit.Edit{Unconfirm: true})
}
