// Package editor is the packet editor.
package editor

import (
	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Pane is the packet editor.
type Pane struct{ pane.Base }

// New makes the pane.
func New(env pane.Env) *Pane { return &Pane{Base: pane.Base{Env: env}} }

// Scope implements pane.Pane.
func (*Pane) Scope() keys.Scope { return keys.Editor() }

// Show implements pane.Pane.
func (*Pane) Show(model.ID) tea.Cmd { return nil }

// Do implements pane.Pane.
func (*Pane) Do(keys.Action) tea.Cmd { return nil }

// View implements pane.Pane.
func (p *Pane) View() string { return widget.Empty(p.Theme, p.Width, "Nothing to show.", "") }
