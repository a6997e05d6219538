package cli

import (
	"fmt"
	"os"
)

// style is a terminal's code for a text attribute. The basic ones follow the user's own palette.
type style int

const (
	bold   style = 1
	faint  style = 2
	red    style = 31
	green  style = 32
	yellow style = 33
	cyan   style = 36
)

func (a *app) printStyled(s style, format string, args ...any) {
	if isTerminal(a.Out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		a.write(fmt.Appendf(nil, "\x1b[%dm", s))
		defer a.write([]byte("\x1b[0m"))
	}
	a.printf(format, args...)
}
