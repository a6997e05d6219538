package ui

import (
	"io"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// typist records the keys that reach the screen.
type typist struct{ typed string }

func (*typist) Init() tea.Cmd { return nil }
func (*typist) View() string  { return "" }

func (t *typist) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyMsg); ok {
		t.typed += key.String()
	}
	return t, nil
}

func TestTheBackgroundReplyIsNeverTakenForKeys(t *testing.T) {
	text := func(s string) tea.Msg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(s)} }
	alt := func(r rune) tea.Msg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: true} }
	bell := tea.KeyMsg{Type: tea.KeyCtrlG}
	for name, test := range map[string]struct {
		input     []tea.Msg
		colorFGBG string
		dark      bool
	}{
		"light":           {input: []tea.Msg{text("j"), alt(']'), text("11;rgb:ffff/ffff/ffff"), bell}},
		"dark, in pieces": {input: []tea.Msg{alt(']'), text("11;r"), text("gb:1616/1616/1e1e"), alt('\\'), text("j")}, dark: true},
		"late":            {input: []tea.Msg{noReply{}, alt(']'), text("11;rgb:ffff/ffff/ffff"), bell, text("j")}, dark: true},
		"no reply":        {input: []tea.Msg{text("j"), noReply{}}, colorFGBG: "0;15"},
		"a stray alt+]":   {input: []tea.Msg{noReply{}, alt(']'), text("j")}, dark: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("COLORFGBG", test.colorFGBG)
			screen, dark := &typist{}, !test.dark
			s := &starter{terminal: device{io.Discard}, asks: true, start: func(isDark bool) tea.Model {
				dark = isDark
				return screen
			}}
			for _, msg := range test.input {
				s.Update(msg)
			}
			if dark != test.dark || screen.typed != "j" {
				t.Errorf("dark is %v, and the screen got %q", dark, screen.typed)
			}
		})
	}
}
