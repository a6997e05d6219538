package editor

import (
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/draft"
	"baton/model/packetfile"
	"baton/ui/pane"
	"baton/ui/usereditor"
)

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
		text, err := readEdited(path)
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

// readEdited removes the file only once its text is safe.
func readEdited(path string) (string, error) {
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
