package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// attention remembers what has asked for the user, so that only news rings the bell.
type attention struct {
	rows    []desk.Row
	waiting int
	known   map[call]bool
	// ownDoing is set while the next load will show the user's own change.
	ownDoing bool
	title    string
}

// call is one reason for which one handoff needs the user.
type call struct {
	handoff model.ID
	reason  model.Reason
	since   time.Time
}

// attend counts what needs the user, and announces the first thing that is new.
func (r *Root) attend(rows []desk.Row) tea.Cmd {
	a := &r.attention
	calls, news := map[call]bool{}, ""
	a.rows, a.waiting = rows, 0
	for _, row := range rows {
		if row.Group != desk.NeedsYou {
			continue
		}
		a.waiting++
		concerns := row.Concerns
		if len(concerns) == 0 {
			concerns = []model.Concern{{Label: row.Why, Since: row.Waited}}
		}
		for _, concern := range concerns {
			asking := call{row.ID, concern.Reason, concern.Since.UTC()}
			if calls[asking] = true; !a.known[asking] && news == "" {
				news = row.ID.String() + " needs you: " + concern.Label
			}
		}
	}
	ring := news != "" && a.known != nil && !a.ownDoing
	a.known, a.ownDoing = calls, false
	r.retitle()
	if !ring {
		return nil
	}
	r.terminal.Ring()
	if r.messages.showing != nil && r.messages.showing.mark == widget.Fail {
		return nil
	}
	return pane.Warn(news)
}

func (r *Root) retitle() {
	title := "baton: " + plain.Line(r.project)
	if r.attention.waiting > 0 {
		title = "(" + needYou(r.attention.waiting) + ") " + title
	}
	if title != r.attention.title {
		r.attention.title = title
		r.terminal.SetTitle(title)
	}
}
