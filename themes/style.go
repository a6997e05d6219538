package themes

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Reset ends every style.
const Reset = "\x1b[0m"

// Style is a Lip Gloss style reduced to the sequences that open it. Lip Gloss works those
// out anew for each text, which for the hundreds in a frame takes as long as all the rest.
// The zero style leaves text as it is.
type Style struct{ opening, bold, reversed string }

// newStyle settles a style for the colour depth that Lip Gloss has now.
func newStyle(style lipgloss.Style) Style {
	return Style{opening(style), opening(style.Bold(true)), opening(style.Bold(true).Reverse(true))}
}

func opening(style lipgloss.Style) string {
	sequence, _, _ := strings.Cut(style.Render("x"), "x")
	return sequence
}

// Render styles one line.
func (s Style) Render(line string) string {
	if s.opening == "" || line == "" {
		return line
	}
	return s.opening + line + Reset
}

// Bold is the style in bold.
func (s Style) Bold() Style { return Style{s.bold, s.bold, s.reversed} }

// Reversed is the style in bold, with its colour as the background.
func (s Style) Reversed() Style { return Style{s.reversed, s.reversed, s.reversed} }
