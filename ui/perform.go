package ui

import (
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

var errNoSubject = errors.New("no handoff is selected here; choose one in the inbox")

// can says why an action is not possible now, or is nil.
func (r *Root) can(action keys.Action) error { return r.judge()(action) }

// judge is can for many actions at once.
func (r *Root) judge() func(keys.Action) error {
	s := r.focused()
	scope := s.Scope()
	row, selected := r.subject()
	return func(action keys.Action) error {
		switch {
		case scope.Has(action):
			return s.Can(action)
		case !action.OnHandoff() || action == keys.New:
			return nil
		case !selected:
			return errNoSubject
		}
		return r.actions.Can(action, row)
	}
}

func (r *Root) perform(action keys.Action) tea.Cmd {
	if err := r.can(action); err != nil {
		if action.OnHandoff() {
			r.keyboard.forgetTypedAhead()
		}
		return pane.Warn(err.Error())
	}
	s := r.focused()
	row, _ := r.subject()
	switch {
	case s.Scope().Has(action) || action.Moves():
		return s.Do(action)
	case action == keys.Edit || action == keys.New || action == keys.Offer && r.editor.Edited(row.ID):
		// Unsaved edits are saved before an offer, so that what is offered is what was seen.
		show := r.goTo(pane.Target{Handoff: row.ID, Pane: pane.Packet})
		return tea.Batch(show, r.focused().Do(action))
	case action.OnHandoff():
		return r.actions.Do(action, row)
	}
	return r.performGlobal(action)
}

func (r *Root) performGlobal(action keys.Action) tea.Cmd {
	switch action {
	case keys.NextPane:
		r.layout.cycle(1)
	case keys.PreviousPane:
		r.layout.cycle(-1)
	case keys.NextHandoff:
		return r.inbox.Do(keys.Down)
	case keys.PriorHandoff:
		return r.inbox.Do(keys.Up)
	case keys.Back:
		cmd, backedOut := r.focused().Back()
		if !backedOut {
			r.layout.back()
		}
		return cmd
	case keys.Palette:
		return pane.Open(r.palette())
	case keys.Help:
		return pane.Open(r.help())
	case keys.Messages:
		return pane.Open(r.messageLog())
	case keys.Suspend:
		return tea.Suspend
	case keys.Quit:
		return r.quit()
	}
	if at := slices.IndexFunc(tabs(), func(t tab) bool { return t.action == action }); at >= 0 {
		return r.showTab(tabs()[at].name)
	}
	return nil
}

// showTab takes the handoff under a full-screen view's cursor along to the pane.
func (r *Root) showTab(name pane.Name) tea.Cmd {
	var find tea.Cmd
	if row, chosen := r.subject(); chosen {
		find = r.inbox.Find(row.ID)
	}
	r.layout.show(name)
	return find
}

// paste takes text pasted outside any input for an agent's reply.
func (r *Root) paste(text string) tea.Cmd {
	if err := r.can(keys.Paste); err != nil {
		return pane.Warn(err.Error())
	}
	row, _ := r.subject()
	return r.actions.Paste(row, text)
}

func (r *Root) copy(request pane.Copying) tea.Cmd {
	r.terminal.Copy(request.Text)
	r.messages.copied = request
	lines := plain.Count(strings.Count(strings.TrimSpace(request.Text), "\n")+1, "line")
	return pane.Notify("Sent " + request.What + " to the terminal's clipboard (" + lines + "); " + keys.For(keys.Messages) + " shows it")
}

// quit lets the panes keep what they can, and then asks if anything would still be lost.
func (r *Root) quit() tea.Cmd {
	if confirm, asking := r.keyed().(*widget.Confirm); asking && confirm == r.farewell {
		return tea.Quit
	}
	var keep []tea.Cmd
	for _, s := range r.seats {
		if drafter, ok := s.Pane.(pane.Drafter); ok {
			keep = append(keep, drafter.Keep())
		}
	}
	r.keyboard.held = slices.Insert(r.keyboard.held, 0, tea.Msg(pane.Call(func() tea.Cmd {
		unsaved := r.unsaved()
		if len(unsaved) == 0 {
			return tea.Quit
		}
		r.farewell = &widget.Confirm{Title: "Quit Baton?", Body: strings.Join(unsaved, "\n"), OnYes: func() tea.Cmd { return tea.Quit }}
		return pane.Open(r.farewell)
	})))
	return tea.Batch(keep...)
}

func (r *Root) unsaved() []string {
	var unsaved []string
	for _, s := range r.seats {
		if drafter, ok := s.Pane.(pane.Drafter); ok && drafter.Unsaved() != "" {
			unsaved = append(unsaved, drafter.Unsaved())
		}
	}
	for _, dialog := range r.dialogs {
		if prompt, ok := dialog.(*widget.Prompt); ok && prompt.Edited() {
			unsaved = append(unsaved, "What you typed under “"+prompt.Title+"” has not been sent.")
		}
	}
	return unsaved
}
