package editor

import (
	"fmt"
	"os"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/contract"
	"baton/model/draft"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/usereditor"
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

func (p *Pane) openPacket(text string) tea.Cmd { return p.openText(unread{Text: text}) }

func (p *Pane) openItem(e draft.Entry) tea.Cmd {
	return p.openText(unread{Text: e.Text + "\n", Entry: &draft.Entry{Place: e.Place, IsNew: e.IsNew}})
}

// openText hands text to the user's editor.
func (p *Pane) openText(u unread) tea.Cmd {
	s, editor := p.sheet, usereditor.Name()
	path, err := usereditor.TempFile("baton-*.md", u.Text)
	if err != nil {
		return pane.Fail(fmt.Errorf("cannot write a file for $EDITOR: %w", err))
	}
	s.away = true
	return pane.Exec(usereditor.Command(path), func(failed error) tea.Cmd {
		s.away = false
		text, err := readBack(path)
		switch {
		case err != nil:
			return pane.Fail(fmt.Errorf("%w; your text is still in %s", err, path))
		case failed != nil && text == u.Text:
			return pane.Fail(fmt.Errorf("%s failed (%w); set $EDITOR to the editor that you use", editor, failed))
		case text == u.Text && u.Entry == nil && s.unread == nil:
			return pane.Notify("Nothing was changed")
		}
		if u.Text = text; failed != nil {
			u.Why = fmt.Sprintf("%s ended with an error (%v), so the text was not taken", editor, failed)
			return p.hold(s, u)
		}
		return p.take(s, u)
	})
}

// readBack removes the file only once its text is safe.
func readBack(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := packetfile.Text(data)
	if err != nil {
		return "", err
	}
	_ = os.Remove(path) // at worst it stays among the temporary files
	return text, nil
}

// take makes edited text part of the sheet, or holds on to it if it cannot be read.
func (p *Pane) take(s *sheet, u unread) tea.Cmd {
	packet, err := u.into(s.packet(), p.Desk.ReadOptions())
	if err != nil {
		u.Why = err.Error()
		return p.hold(s, u)
	}
	at := s.place()
	if u.Entry != nil {
		at = u.Entry.Place
	}
	s.copy.Replace(packet, at)
	if s.unread, s.entry = nil, nil; s.editing {
		s.goTo(at)
	}
	return tea.Batch(p.keep(s), p.turnTo(s))
}

func (p *Pane) hold(s *sheet, u unread) tea.Cmd {
	s.unread, s.entry = &unread{Text: u.Text, Why: u.Why, Entry: u.Entry}, nil
	return tea.Batch(p.keep(s), p.turnTo(s))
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
