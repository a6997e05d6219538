package ui

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	noticeTime   = 5 * time.Second
	keptMessages = 50
)

// message is something that the footer said.
type message struct {
	mark widget.Mark
	text string
	at   time.Time
}

// messages is what the footer says now and has said.
type messages struct {
	log     []*message
	showing *message
	copied  pane.Copying
}

func (m *messages) dismiss() { m.showing = nil }

func (m *messages) post(said *message) {
	if last := len(m.log) - 1; last >= 0 && m.log[last].text == said.text {
		m.log = m.log[:last]
	}
	m.log = append(m.log[max(len(m.log)-keptMessages+1, 0):], said)
	m.showing = said
}

// say shows a notice until the next key. Good news also goes by itself.
func (r *Root) say(notice pane.Notice) tea.Cmd {
	if notice.Text == "" {
		return nil
	}
	said := &message{widget.Pass, keys.Reword(notice.Text), r.Desk.Now()}
	r.messages.post(said)
	if notice.Warning {
		said.mark = widget.Warning
		return nil
	}
	return pane.After(noticeTime, func() tea.Cmd {
		if r.messages.showing == said {
			r.messages.dismiss()
		}
		return nil
	})
}

func (r *Root) complain(err error) {
	r.messages.post(&message{widget.Fail, keys.Reword(err.Error()), r.Desk.Now()})
}

func (r *Root) copy(request pane.Copying) tea.Cmd {
	r.terminal.Copy(request.Text)
	r.messages.copied = request
	lines := plain.Count(strings.Count(strings.TrimSpace(request.Text), "\n")+1, "line")
	return pane.Notify("Sent " + request.What + " to the terminal's clipboard (" + lines + "); " + keys.For(keys.Messages) + " shows it")
}

// messageLog shows the recent messages, newest first, and what was last copied.
func (r *Root) messageLog() pane.Dialog {
	t, log, copied := r.Theme, slices.Clone(r.messages.log), r.messages.copied
	return &widget.Reader{Title: "Messages", Lines: func(width int) []string {
		var lines []string
		for _, said := range slices.Backward(log) {
			lead := t.Muted.Render(widget.Pad(widget.Age(r.Desk.Now(), said.at), 4)) + said.mark.Render(t) + " "
			lines = append(lines, widget.Hang(lead, said.text, t.Text, width)...)
		}
		if copied.Text != "" {
			lines = slices.Concat(lines, []string{"", widget.Section(t, "Last copied", width)}, widget.Wrap(copied.Text, width))
		}
		if len(lines) == 0 {
			return []string{t.Muted.Render("Nothing has been reported yet.")}
		}
		return lines
	}}
}
