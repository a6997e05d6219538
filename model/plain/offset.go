package plain

import (
	"strings"
	"unicode/utf8"
)

// Head is the whole characters in the first limit bytes of text, and then the mark if there was more.
// Unlike Clip it never reads the rest, so a huge text costs no more than a short one.
func Head(text string, limit int, mark string) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + mark
}

// Position gives the line and column of a byte offset, as an editor counts them.
func Position(text string, offset int) (line, column int) {
	before := text[:max(offset, 0)]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
}
