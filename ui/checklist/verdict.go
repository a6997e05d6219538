package checklist

import (
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/widget"
)

// headline is the verdict, followed by whatever else needs a supervisor.
func (p *Pane) headline() string {
	d := p.dossier
	mark, verdict, note := p.verdict()
	var others []string
	for _, concern := range d.Concerns {
		switch concern.Reason {
		case model.ReasonOverdue, model.ReasonSilent, model.ReasonToolBreach, model.ReasonEffectInDoubt, model.ReasonConflict, model.ReasonPromotion:
			if !slices.Contains(others, concern.Label) {
				others = append(others, concern.Label)
			}
			if mark != widget.Fail {
				mark = widget.Warning
			}
		}
	}
	if len(others) > 0 && d.State == model.StateAccepted && mark != widget.Fail {
		verdict = plain.Capital(d.Status()) // that the work is unfinished is no news beside these
	}
	verdict = strings.Join(append([]string{verdict}, others...), " · ")
	return widget.Headline(p.Theme, mark, verdict, note, p.Width)
}

// verdict says how the handoff stands, and in a note what follows from that.
func (p *Pane) verdict() (mark widget.Mark, verdict, note string) {
	switch d := p.dossier; d.State {
	case model.StateDraft:
		return widget.Pending, "Not offered yet", keys.For(keys.Offer) + " offers it"
	case model.StateEscalated:
		return widget.Warning, "Escalated by " + d.Escalation.By.Name, "stopped until it is resolved"
	case model.StateRepair:
		return widget.Warning, d.Repair.By.Name + " asks for a repair", "waits on " + d.Giver()
	case model.StateOffered:
		return offerVerdict(d.Handoff)
	case model.StateAccepted, model.StateSubmitted:
		return p.workVerdict()
	}
	return p.endVerdict()
}

func offerVerdict(h model.Handoff) (mark widget.Mark, verdict, note string) {
	note = h.Owner.Name + " still owns the task"
	switch {
	case h.Answer != nil && h.Answer.Verdict == model.Mismatch:
		return widget.Fail, "Read-back refused: " + pointsWith(h.Answer, model.Mismatch), note
	case h.AwaitsVouching():
		return widget.Unsure, "Read-back unsure: " + pointsWith(h.Answer, model.Unsure), "waits for approval"
	case h.AwaitsApproval() && h.Answer != nil:
		return widget.Warning, "Read back, and needs approval", note
	case h.AwaitsApproval():
		return widget.Warning, "Needs approval and a read-back", note
	}
	return widget.Pending, fmt.Sprintf("Waits for %s to read back rev %d", h.To, h.Revision), note
}

func pointsWith(answer *model.Answer, verdict model.Verdict) string {
	var names []string
	for _, v := range answer.Verdicts.With(verdict) {
		names = append(names, strings.ToLower(pointLabel(v.Point)))
	}
	return strings.Join(names, ", ")
}

func (p *Pane) workVerdict() (mark widget.Mark, verdict, note string) {
	d := p.dossier
	stands := plain.Capital(d.Status())
	if d.State == model.StateSubmitted {
		note = d.Receiver() + " claims " + string(d.Work.Submission.Result.Status)
	}
	switch {
	case p.unseen != nil:
		return widget.Warning, stands + "; the gates could not be checked", note
	case p.report == nil:
		return widget.Pending, stands, note
	case len(p.report.Gates.Failed()) > 0:
		mark = widget.Fail
	case len(p.report.Blocking()) == 0:
		mark, note = widget.Pass, keys.For(keys.Done)+" finishes it"
	default:
		mark = widget.Pending
	}
	return mark, stands + ": " + p.report.Verdict(), note
}

func (p *Pane) endVerdict() (mark widget.Mark, verdict, note string) {
	d := p.dossier
	mark, verdict, note = widget.Blank, plain.Capital(d.State.Phrase()), p.stamp(d.Ending.Stamp)
	switch {
	case d.State == model.StateFailed:
		mark = widget.Fail
	case d.State == model.StateDone && len(d.Overrides) > 0:
		mark, verdict = widget.Warning, "Done, with an override"
	case d.State == model.StateDone:
		mark = widget.Pass
	case d.Ending.Next != 0:
		verdict += ": see " + d.Ending.Next.String()
	}
	return mark, verdict, note
}

// stamp says who did something, and how long ago.
func (p *Pane) stamp(s model.Stamp) string {
	return s.By.String() + ", " + widget.Ago(p.Desk.Now(), s.At)
}
