// Package pane is the contract between the screen's root and its panes: what
// the root calls, and the commands by which a pane asks for things in return.
//
// Every method and every "then" function runs on the screen's goroutine and
// may change the pane. Only the functions handed to Load, Fetch, Compute, Run and
// Write run elsewhere; they alone may use the store, and they must not touch the pane.
package pane

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/themes"
	"baton/ui/keys"
)

// Name identifies a pane.
type Name string

// The panes. Shift and Stats take the whole screen.
const (
	Inbox     Name = "Inbox"
	Packet    Name = "Packet"
	Timeline  Name = "Timeline"
	Checklist Name = "Checklist"
	Trace     Name = "Trace"
	Shift     Name = "Shift"
	Stats     Name = "Stats"
)

// Env is what every pane works with. It never changes.
type Env struct {
	Theme *themes.Theme
	// Desk acts as the user. Its Now is the screen's clock.
	Desk *desk.Desk
}

// Frame is the room inside a pane's border and padding.
type Frame struct {
	Width, Height int
	Focused       bool
}

// Keyed is whatever can have the keyboard.
type Keyed interface {
	// Scope gives the keys in force now; it may differ by mode.
	Scope() keys.Scope
	// Do performs an action of the scope, or a movement.
	Do(keys.Action) tea.Cmd
	// Type takes the keys and pastes that a Typing scope does not bind.
	Type(tea.KeyMsg) tea.Cmd
}

// Pane is one part of the screen. Embed Base for the methods that it has no use for.
type Pane interface {
	Keyed
	// Can says why an action of the scope is not possible now, or is nil. The
	// footer lists only possible actions, and Do is called only for them.
	Can(keys.Action) error
	// Back answers Esc, and reports false if the focus should leave the pane.
	Back() (tea.Cmd, bool)

	// Resize gives the pane its room, before it is first shown and whenever that or the focus changes.
	Resize(Frame) tea.Cmd
	// Show asks for a handoff to be loaded, or none if the id is zero. It is
	// called when the selection or the store changes, but never on a hidden
	// pane, which catches up when it appears. With the same id as before, keep
	// the cursor and any edits.
	Show(model.ID) tea.Cmd
	// Reveal follows Show when Go names the pane. Show's load has not finished by then.
	// The packet pane is also sent keys.Edit and keys.New through Do, from anywhere,
	// and keys.Offer while it holds edits.
	Reveal(Target) tea.Cmd
	// View draws the pane. What exceeds the frame is cut off.
	View() string
}

// Unless is an answer for Can: nil if the action is possible, else why not.
func Unless(possible bool, why string) error {
	if possible {
		return nil
	}
	return errors.New(why)
}

// Watcher is a pane that follows the store even while it is hidden.
type Watcher interface {
	// Watch is called first when the inbox has its rows, and then after every change.
	Watch(first bool) tea.Cmd
}

// Drafter is a pane that can hold work which is not yet saved.
type Drafter interface {
	// Unsaved says in a sentence what is not saved, or is empty. Quitting then asks first.
	Unsaved() string
	// Keep makes a last attempt to store work in progress before the screen closes.
	Keep() tea.Cmd
}

// Stopper is a pane that can have work under way which must not outlive the screen.
type Stopper interface {
	// Stop ends that work, and waits until it has ended.
	Stop()
}

// Chooser is a pane with a cursor over handoffs of its own.
type Chooser interface {
	// Chosen is the handoff to which the handoff actions apply while the pane has the focus.
	Chosen() model.ID
	// Acted is called when one of those actions has succeeded.
	Acted(model.ID) tea.Cmd
}

// Detacher is a pane that can show something other than the selected handoff, such as a new packet.
type Detacher interface {
	// Detached reports whether it does so now. The root then leaves out the
	// handoff's title lines and refuses the handoff actions.
	Detached() bool
}

// Base holds what every pane needs, and does nothing.
type Base struct {
	Env
	Frame
}

// Resize keeps the frame.
func (b *Base) Resize(frame Frame) tea.Cmd {
	b.Frame = frame
	return nil
}

// Type ignores the key.
func (*Base) Type(tea.KeyMsg) tea.Cmd { return nil }

// Can allows everything.
func (*Base) Can(keys.Action) error { return nil }

// Back has nothing to back out of.
func (*Base) Back() (tea.Cmd, bool) { return nil, false }

// Reveal leaves the cursor where it is.
func (*Base) Reveal(Target) tea.Cmd { return nil }

// Dialog is a box over the panes, which has the keyboard until it closes.
type Dialog interface {
	Keyed
	// View draws the box, border included, within the given room.
	View(theme *themes.Theme, width, height int) string
}
