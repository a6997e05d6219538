package checklist

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (p *Pane) running() bool { return p.job != nil && p.job.handoff == p.id }

func needsCommand(g gate.Gate) error {
	if g.Command == "" {
		return errors.New("select a check that has a command")
	}
	return nil
}

func (p *Pane) canRun() error {
	switch {
	case p.job != nil:
		return errors.New("the checks of " + p.job.handoff.String() + " are still running; wait, or cancel them there")
	case !p.dossier.State.Open():
		return errors.New("cannot run the checks: " + p.id.String() + " is " + p.dossier.State.Phrase())
	case p.report == nil:
		return errors.New("the gates have not loaded yet")
	case len(p.report.Gates.Commands()) == 0:
		return errors.New("the packet has no command to run")
	}
	return nil
}

// askToRun runs exactly the commands that it shows, even if the packet is revised meanwhile.
func (p *Pane) askToRun(gates gate.Gates) tea.Cmd {
	id, commands := p.id, gates.Commands()
	if len(gates.Where(func(g gate.Gate) bool { return !g.Trusted }).Commands()) == 0 {
		return p.start(id, commands)
	}
	place := p.Desk.Root()
	if b := p.dossier.Baseline(); b != nil {
		place = b.Worktree
	}
	return pane.Open(&widget.Confirm{
		Title:    "Run " + plain.Count(len(commands), "command") + " of " + id.String() + "?",
		Body:     "$ " + strings.Join(commands, "\n\n$ ") + "\n\nThis is text from " + p.dossier.Giver() + "'s packet. It runs with your rights, in " + place,
		MustRead: true,
		// The dialog must close first, for the output to show.
		OnYes: func() tea.Cmd { return pane.Aside(func() tea.Cmd { return p.start(id, commands) }) },
	})
}

func (p *Pane) start(id model.ID, commands []string) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	j, d := &job{handoff: id, total: len(commands), cancel: cancel}, p.Desk
	p.job = j
	work := pane.Run(func(context.Context) (outcome, error) { return j.work(ctx, d, commands), nil }, p.finish)
	return tea.Batch(pane.Redraw(func() bool { return p.job == j }), pane.Aside(func() tea.Cmd { return work }))
}

func (p *Pane) finish(o outcome) tea.Cmd {
	id := p.job.handoff
	p.job = nil
	switch {
	case errors.Is(o.err, context.Canceled):
		return tea.Batch(p.look(promptly), pane.Warn("Cancelled the checks of "+id.String()+"; those that had ended are recorded"))
	case o.err != nil:
		return pane.Fail(o.err)
	}
	say := pane.Notify
	if !o.OK {
		say = pane.Warn
	}
	p.held = p.held && id != p.id
	return tea.Batch(p.adopt(o.Checked), say("Ran the checks of "+id.String()+": "+o.Verdict()))
}

// Stop implements pane.Stopper: no command outlives the screen.
func (p *Pane) Stop() {
	if j := p.job; j != nil {
		j.cancel()
		j.working.Lock()
		defer j.working.Unlock()
	}
}

// live shows the running command, and the end of its output as it comes.
func (p *Pane) live() []string {
	t, at := p.Theme, p.job.now()
	if at.number == 0 {
		return []string{widget.Headline(t, widget.Pending, "Starting the checks…", "", p.Width)}
	}
	doing := fmt.Sprintf("Running check %d of %d · %s", at.number, p.job.total, p.Desk.Now().Sub(at.since).Truncate(time.Second))
	command := widget.Hang(t.Muted.Render("$ "), at.command, t.Code, p.Width)
	head := slices.Concat(
		[]string{widget.Spread(t.Strong.Render(doing), widget.Hint(t, keys.For(keys.ChecklistCancel), "cancel"), p.Width)},
		widget.Clip(command, p.Width, p.Height/3), []string{widget.Rule(t, p.Width)})
	return append(head, widget.Tail(at.output, p.Width, p.Height-len(head))...)
}

func (p *Pane) trust(g gate.Gate) tea.Cmd {
	d := p.Desk
	write := func(notice string) tea.Cmd {
		change := func(ctx context.Context) (bool, error) { return d.Trust(ctx, g.Command, g.Trusted) }
		return pane.Run(change, func(bool) tea.Cmd { return tea.Batch(p.look(promptly), pane.Notify(notice+g.Command)) })
	}
	if g.Trusted {
		return write("No longer trusted: ")
	}
	return pane.Open(&widget.Confirm{
		Title:    "Trust this command?",
		Body:     "$ " + g.Command + "\n\nFrom now on exactly this text runs without being confirmed, in any handoff, and agents can have Baton run it.",
		MustRead: true,
		OnYes:    func() tea.Cmd { return write("Trusted: ") },
	})
}
