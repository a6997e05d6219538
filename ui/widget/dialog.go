package widget

import (
	"slices"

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
		return append([]string{""}, Clip(Fail.Say(t, keys.Reword(f.problem), width), width, height/2)...)
	}
	return nil
}

// intro is a dialog's opening words and the gap after them, in at most height lines.
func intro(text string, width, height int) []string {
	if text == "" {
		return nil
	}
	return append(Clip(Wrap(text, width), width, height-1), "")
}

func dialogBox(t *themes.Theme, title string, inner, height int, runs ...[]string) string {
	lines := slices.Concat(runs...)
	title = t.Strong.Render(Line(title, inner))
	return Join(Box(t.Focus, title, lines, inner+BoxWidth, min(len(lines)+BoxHeight, height)))
}
