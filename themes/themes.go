// Package themes names the screen's colours by purpose. Colour only ever
// repeats what a word or a mark already says, so a theme without any is whole.
package themes

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"baton/model"
)

// Name is how a theme is asked for.
type Name string

// The themes. Auto stands for Dark or Light, whichever suits the terminal.
const (
	Auto         Name = "auto"
	Dark         Name = "dark"
	Light        Name = "light"
	HighContrast Name = "high-contrast"
	Mono         Name = "mono"
)

// Names lists every theme.
func Names() []Name { return []Name{Auto, Dark, Light, HighContrast, Mono} }

// Parse checks a theme's name. No name is Auto.
func Parse(name string) (Name, error) {
	if name == "" {
		return Auto, nil
	}
	return model.OneOf("theme", name, Names())
}

// Theme holds a style for each purpose.
type Theme struct {
	Text    Style
	Strong  Style // titles, and the words that carry a line
	Muted   Style // labels, ages, hints
	Faint   Style // rules and borders; never text that must be read
	Focus   Style // the border of what has the keyboard
	Behind  Style // the screen behind a dialog
	Heading Style // a section inside a pane
	Accent  Style // focus, ids, keys
	Code    Style // paths, commands, versions
	Good    Style
	Warn    Style
	Bad     Style
	// Placeholder is Muted as Bubbles takes it.
	Placeholder lipgloss.Style

	palette   palette
	lanes     []Style
	selection Style
}

// New makes the named theme for a dark or a light terminal. Set Lip Gloss's colour depth first.
func New(name Name, darkTerminal bool) *Theme {
	p := paletteOf(name, darkTerminal)
	t := &Theme{
		Text:        newStyle(lipgloss.NewStyle()),
		Muted:       newStyle(p.muted.style()),
		Faint:       newStyle(p.faint.style()),
		Focus:       newStyle(p.accent.style()),
		Behind:      newStyle(p.faint.style().Faint(p.faint == colour{})),
		Code:        newStyle(p.code.style()),
		Good:        newStyle(p.good.style()),
		Warn:        newStyle(p.warn.style()),
		Bad:         newStyle(p.bad.style()),
		Placeholder: p.muted.style(),
		palette:     p,
		// The text's colour is set too, so that the row can be read even if the terminal's background was misjudged.
		selection: newStyle(p.selected.style().Background(p.selection.terminal())),
	}
	t.Strong, t.Heading, t.Accent = t.Text.Bold(), t.Muted.Bold(), t.Focus.Bold()
	t.lanes = []Style{t.Focus, newStyle(p.other.style()), t.Code, t.Warn, t.Good}
	return t
}

// Lane tells the nth of several agents or series from its neighbours.
func (t *Theme) Lane(n int) Style { return t.lanes[n%len(t.lanes)] }

// Highlight lays the selection's background under a line that is already styled.
func (t *Theme) Highlight(line string) string {
	return t.selection.Render(strings.ReplaceAll(line, Reset, Reset+t.selection.opening))
}
