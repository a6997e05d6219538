package widget

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/plain"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

// maxEditable is the size of paste beyond which editing it would be slow. A
// longer one is held whole, after what was typed.
const maxEditable = 8 << 10

// Prompt asks for text: one line, or with Multiline as many as are typed or pasted.
type Prompt struct {
	Title       string
	Body        string
	Text        string
	Placeholder string
	Multiline   bool
	// Form says that a multiline Text has <blanks to fill>, which Tab goes through.
	Form bool
	// Optional lets an empty answer through.
	Optional bool
	OnSubmit func(text string) tea.Cmd

	form
	input *Input
	held  string
	// asking is the words of the blank being filled.
	asking     string
	discarding bool
}

func (p *Prompt) start() {
	if p.input == nil {
		p.input = NewInput("", p.Placeholder, p.Multiline)
		p.insert(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(p.Text)})
		if p.Form {
			p.asking = p.input.takeBlank()
			p.Text = p.input.Value()
		}
	}
}

func (p *Prompt) value() string {
	p.start()
	return strings.TrimSpace(p.input.Value() + p.held)
}

// Edited reports whether closing the dialog would lose something typed.
func (p *Prompt) Edited() bool { return p.value() != "" && p.value() != strings.TrimSpace(p.Text) }

// Scope implements pane.Dialog.
func (p *Prompt) Scope() keys.Scope {
	if p.Form {
		return keys.Form()
	}
	if p.Multiline {
		return keys.Compose()
	}
	return keys.Prompt()
}

// Type implements pane.Dialog.
func (p *Prompt) Type(key tea.KeyMsg) tea.Cmd {
	if !p.busy {
		p.discarding = false
		p.insert(key)
	}
	return nil
}

func (p *Prompt) insert(key tea.KeyMsg) {
	p.start()
	switch {
	case len(key.Runes) > maxEditable || p.held != "" && len(key.Runes) > 0:
		p.held += plain.Newlines(string(key.Runes))
	case p.held != "" && key.Type == tea.KeyEnter:
		p.held += "\n"
	case p.held != "" && key.Type == tea.KeyBackspace:
		p.held = ""
	case p.held == "":
		p.input.Type(key)
	}
}

// Do implements pane.Dialog.
func (p *Prompt) Do(action keys.Action) tea.Cmd {
	text := p.value()
	switch {
	case action == keys.NextBlank:
		p.asking, p.problem = p.input.takeBlank(), ""
		return nil
	case action == keys.Cancel && !p.discarding && p.Edited():
		p.discarding = true
		return nil
	case action == keys.Cancel:
		return pane.Close(p)
	}
	p.discarding = false
	return p.submit(p, func() tea.Cmd {
		if text == "" && !p.Optional {
			return pane.Fail(errors.New("this needs an answer; type one, or press esc to cancel"))
		}
		return p.OnSubmit(text)
	})
}

// View implements pane.Dialog.
func (p *Prompt) View(t *themes.Theme, width, height int) string {
	inner, rows := min(width, narrowDialog)-BoxWidth, 3
	if p.Multiline {
		inner, rows = min(width, wideDialog)-BoxWidth, 14
	}
	p.start()
	status := p.status(t, inner, height)
	if p.asking != "" && status == nil {
		status = []string{"", t.Muted.Render(Line("Now: "+p.asking, inner))}
	}
	if p.discarding {
		status = append([]string{""}, Warning.Say(t, "Press esc again to discard this text.", inner)...)
	}
	room := height - BoxHeight - len(status)
	body := intro(p.Body, inner, room-min(rows, room/2))
	rows = max(min(rows, room-len(body)), 1)
	return dialogBox(t, p.Title, inner, height, body, Indent(t.Accent.Render("┃")+" ", p.field(t, inner-2, rows)), status)
}

func (p *Prompt) field(t *themes.Theme, width, rows int) []string {
	if p.held == "" {
		return p.input.View(t, width, rows)
	}
	text := p.value()
	end := Wrap(strings.ToValidUTF8(text[max(len(text)-rows*width, 0):], ""), width)
	count := plain.Count(strings.Count(text, "\n")+1, "line") + ", ending as below; backspace removes the paste"
	return append([]string{t.Muted.Render(count)}, end[max(len(end)-rows+1, 0):]...)
}
