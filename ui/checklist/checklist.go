// Package checklist is the acceptance checklist: whether ownership may move,
// and whether the work is done. What Baton observed stands apart from what an agent claimed.
package checklist

import (
	"cmp"
	"context"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/ui/act"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Pane is the acceptance checklist.
type Pane struct {
	pane.Base
	actions act.Actions

	id      model.ID
	loading pane.Slot
	dossier *dossier
	// report is nil until the checkout has been looked at, and unseen says why a look failed.
	report *gate.Report
	unseen error
	looks  queue
	diff   fileDiff
	diffs  queue

	rows widget.List[row]
	// held is set once the cursor must stay where it is, whatever others write.
	held bool
	job  *job
}

// New makes the pane.
func New(env pane.Env) *Pane {
	p := &Pane{Base: pane.Base{Env: env}, actions: act.New(env.Desk)}
	p.rows.ID, p.rows.Heading = func(r row) string { return r.id }, row.isHeading
	return p
}

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	if p.running() {
		return keys.RunningChecks()
	}
	return keys.Checklist(p.dossier != nil && p.dossier.Acceptance != nil)
}

// Resize implements pane.Pane. Files change without a word to the store, so gaining the focus takes a new look.
func (p *Pane) Resize(frame pane.Frame) tea.Cmd {
	arrived := frame.Focused && !p.Focused
	if p.Frame = frame; arrived && p.dossier != nil {
		return p.look(promptly)
	}
	return nil
}

// Reveal implements pane.Pane: the cursor goes to what is most urgent, once that has loaded.
func (p *Pane) Reveal(pane.Target) tea.Cmd {
	p.held = false
	return p.Show(p.id)
}

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	if action == keys.ChecklistCancel {
		return nil
	}
	if p.dossier == nil {
		return errors.New("no handoff is shown; choose one in the inbox")
	}
	r, _ := p.rows.Selected()
	switch action {
	case keys.ChecklistOpen:
		return pane.Unless(r.detail != nil, "no row is selected")
	case keys.ChecklistSettle:
		return pane.Unless(r.settle != nil, "select an effect in doubt, a memory that awaits promotion or a conflict to settle it")
	case keys.ChecklistTick:
		return p.canTick(r.gate)
	case keys.ChecklistWaive:
		return p.canWaive(r.gate)
	case keys.ChecklistRun:
		return p.canRun()
	case keys.ChecklistRunOne:
		return cmp.Or(needsCommand(r.gate), p.canRun())
	case keys.ChecklistTrust:
		return cmp.Or(needsCommand(r.gate), p.needsSupervisor("trust a command"))
	}
	return nil
}

func (p *Pane) canTick(g gate.Gate) error {
	switch {
	case g.ID == "":
		return errors.New("select a done criterion, or a check that has no command, to tick it")
	case !g.Manual:
		return errors.New("cannot tick: this gate opens on what Baton observes; a supervisor can override it with " + keys.For(keys.ChecklistWaive))
	case p.dossier.State != model.StateSubmitted:
		return errors.New("cannot tick: " + p.id.String() + " is " + p.dossier.State.Phrase() + ", and only submitted work is reviewed")
	}
	return nil
}

func (p *Pane) canWaive(g gate.Gate) error {
	switch {
	case g.ID == "":
		return errors.New("select a gate of the work to override it; " + keys.For(keys.Override) + " overrides a read-back")
	case g.Open():
		return errors.New("this gate is already open")
	case p.dossier.Acceptance == nil || !p.dossier.State.Open():
		return errors.New("cannot override a gate: " + p.id.String() + " is " + p.dossier.State.Phrase())
	}
	return p.needsSupervisor("override a gate")
}

func (p *Pane) needsSupervisor(to string) error {
	if me := p.Desk.Actor(); !me.Supervisor {
		return errors.New("cannot " + to + " as " + me.Name + ": only a supervisor may")
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	r, _ := p.rows.Selected()
	switch action {
	case keys.ChecklistOpen:
		return p.open(r)
	case keys.ChecklistTick:
		return p.tick(r.gate)
	case keys.ChecklistSettle:
		return r.settle()
	case keys.ChecklistWaive:
		return p.waive(r.gate)
	case keys.ChecklistRun:
		return p.askToRun(p.report.Gates)
	case keys.ChecklistRunOne:
		return p.askToRun(gate.Gates{r.gate})
	case keys.ChecklistCancel:
		p.job.cancel()
		return nil
	case keys.ChecklistTrust:
		return p.trust(r.gate)
	case keys.ChecklistLook:
		return tea.Batch(p.look(promptly), pane.Notify("Looking at the checkout again"))
	}
	p.rows.Move(action)
	p.held = true
	return p.previewDiff()
}

func (p *Pane) open(r row) tea.Cmd {
	if r.file.Path != "" {
		return p.openDiff(r.file)
	}
	return pane.Open(&widget.Reader{Title: p.id.String() + ": " + r.label, Lines: func(width int) []string { return r.detail(width, widget.Unlimited) }})
}

func (p *Pane) tick(g gate.Gate) tea.Cmd {
	id := p.id
	return p.change("", func(ctx context.Context) (desk.Checked, error) { return p.Desk.Tick(ctx, id, g.ID, g.Ticked != nil) })
}

func (p *Pane) waive(g gate.Gate) tea.Cmd {
	id := p.id
	return pane.Open(&widget.Prompt{
		Title: "Override the gate " + g.ID + " of " + id.String(), Placeholder: "why",
		Body: gate.Gates{g}.Explain() + "\n\nThe override and your reason stay on the record. It lapses if what the gate shows changes.",
		OnSubmit: func(why string) tea.Cmd {
			return p.change("Overrode the gate "+g.ID, func(ctx context.Context) (desk.Checked, error) { return p.Desk.OverrideGate(ctx, id, g.ID, why) })
		},
	})
}

// change writes, and shows the gates as the write left them without waiting for another look.
func (p *Pane) change(notice string, write func(context.Context) (desk.Checked, error)) tea.Cmd {
	p.held = true
	return pane.Run(write, func(checked desk.Checked) tea.Cmd { return tea.Batch(p.adopt(checked), pane.Notify(notice)) })
}

// arrange lists the rows anew and, unless the cursor is held, puts it on the most urgent.
func (p *Pane) arrange() tea.Cmd {
	rows := p.allRows()
	p.rows.SetItems(rows)
	if !p.held {
		p.rows.Move(keys.Top)
		for _, reason := range append(model.Reasons(), unconfirmed) {
			if at := slices.IndexFunc(rows, func(r row) bool { return r.reason == reason }); at >= 0 {
				p.rows.Select(rows[at].id)
				break
			}
		}
		p.held = p.Focused && p.report != nil
	}
	return p.previewDiff()
}
