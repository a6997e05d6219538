package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"baton/model/plain"
)

// Label is a line that names what follows, such as "Goal:" or "- **Risks**: two".
type Label struct {
	// Written is the label as it stands, Name the same without markup.
	Written, Name string
	// Rest is the text after the label on its line.
	Rest string
	// Marked is set for bold, brackets or capitals, which a sentence would not have.
	Marked bool
	// Listed is set when the label starts a list item.
	Listed bool
}

var (
	boldLabel    = plain.Pattern(`^[^\pL\pN*_\[~` + "`" + `]{0,4}(?:\*\*|__)([^*]+?)(?:\s*[:：]\s*(?:\*\*|__)|(?:\*\*|__)(?:\s*\([^()]+\))?(?:\s*[:：]|$|\s+[—–-]\s))`)
	plainLabel   = plain.Pattern(`^[^\pL\pN\s\[>|"'~` + "`" + `]{0,3} ?(\pL[\pL\pN _/&'’()-]*?)(?: ?:(?:\s|$)|：)`)
	bracketLabel = plain.Pattern(`^(?:【([^】]+)】[:：]?|\[(\pL[\pL ]{2,})\]$|={2,} ?([^=]+?) ?={2,}$)`)
)

// Past these lengths a label is the start of a sentence.
const longestMarked, longestPlain = 100, 50

// Label finds the label that an unindented line starts with.
func (l Line) Label() (Label, bool) {
	if l.Code || l.Text == "" || l.Indent() > 1 {
		return Label{}, false
	}
	marker := l.marker()
	text := strings.TrimSpace(l.Text[len(marker):])
	var match []string
	if at := strings.IndexAny(text, "*_"); at >= 0 && !strings.ContainsFunc(text[:at], unicode.IsLetter) {
		match = boldLabel().FindStringSubmatch(text)
	}
	if match == nil && strings.IndexAny(text, "【[=") == 0 {
		match = bracketLabel().FindStringSubmatch(text)
	}
	if match == nil && marker == "" && capitals(text) {
		match = []string{text, text}
	}
	marked, longest := match != nil, longestMarked
	if !marked && strings.ContainsAny(text, ":：") {
		match, longest = plainLabel().FindStringSubmatch(text), longestPlain
	}
	if match == nil || utf8.RuneCountInString(match[0]) > longest {
		return Label{}, false
	}
	return Label{
		Written: strings.TrimSpace(match[0]),
		Name:    strings.TrimSpace(strings.Join(match[1:], "")),
		Rest:    strings.TrimSpace(text[len(match[0]):]),
		Marked:  marked,
		Listed:  marker != "",
	}, true
}

func capitals(text string) bool {
	const shortest, longest = 4, 40
	return len(text) >= shortest && len(text) <= longest && unicode.IsUpper([]rune(text)[0]) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsUpper(r) && r != ' ' && r != '&' })
}
