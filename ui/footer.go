package ui

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	noticeTime   = 5 * time.Second
	noticeLines  = 3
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
	said := &message{widget.Pass, notice.Text, r.Desk.Now()}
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

func (r *Root) complain(err error) { r.messages.post(&message{widget.Fail, err.Error(), r.Desk.Now()}) }

// footer is a message or else the keys. A long message grows over the panes' last lines.
func (r *Root) footer() []string {
	said, width := r.messages.showing, r.layout.width-2
	if said == nil || len(r.dialogs) > 0 {
		return []string{" " + r.hints(width)}
	}
	lines := said.mark.Say(r.Theme, plain.Clip(said.text, width*(noticeLines+1)), width)
	if len(lines) > noticeLines {
		lines = lines[:noticeLines]
		lines[noticeLines-1] = widget.Spread(lines[noticeLines-1]+"…", widget.Hint(r.Theme, keys.For(keys.Messages), "read all"), width)
	}
	return widget.Indent(" ", lines)
}

// hints lists as many of the keys that work now as fit.
func (r *Root) hints(width int) string {
	const gap = "  "
	layers := r.keyed().Scope().WithShared()
	hints, always := r.hintsOf(layers[0]), ""
	if len(layers) > 1 {
		// The handoff's likeliest next steps outrank all but a pane's first keys.
		handoff := r.hintsOf(withoutEchoes(layers[1], layers[0]))
		first, likeliest := min(len(hints), 3), min(len(handoff), 2)
		switch r.layout.focus {
		case pane.Inbox:
			first, likeliest = min(len(hints), 1), min(len(handoff), 4)
		case pane.Timeline, pane.Trace:
			first = len(hints) // these are for looking back, not for acting
		}
		hints = slices.Concat(hints[:first], handoff[:likeliest], hints[first:], handoff[likeliest:])
		always = strings.Join(r.hintsOf(layers[len(layers)-1]), gap)
	}
	for len(hints) > 0 && widget.Width(strings.Join(hints, gap)+gap+always) > width {
		hints = hints[:len(hints)-1]
	}
	return widget.Spread(strings.Join(hints, gap), always, width)
}

func (r *Root) hintsOf(scope keys.Scope) []string {
	var hints []string
	row, _ := r.subject()
	can := r.judge()
	for _, binding := range scope.Bindings {
		if binding.Footer == "" || binding.Key() == "" {
			continue
		}
		if len(r.dialogs) > 0 || can(binding.Action) == nil && r.likely(binding.Action, row) {
			hints = append(hints, widget.Hint(r.Theme, binding.Key(), binding.Footer))
		}
	}
	return hints
}

// withoutEchoes leaves out the shared keys whose hint the pane gives too, as the shift view does for Enter.
func withoutEchoes(shared, own keys.Scope) keys.Scope {
	shared.Bindings = slices.DeleteFunc(slices.Clone(shared.Bindings), func(b keys.Binding) bool {
		return slices.ContainsFunc(own.Bindings, func(mine keys.Binding) bool { return mine.Footer == b.Footer })
	})
	return shared
}

// likely reports whether a possible action deserves room in the footer.
func (r *Root) likely(action keys.Action, row desk.Row) bool {
	switch action {
	case keys.New:
		return r.layout.focus == pane.Inbox || len(r.attention.rows) == 0
	case keys.EditorOffer:
		return r.editor.Edited(row.ID) || r.actions.Suits(keys.Offer, row)
	}
	return r.actions.Suits(action, row)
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
