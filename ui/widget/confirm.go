package widget

import (
	tea "github.com/charmbracelet/bubbletea"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Confirm asks a question whose default answer is no. A long Body scrolls.
type Confirm struct {
	// Title is the question, and names its target.
	Title string
	Body  string
	OnYes func() tea.Cmd
	// MustRead makes yes turn the page until the end of Body has been in view.
	MustRead bool

	form
	body Pager
	read bool
}

// Scope implements pane.Dialog.
func (*Confirm) Scope() keys.Scope { return keys.Confirm() }

// Type implements pane.Dialog.
func (c *Confirm) Type(key tea.KeyMsg) tea.Cmd {
	if action, ok := (keys.Layers{keys.Move()}).Lookup(key.String()); ok {
		c.body.Move(action)
	}
	return nil
}

// Do implements pane.Dialog.
func (c *Confirm) Do(action keys.Action) tea.Cmd {
	switch {
	case action != keys.Submit:
		return pane.Close(c)
	case c.MustRead && !c.read:
		c.body.ReadOn()
		return nil
	}
	return c.submit(c, c.OnYes)
}

// View implements pane.Dialog.
func (c *Confirm) View(t *themes.Theme, width, height int) string {
	inner := min(width, narrowDialog) - BoxWidth
	status := c.status(t, inner, height)
	c.body.SetLines(Wrap(c.Body, inner))
	const answerLines = 2
	body, yes := c.body.View(t, inner, height-BoxHeight-answerLines-len(status)), "yes"
	if c.read = c.read || c.body.AtEnd(); c.MustRead && !c.read {
		yes = "read on"
	}
	answers := []string{"", Hint(t, "y", yes) + "   " + Hint(t, "n", "no (default)")}
	return dialogBox(t, c.Title, inner, height, body, answers, status)
}
