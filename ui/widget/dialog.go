package widget

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

// The widths that dialogs take when the screen has the room.
const (
	narrowDialog = 72
	wideDialog   = 104
)

// form is what the dialogs that are answered have in common. An answer's
// command runs while the dialog is still open. If it ends in a failure, as
// pane.Fail, pane.Run and pane.Write can, the dialog stays with all that was
// typed and shows the error. Otherwise it closes.
type form struct {
	busy    bool
	problem string
}

func (f *form) submit(dialog pane.Dialog, answer func() tea.Cmd) tea.Cmd {
	if f.busy {
		return nil
	}
	cmd := answer()
	if cmd == nil {
		return pane.Close(dialog)
	}
	f.busy, f.problem = true, ""
	return func() tea.Msg {
		msg := cmd()
		failure, failed := msg.(pane.Failure)
		if !failed {
			return pane.Closing{Dialog: dialog, Then: msg}
		}
		return pane.Call(func() tea.Cmd {
			f.busy, f.problem = false, failure.Err.Error()
			return pane.Fail(failure.Err)
		})
	}
}

// status is the lines under a dialog's content.
func (f *form) status(t *themes.Theme, width, height int) []string {
	switch {
	case f.busy:
		return []string{"", t.Muted.Render("Working…")}
	case f.problem != "":
		return append([]string{""}, atMost(Fail.Say(t, f.problem, width), height/2)...)
	}
	return nil
}

// intro is a dialog's opening words and the gap after them, in at most height lines.
func intro(text string, width, height int) []string {
	if text == "" {
		return nil
	}
	return append(atMost(Wrap(text, width), height-1), "")
}

func atMost(lines []string, height int) []string {
	if height = max(height, 1); len(lines) > height {
		lines = lines[:height]
		lines[height-1] += " …"
	}
	return lines
}

func dialogBox(t *themes.Theme, title string, inner, height int, runs ...[]string) string {
	lines := strings.Split(Join(runs...), "\n")
	title = t.Strong.Render(Line(title, inner))
	return Join(Box(t.Focus, title, lines, inner+BoxWidth, min(len(lines)+BoxHeight, height)))
}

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
		c.body.ScrollTo(c.body.top + max(c.body.height-1, 0))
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
	if c.read = c.read || c.body.top == c.body.lastTop(); c.MustRead && !c.read {
		yes = "read on"
	}
	answers := []string{"", Hint(t, "y", yes) + "   " + Hint(t, "n", "no (default)")}
	return dialogBox(t, c.Title, inner, height, body, answers, status)
}

// Reader shows a text that scrolls.
type Reader struct {
	Title string
	// Lines gives the styled text for a width. It is called again only when that changes.
	Lines func(width int) []string

	pager Pager
	width int
}

// Read is a Reader of anybody's plain text.
func Read(title, text string) *Reader {
	return &Reader{Title: title, Lines: func(width int) []string { return Wrap(text, width) }}
}

// Scope implements pane.Dialog.
func (*Reader) Scope() keys.Scope { return keys.Reader() }

// Type implements pane.Dialog.
func (*Reader) Type(tea.KeyMsg) tea.Cmd { return nil }

// Do implements pane.Dialog.
func (r *Reader) Do(action keys.Action) tea.Cmd {
	if r.pager.Move(action) {
		return nil
	}
	return pane.Close(r)
}

// View implements pane.Dialog.
func (r *Reader) View(t *themes.Theme, width, height int) string {
	inner := min(width, wideDialog) - BoxWidth
	if inner != r.width {
		r.width = inner
		r.pager.SetLines(r.Lines(inner))
	}
	return dialogBox(t, r.Title, inner, height, r.pager.View(t, inner, height-BoxHeight))
}
