package audit

import (
	"fmt"
	"strings"

	"baton/model/plain"
)

func quote(text string) string { return plain.Quote(text, longestQuote) }

func code(command string) string { return "`" + plain.Clip(command, longestQuote/2) + "`" }

func sentence(text string) string { return strings.TrimRight(plain.Line(text), ".") + "." }

func some(names []string) string {
	if len(names) > mostListed {
		return fmt.Sprintf("%s and %d more", some(names[:mostListed]), len(names)-mostListed)
	}
	return plain.Line(strings.Join(names, ", "))
}

func someOrNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return some(names)
}

func them(n int) string {
	if n == 1 {
		return "it"
	}
	return "them"
}
