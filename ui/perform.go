package ui

import (
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/ui/keys"
	"baton/ui/pane"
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
// A shift's own packet stays behind: it is low in the inbox, and would hide what is urgent.
func (r *Root) showTab(name pane.Name) tea.Cmd {
	var find tea.Cmd
	if row, chosen := r.subject(); chosen && !row.IsShift() {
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
