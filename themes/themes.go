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
	Text    lipgloss.Style
	Strong  lipgloss.Style // titles, and the words that carry a line
	Muted   lipgloss.Style // labels, ages, hints
	Faint   lipgloss.Style // rules and borders; never text that must be read
	Behind  lipgloss.Style // the screen behind a dialog
	Heading lipgloss.Style // a section inside a pane
	Accent  lipgloss.Style // focus, ids, keys
	Code    lipgloss.Style // paths, commands, versions
	Good    lipgloss.Style
	Warn    lipgloss.Style
	Bad     lipgloss.Style

	palette palette
}

// New makes the named theme for a dark or a light terminal.
func New(name Name, darkTerminal bool) *Theme {
	p := paletteOf(name, darkTerminal)
	return &Theme{
		Text:    lipgloss.NewStyle(),
		Strong:  lipgloss.NewStyle().Bold(true),
		Muted:   p.muted.style(),
		Faint:   p.faint.style(),
		Behind:  p.faint.style().Faint(p.faint == colour{}),
		Heading: p.muted.style().Bold(true),
		Accent:  p.accent.style().Bold(true),
		Code:    p.code.style(),
		Good:    p.good.style(),
		Warn:    p.warn.style(),
		Bad:     p.bad.style(),
		palette: p,
	}
}

// Lane tells the nth of several agents or series from its neighbours.
func (t *Theme) Lane(n int) lipgloss.Style {
	p := t.palette
	lanes := []colour{p.accent, p.other, p.code, p.warn, p.good}
	return lanes[n%len(lanes)].style()
}

// Highlight lays the selection's background under a line that is already styled.
func (t *Theme) Highlight(line string) string {
	const reset = "\x1b[0m"
	// The text's colour is set too, so that the row can be read even if the terminal's background was misjudged.
	tint := t.palette.selected.style().Background(t.palette.selection.terminal()).Render(" ")
	start, _, _ := strings.Cut(tint, " ")
	if start == "" {
		return line
	}
	return start + strings.ReplaceAll(line, reset, reset+start) + reset
}
