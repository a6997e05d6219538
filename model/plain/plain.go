// Package plain keeps what people and agents wrote inert wherever it is shown,
// and words the counts and ages that every door prints.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unsafe reports whether a terminal could take r as an instruction, or whether
// r hides or reorders text.
func Unsafe(r rune) bool {
	const firstTag, lastTag = 0xE0000, 0xE007F // invisible copies of ASCII
	if r >= ' ' && r <= '~' {                  // nearly every character, and much faster than the tables
		return false
	}
	return r != '\n' && r != '\t' &&
		(unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r >= firstTag && r <= lastTag)
}

// Text makes text safe for a terminal. Unsafe characters are replaced by a
// visible sign rather than dropped, so that nobody approves what they cannot see.
func Text(text string) string {
	const controlPictures = '␀'
	return strings.Map(func(r rune) rune {
		switch {
		case !Unsafe(r):
			return r
		case r < ' ':
			return controlPictures + r
		}
		return unicode.ReplacementChar
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Line is Text folded onto one line.
func Line(text string) string {
	if isTidy(text) {
		return text
	}
	return strings.Join(strings.Fields(Text(text)), " ")
}

// isTidy spots printable ASCII with single spaces between its words, as nearly every cell of a list is.
func isTidy(text string) bool {
	last := byte(' ')
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' || text[i] == ' ' && last == ' ' {
			return false
		}
		last = text[i]
	}
	return last != ' '
}

// Clip is Line cut to at most limit characters.
func Clip(text string, limit int) string {
	if len(text) <= limit && isTidy(text) {
		return text
	}
	runes := []rune(Line(text[:min(len(text), (max(limit, 0)+2)*utf8.UTFMax)])) // enough, unless it is mostly spaces
	if len(runes) <= limit+utf8.UTFMax {
		runes = []rune(Line(text))
	}
	if len(runes) <= limit {
		return string(runes)
	}
	return strings.TrimRight(string(runes[:max(limit-1, 0)]), " ") + "…"
}

var (
	inlineMarkup = Pattern("[\\\\`*_\\[\\]<>|~&#!$@]")
	blockMarkup  = Pattern(`^(\d*)([-+=.)])`)
)

// Markdown is Line with everything that Markdown would act on escaped.
func Markdown(text string) string {
	return blockMarkup().ReplaceAllString(inlineMarkup().ReplaceAllString(Line(text), `\$0`), `$1\$2`)
}

// Fence wraps text in a Markdown code block that the text cannot close.
func Fence(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(Text(text), "\n") + "\n" + fence
}
