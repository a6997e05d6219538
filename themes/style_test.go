package themes

import (
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

func TestAStyleRendersAsLipGlossDoes(t *testing.T) {
	defer lipgloss.SetColorProfile(lipgloss.ColorProfile())
	for _, depth := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256, termenv.ANSI, termenv.Ascii} {
		lipgloss.SetColorProfile(depth)
		for _, name := range Names() {
			warn, gloss := New(name, true).Warn, paletteOf(name, true).warn.style()
			got := warn.Render("a b") + warn.Bold().Render("c") + warn.Reversed().Render("d")
			if want := gloss.Render("a b") + gloss.Bold(true).Render("c") + gloss.Bold(true).Reverse(true).Render("d"); got != want {
				t.Errorf("%s, %s: got %q, want %q", name, depth.Name(), got, want)
			}
		}
	}
}
