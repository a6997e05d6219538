package editor

import (
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/contract"
	"baton/model/draft"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// unread is text from $EDITOR that is not part of the packet yet, and why.
type unread struct {
	Text string `json:"text"`
	Why  string `json:"why"`
	// Entry is set if the text is one value or item and not the whole packet.
	Entry *draft.Entry `json:"entry,omitempty"`

	pager widget.Pager
	width int
}

var lineNumber = plain.Pattern(`line (\d+)`)

// line is the one that the reader's message blames, or zero.
func (u unread) line() int {
	match := lineNumber().FindStringSubmatch(u.Why)
	if match == nil {
		return 0
	}
	line, _ := strconv.Atoi(match[1])
	return line
}

// into gives the packet with the text in it.
func (u unread) into(p model.Packet, options packetfile.Options) (model.Packet, error) {
	if u.Entry != nil {
		e := *u.Entry
		e.Text = u.Text
		return e.Into(p)
	}
	read, err := packetfile.ReadOne([]byte(u.Text), options)
	if err != nil {
		return p, err
	}
	read = contract.KeepInherited(read, p)
	read.GuessKind()
	return read, nil
}

func (p *Pane) doUnread(action keys.Action) tea.Cmd {
	s := p.sheet
	switch action {
	case keys.EditorOpenPacket:
		return p.openText(*s.unread)
	case keys.EditorCopy:
		return pane.Copy("the text", s.unread.Text)
	case keys.EditorDiscard:
		return pane.Open(&widget.Confirm{
			Title: "Discard the text for " + s.name() + "?",
			Body:  "The packet stays as it was before $EDITOR opened.",
			OnYes: func() tea.Cmd {
				s.unread = nil
				return tea.Batch(p.keep(s), p.turnTo(s))
			},
		})
	}
	s.unread.pager.Move(action)
	return nil
}

func (p *Pane) unreadView(room int) []string {
	const linesAbove = 3
	u := p.sheet.unread
	if u.width != p.Width {
		lines, starts := numbered(p.Theme, u.Text, map[int]widget.Mark{u.line(): widget.Fail}, p.Width)
		u.width = p.Width
		u.pager.SetLines(lines)
		u.pager.ScrollTo(starts[min(max(u.line()-1-linesAbove, 0), len(starts)-1)])
	}
	return u.pager.View(p.Theme, p.Width, room)
}
