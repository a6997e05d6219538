package widget

import (
	"strings"
	"unicode/utf8"

	"baton/model/plain"
)

// Inert is the last guard before the terminal: it lets styles through and
// defuses every other control sequence, should a pane have missed one.
func Inert(frame string) string {
	var safe strings.Builder
	copied := 0
	for at, r := range frame {
		if r == utf8.RuneError || !takesOneCell(r) && !startsStyle(frame[at:]) && plain.Unsafe(r) {
			_, size := utf8.DecodeRuneInString(frame[at:])
			safe.WriteString(frame[copied:at] + string(utf8.RuneError))
			copied = at + size
		}
	}
	return safe.String() + frame[copied:]
}

func startsStyle(text string) bool {
	parameters, isSequence := strings.CutPrefix(text, "\x1b[")
	for parameters != "" && parameters[0] >= '0' && parameters[0] <= ';' { // the digits, the colon and the semicolon
		parameters = parameters[1:]
	}
	return isSequence && strings.HasPrefix(parameters, "m")
}
