package review

import (
	"errors"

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
