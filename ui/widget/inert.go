package widget

import (
	"strings"
	"unicode"

	"baton/model/plain"
)

// Inert is the last guard before the terminal: it lets styles through and
// defuses every other control sequence, should a pane have missed one.
func Inert(frame string) string {
	var safe strings.Builder
	safe.Grow(len(frame))
	for at, r := range frame {
		if plain.Unsafe(r) && !startsStyle(frame[at:]) {
			r = unicode.ReplacementChar
		}
		safe.WriteRune(r)
	}
	return safe.String()
}

func startsStyle(text string) bool {
	parameters, isSequence := strings.CutPrefix(text, "\x1b[")
	return isSequence && strings.HasPrefix(strings.TrimLeft(parameters, "0123456789;:"), "m")
}
