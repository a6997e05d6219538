package review

import (
	"fmt"
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/trace"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// shelved is a stored run, and how far its review has come.
type shelved struct {
	trace.Summary
	confirmed int
}

// shelf is the list of stored runs.
type shelf struct {
	widget.List[shelved]
	load pane.Slot
	job  *job
	// opened is the open run as it was when audited.
	opened trace.Summary
}

func newShelf() shelf {
	return shelf{List: widget.List[shelved]{ID: func(s shelved) string { return s.ID.String() }}}
}

func (s *shelf) view(t *themes.Theme, frame pane.Frame, now time.Time, opening bool) string {
	head := []string{titled(t, "Imported runs", t.Muted.Render(plain.Count(len(s.Items()), "run")), frame.Width), ""}
	switch {
	case s.job != nil:
		head = append(head, s.job.view(t, frame.Width), "")
	case opening:
		head[1] = t.Muted.Render("Auditing…")
	case s.load.Err != nil:
		return widget.Empty(t, frame.Width, "The runs cannot be listed.", s.load.Err.Error())
	case len(s.Items()) == 0:
		return widget.Empty(t, frame.Width, "No run has been imported.",
			"Press "+keys.For(keys.ReviewImport)+" to import a log from Claude Code, Codex or another framework. The run need never have used Baton.")
	}
	frame.Height -= len(head)
	return widget.Join(head, s.View(t, frame, func(run shelved, width int, _ bool) []string { return run.draw(t, now, width) }))
}

func (s shelved) draw(t *themes.Theme, now time.Time, width int) []string {
	id := widget.Pad(t.Accent.Render(s.ID.String()), len("T-100 "))
	when := s.Started
	if when.IsZero() {
		when = s.Imported
	}
	ended := t.Muted
	if s.Ending == trace.EndErrored || s.Ending == trace.EndUnfinished || s.Ending == trace.EndInterrupted {
		ended = t.Bad
	}
	facts := []string{t.Muted.Render(plain.Line(string(s.Format))), t.Muted.Render(plain.Count(s.Boundaries, "boundary"))}
	if s.Unfinished > 0 {
		facts = append(facts, t.Bad.Render(fmt.Sprintf("%d unfinished", s.Unfinished)))
	}
	if s.Ending != trace.EndUnknown {
		facts = append(facts, ended.Render(strings.Replace(string(s.Ending), string(trace.EndUnfinished), "cut short", 1)))
	}
	return []string{
		widget.Spread(id+plain.Line(s.Title), t.Muted.Render(widget.Age(now, when)), width),
		widget.Spread(strings.Repeat(" ", widget.Width(id))+strings.Join(facts, t.Muted.Render(" · ")), progress(t, s.confirmed, s.Boundaries), width),
	}
}
