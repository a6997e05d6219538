// Package shift is the shift change: a queue of what needs a decision, then what else has happened.
package shift

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
	"baton/ui/act"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// listed is how many files, decisions and finished handoffs the screen loads, each.
const listed = 100

// Pane is the shift change.
type Pane struct {
	pane.Base
	actions act.Actions

	slot, dutySlot pane.Slot
	// since is the start that the user chose, if they have.
	since  time.Time
	report shift.Report
	ready  bool
	list   widget.List[row]
	detail detail
}

// row is a line of the report or, with a title, the heading of a section.
type row struct {
	shift.Line
	part  shift.Part
	title string
}

func (r row) id() string { return string(r.part) + r.title + r.Name }

func (r row) queued() bool { return r.part == shift.PartQueue && r.Item != nil }

// asks reports whether the row waits for a decision: a handoff in the queue, or a conflict that has none.
func (r row) asks() bool { return r.part.Asks() && r.title == "" }

// New makes the pane.
func New(env pane.Env) *Pane {
	p := &Pane{Base: pane.Base{Env: env}, actions: act.New(env.Desk)}
	p.list.ID = row.id
	p.list.Heading = func(r row) bool { return r.title != "" }
	return p
}

// Watch implements pane.Watcher. It keeps the header's duty current and, at the start, opens the pane if there is news.
func (p *Pane) Watch(first bool) tea.Cmd {
	duty := pane.Load(&p.dutySlot, p.Desk.Duty, func(duty model.Duty) tea.Cmd { return pane.OnDuty(duty.Name) })
	if !first {
		return duty
	}
	return tea.Batch(duty, p.load(func() tea.Cmd {
		if !p.report.HasNews() {
			return nil
		}
		return pane.Go(pane.Target{Pane: pane.Shift, Unprompted: true})
	}))
}

// Show implements pane.Pane. The report is the same whichever handoff the inbox has selected.
func (p *Pane) Show(model.ID) tea.Cmd { return p.load(func() tea.Cmd { return nil }) }

func (p *Pane) load(then func() tea.Cmd) tea.Cmd {
	d, options := p.Desk, desk.ShiftOptions{Since: p.since, Limit: listed}
	return pane.Load(&p.slot, func(ctx context.Context) (shift.Report, error) { return d.Shift(ctx, options) }, func(report shift.Report) tea.Cmd {
		p.take(report)
		return then()
	})
}

// take shows a report. If what was to be decided under the cursor has been, the cursor goes on to the next.
func (p *Pane) take(report shift.Report) {
	was, had := p.list.Selected()
	following := p.following()
	if old, now := p.report.Handover, report.Handover; old != nil && now != nil && old.Revision != now.Revision {
		p.detail = detail{} // what was read is no longer what would be taken
	}
	p.report, p.ready = report, true
	p.list.SetItems(rowsOf(report))
	switch {
	case !had && (report.Handover == nil || !report.Handover.Yours):
		p.selectFirst(p.following())
	case was.asks() && !p.stillAsks(was):
		p.selectFirst(append(following[1:], p.following()...))
	}
}

// stillAsks reports whether the cursor is on the same item as before, and that item still has its reason.
func (p *Pane) stillAsks(was row) bool {
	now, _ := p.list.Selected()
	return now.id() == was.id() && (now.Item == nil || now.Item.Reason == was.Item.Reason || now.Item.Has(was.Item.Reason))
}

func rowsOf(report shift.Report) []row {
	var rows []row
	for _, section := range report.Sections() {
		if section.Part != shift.PartHandover && section.Part != shift.PartQueue { // the headline heads these
			rows = append(rows, row{part: section.Part, title: section.Title()})
		}
		for _, line := range section.Lines {
			rows = append(rows, row{Line: line, part: section.Part})
		}
		if section.More > 0 {
			rows = append(rows, row{part: section.Part, Line: shift.Line{Text: section.Rest()}})
		}
	}
	return rows
}

// following lists the queue from the cursor on, and then from its start.
func (p *Pane) following() []row {
	rows := p.list.Items()
	at := min(p.list.Index(), len(rows))
	return slices.DeleteFunc(slices.Concat(rows[at:], rows[:at]), func(r row) bool { return !r.asks() })
}

func (p *Pane) selectFirst(rows []row) {
	if !slices.ContainsFunc(rows, func(r row) bool { return p.list.Select(r.id()) }) {
		p.list.Move(keys.Top)
	}
}

// Chosen implements pane.Chooser.
func (p *Pane) Chosen() model.ID {
	selected, _ := p.list.Selected()
	return selected.Handoff
}

// Acted implements pane.Chooser. It goes on even if the item still has something else to decide, which then comes round again.
func (p *Pane) Acted(id model.ID) tea.Cmd {
	if selected, _ := p.list.Selected(); selected.queued() && selected.Handoff == id {
		if next := p.following()[1:]; len(next) > 0 {
			p.selectFirst(next)
		}
	}
	return nil
}

// nextSection goes to the first row under the next heading.
func (p *Pane) nextSection() {
	selected, _ := p.list.Selected()
	later := slices.Clone(p.list.Items()[p.list.Index():])
	p.selectFirst(slices.DeleteFunc(later, func(r row) bool { return r.part == selected.part }))
}
