// Package outline finds the structure of loosely written Markdown: sections,
// labels, lists and tables. It keeps every line, with its number.
package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"baton/model/plain"
)

// Line is one line of the source, without trailing space.
type Line struct {
	Text   string
	Number int
	// Code is set inside a fenced block, fences included.
	Code bool
	// inTable is set in a table whose rows do not start with a bar.
	inTable bool
}

var fenceOpener = plain.Pattern("^\\s*(?:[-*+] (?:\\[[a-z ]+\\] )?|\\d+[.)] )?(`{3,}|~{3,})[^`]*$")

// Lines splits text whose first line has the given number.
func Lines(text string, first int) []Line {
	texts := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	lines := make([]Line, len(texts))
	for i, text := range texts {
		lines[i] = Line{Text: strings.TrimRightFunc(text, unicode.IsSpace), Number: first + i}
	}
	markCode(lines)
	markTables(lines)
	spaceBullets(lines)
	return Dedent(lines)
}

// markCode takes a fence that is never closed for text, so that one stray
// fence cannot swallow the sections after it.
func markCode(lines []Line) {
	unclosed := map[byte]int{}
	for i := 0; i < len(lines); i++ {
		if !strings.Contains(lines[i].Text, "```") && !strings.Contains(lines[i].Text, "~~~") {
			continue
		}
		match := fenceOpener().FindStringSubmatch(lines[i].Text)
		if match == nil {
			continue
		}
		fence := match[1]
		if shortest, ok := unclosed[fence[0]]; ok && len(fence) >= shortest {
			continue
		}
		end := i + 1
		for end < len(lines) && !closes(lines[end].Text, fence) {
			end++
		}
		if end == len(lines) {
			unclosed[fence[0]] = len(fence)
			continue
		}
		for at := i; at <= end; at++ {
			lines[at].Code = true
		}
		i = end
	}
}

func closes(text, fence string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == ""
}

var tableRule = plain.Pattern(`^\s*:?--+:?(?:\s*\|\s*:?--+:?)+\s*\|?$`)

func markTables(lines []Line) {
	hasBar := func(i int) bool { return i < len(lines) && !lines[i].Code && strings.Contains(lines[i].Text, "|") }
	for i := 0; i < len(lines); i++ {
		if hasBar(i) && hasBar(i+1) && tableRule().MatchString(lines[i+1].Text) {
			for ; hasBar(i); i++ {
				lines[i].inTable = true
			}
		}
	}
}

// spaceBullets mends a list typed as "-one", "-two". One such line alone may be a flag.
func spaceBullets(lines []Line) {
	cramped := func(l Line) bool {
		first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(l.Text, "-"))
		return !l.Code && strings.HasPrefix(l.Text, "-") && unicode.IsLetter(first)
	}
	for i := 0; i+1 < len(lines); i++ {
		if cramped(lines[i]) && cramped(lines[i+1]) {
			for ; i < len(lines) && cramped(lines[i]); i++ {
				lines[i].Text = "- " + lines[i].Text[1:]
			}
		}
	}
}

// Blank reports whether the line is empty and outside code.
func (l Line) Blank() bool { return l.Text == "" && !l.Code }

// Indent is the number of spaces and tabs that the line starts with.
func (l Line) Indent() int { return len(l.Text) - len(strings.TrimLeft(l.Text, " \t")) }

// Rule reports whether the line is a horizontal rule.
func (l Line) Rule() bool {
	return !l.Code && len(l.Text) >= 3 && l.Indent() == 0 && strings.Trim(l.Text, "-*_=─━═ ") == ""
}

// marker is the bullet or number that the line starts with, and the space around it.
func (l Line) marker() string {
	if l.Rule() {
		return ""
	}
	marker, _ := plain.CutBullet(l.Text)
	return marker
}

func (l Line) row() bool {
	return l.inTable || !l.Code && strings.HasPrefix(strings.TrimSpace(l.Text), "|")
}

func (l Line) quoted() bool { return l.Text == ">" || strings.HasPrefix(l.Text, "> ") }

// Dedent removes the indentation that all the lines share.
func Dedent(lines []Line) []Line {
	shared := -1
	for _, line := range lines {
		if line.Text != "" && (shared < 0 || line.Indent() < shared) {
			shared = line.Indent()
		}
	}
	return outdent(lines, max(shared, 0))
}

func outdent(lines []Line, width int) []Line {
	if width == 0 {
		return lines
	}
	moved := make([]Line, len(lines))
	for i, line := range lines {
		moved[i] = line
		moved[i].Text = line.Text[min(width, line.Indent()):]
	}
	return moved
}

// Trim drops the blank lines and rules at both ends.
func Trim(lines []Line) []Line {
	for len(lines) > 0 && (lines[0].Blank() || lines[0].Rule()) {
		lines = lines[1:]
	}
	for len(lines) > 0 && (lines[len(lines)-1].Blank() || lines[len(lines)-1].Rule()) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Join gives the lines as they are.
func Join(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// Prose gives the lines as text that does not depend on stray blank lines or
// on the choice of bullet.
func Prose(lines []Line) string {
	var kept []Line
	var last Line
	gap := false
	for _, line := range Dedent(Trim(lines)) {
		if line.Blank() {
			gap = true
			continue
		}
		marker := line.marker()
		if gap && (marker == "" || last.marker() == "") && (!line.row() || !last.row()) {
			kept = append(kept, Line{})
		}
		if !line.Code && marker != "" && !strings.ContainsAny(marker, "0123456789") {
			line.Text = line.Text[:line.Indent()] + "- " + line.Text[len(marker):]
		}
		kept, last, gap = append(kept, line), line, false
	}
	return Join(kept)
}

// Unlisted is the line's text without its indentation and bullet.
func (l Line) Unlisted() string { return strings.TrimSpace(l.Text[len(l.marker()):]) }
