package review

import (
	"fmt"
	"strings"

	"baton/model/plain"
	"baton/model/trace/audit"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/widget"
)

// View implements pane.Pane.
func (p *Pane) View() string {
	t := p.Theme
	switch {
	case p.transcript != nil && p.at() == atHandoff:
		return p.transcript.view(t, p.Frame, t.Strong.Render("Events"))
	case p.transcript != nil:
		return p.transcript.view(t, p.Frame, p.run.title(t))
	case p.at() == atRuns:
		return p.shelf.view(t, p.Frame, p.Desk.Now(), p.runLoad.Loading())
	case p.at() != atHandoff:
		return p.run.view(t, p.Frame, p.runSheet)
	case p.handoffLoad.Err != nil:
		return widget.Empty(t, p.Width, "This handoff cannot be audited.", p.handoffLoad.Err.Error())
	case p.handoff == nil:
		return ""
	}
	frame := p.Frame
	frame.Height -= 3
	runs := widget.Hint(t, keys.For(keys.ReviewImport), "import an agent's log")
	if n := len(p.shelf.Items()); n > 0 {
		runs = widget.Hint(t, keys.For(keys.ReviewRuns), "review "+plain.Count(n, "imported run")) + "  " + runs
	}
	answers := p.handoffSheet.withEvidence(t, p.handoffSheet.view(t, frame), p.events, frame)
	return widget.Join([]string{verdict(t, p.handoff.Sheet, p.Width), ""}, widget.Fill(answers, frame.Height), []string{widget.Fit(runs, p.Width)})
}

// titled is a section's heading with a remark at its end.
func titled(t *themes.Theme, title, remark string, width int) string {
	if remark == "" {
		return widget.Section(t, title, width)
	}
	return widget.Fit(widget.Section(t, title, max(width-widget.Width(remark)-1, len(title)+1))+" "+remark, width)
}

func progress(t *themes.Theme, confirmed, boundaries int) string {
	switch {
	case boundaries == 0:
		return ""
	case confirmed >= boundaries:
		return t.Good.Render("✓ all confirmed")
	}
	return t.Muted.Render(fmt.Sprintf("%d/%d confirmed", confirmed, boundaries))
}

func markOf(verdict audit.Verdict) widget.Mark { return widget.Mark(verdict.Sign()) }

// verdict sums up a sheet in a line, with how far its review has come.
func verdict(t *themes.Theme, s audit.Sheet, width int) string {
	mark, counts := widget.Pass, []string{"no concern"}
	if n := s.Answers.Count(audit.Concern); n > 0 {
		mark, counts = widget.Fail, []string{plain.Count(n, "concern")}
	} else if s.Answers.Count(audit.OK) == 0 {
		mark, counts = widget.Unsure, []string{"too little on record"}
	}
	counts = append(counts, fmt.Sprintf("%d unknown", s.Answers.Count(audit.Unknown)), fmt.Sprintf("%d ok", s.Answers.Count(audit.OK)))
	left := mark.Style(t).Bold().Render(string(mark)+" "+counts[0]) + t.Muted.Render(" · "+strings.Join(counts[1:], " · "))
	return widget.Spread(left, reviewState(t, s), width)
}

func reviewState(t *themes.Theme, s audit.Sheet) string {
	state := t.Muted.Render("not confirmed")
	switch {
	case s.Confirmed():
		state = t.Good.Render("✓ confirmed")
	case s.Lapsed():
		state = t.Warn.Render("! changed since confirmed")
	}
	if s.Review.Has(audit.MarkDecisive) {
		state = t.Warn.Render("★ decisive") + "  " + state
	}
	return state
}
