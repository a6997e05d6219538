package review

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/trace/audit"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	switch {
	case p.transcript != nil:
		return p.transcript.can(action)
	case action == keys.ReviewImport:
		return pane.Unless(p.shelf.job == nil, "an import is under way; esc cancels it")
	case action == keys.ReviewRuns:
		return nil
	case p.at() == atRuns:
		return pane.Unless(action != keys.ReviewOpen || len(p.shelf.Items()) > 0, "no run is stored; press "+keys.For(keys.ReviewImport)+" to import a log")
	case p.at() == atHandoff && p.handoff == nil:
		return errors.New("the handoff has not loaded yet")
	}
	return p.canOnSubject(action)
}

func (p *Pane) canOnSubject(action keys.Action) error {
	r, onRow := p.row()
	s, single := p.subject()
	switch action {
	case keys.ReviewOpen:
		return pane.Unless(!onRow || len(r.cites()) > 0, "this line cites nothing; press "+keys.For(keys.ReviewTranscript)+" for the transcript")
	case keys.ReviewCorrect:
		return pane.Unless(r.question != "", "select one of the seven answers to correct it")
	case keys.ReviewUnmark:
		_, corrected := s.Review.Find(audit.MarkCorrection, string(r.question))
		return pane.Unless(r.mark != nil || corrected, "select a note, a tag or a corrected answer to remove it")
	case keys.ReviewConfirm:
		return pane.Unless(p.at() == atHandoff || len(p.run.Boundaries) > 0, "this run has no boundary to confirm")
	case keys.ReviewSort:
		return pane.Unless(len(p.run.Boundaries) > 1, "there is nothing to sort")
	case keys.ReviewDecisive:
		return pane.Unless(len(s.Answers) > 0, "select a boundary to mark it as decisive")
	case keys.ReviewNote, keys.ReviewTag, keys.ReviewWeak, keys.ReviewRescue:
		return pane.Unless(single, "unfold the look-ups with enter, and select one")
	}
	return nil
}

// Back implements pane.Pane.
func (p *Pane) Back() (tea.Cmd, bool) {
	switch {
	case p.transcript != nil:
		if !p.transcript.clearSearch() {
			p.transcript = nil
		}
	case p.shelf.job != nil && p.at() == atRuns:
		p.shelf.job.cancel()
	case p.at() == atBoundary:
		p.level, p.runSheet = atRun, nil
	case p.at() == atRun:
		p.level = atRuns
	case p.level == atRuns:
		p.runLoad.Drop()
		p.level = atHandoff
		return nil, p.selected != 0
	default:
		return nil, false
	}
	return nil, true
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	if p.transcript != nil {
		return p.transcript.do(action)
	}
	switch action {
	case keys.ReviewOpen:
		return p.open()
	case keys.ReviewRuns:
		p.level, p.runSheet = atRuns, nil
	case keys.ReviewImport:
		return p.askImport()
	case keys.ReviewSort:
		p.run.nextOrder()
	case keys.ReviewNext:
		p.stepBoundary(1)
	case keys.ReviewPrevious:
		p.stepBoundary(-1)
	case keys.ReviewTranscript:
		p.openTranscript()
	case keys.ReviewSearch:
		p.openTranscript()
		return p.transcript.do(action)
	case keys.ReviewReport:
		return p.offerReport()
	case keys.ReviewRescue:
		return p.offerRescue()
	default:
		if !p.move(action) {
			return p.mark(action)
		}
	}
	return nil
}

func (p *Pane) move(action keys.Action) bool {
	switch {
	case p.sheet() != nil:
		return p.sheet().Move(action)
	case p.at() == atRun:
		return p.run.Move(action)
	case p.at() == atRuns:
		return p.shelf.Move(action)
	}
	return true
}

func (p *Pane) open() tea.Cmd {
	switch {
	case p.at() == atRuns:
		shelved, _ := p.shelf.Selected()
		return p.openRun(shelved.Summary)
	case p.at() == atRun && p.run.current().id == lookUps:
		p.run.unfolded = !p.run.unfolded
		p.run.arrange()
	case p.at() == atRun:
		p.level, p.runSheet = atBoundary, newSheet(p.run.rows())
	default:
		r, _ := p.row()
		p.openTranscript()
		if p.transcript.cited = r.cites(); r.Verdict != "" {
			p.transcript.why = r.Verdict.Sign() + " " + r.Text
		}
		p.transcript.goToNumber(r.cites()[0])
	}
	return nil
}

func (p *Pane) stepBoundary(by int) {
	p.run.step(by)
	p.runSheet = newSheet(p.run.rows())
}

func (p *Pane) openTranscript() {
	if p.at() == atHandoff {
		p.transcript = newTranscript(p.events)
		return
	}
	p.transcript = newTranscript(p.run.steps)
	if b, single := p.run.current().boundary(); single && int(b.Start) <= p.transcript.count {
		p.transcript.cursor, p.transcript.centre = max(int(b.Start)-1, 0), true
	}
}
