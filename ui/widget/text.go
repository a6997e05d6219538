// Package widget holds what the panes draw with. Widths are display cells.
//
// Functions that speak of "anybody's text", and the dialogs, take text as it was
// written and make it safe. The others take text that is already safe and may be styled.
package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
)

// Width measures one line. Only other scripts, accents and emoji need the library, which is slow.
func Width(line string) int {
	width, styling := 0, false
	for _, r := range line {
		switch {
		case styling:
			styling = r != 'm'
		case r == ansi.ESC:
			styling = true
		case takesOneCell(r):
			width++
		default:
			return ansi.StringWidth(line)
		}
	}
	return width
}

// takesOneCell knows ASCII and what the screen itself draws with.
func takesOneCell(r rune) bool {
	switch r {
	case '…', '·', '→', '↓', '•', '–', '✓', '✗', '○', '●':
		return true
	}
	return r >= ' ' && r <= '~' || r >= '─' && r <= '◇'
}

// Fit cuts a line that is wider than width, ending it with an ellipsis.
func Fit(line string, width int) string {
	switch {
	case width <= 0:
		return ""
	case len(line) <= width || Width(line) <= width:
		return line
	}
	return ansi.Truncate(line, width, "…")
}

// Pad makes a line exactly width wide.
func Pad(line string, width int) string {
	has := Width(line)
	if has > width {
		line = Fit(line, width)
		has = Width(line)
	}
	return line + strings.Repeat(" ", max(width-has, 0))
}

// Spread puts left and right at the two ends of a line. Left is cut first.
func Spread(left, right string, width int) string {
	if right == "" {
		return Pad(left, width)
	}
	return Fit(Pad(left, width-Width(right)-1)+" "+right, width)
}

// Line folds anybody's text onto one safe line of at most width.
func Line(text string, width int) string {
	// No cell needs more bytes than this, so a huge text costs no more than a short one.
	const bytesPerCell = 64
	return Fit(plain.Line(plain.Head(text, max(width, 1)*bytesPerCell, "…")), width)
}
