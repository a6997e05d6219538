package plain

import (
	"slices"
	"strings"
)

// Sentences cuts a line after each full stop that is outside code and
// quotations, and that ends neither an abbreviation nor an ellipsis.
func Sentences(line string) []string {
	var sentences []string
	line = strings.TrimSpace(line)
	for rest := line; rest != ""; {
		var word string
		if word, rest = CutWord(rest); rest == "" || endsSentence(word) {
			sentences, line = append(sentences, strings.TrimSpace(line[:len(line)-len(rest)])), rest
		}
	}
	return sentences
}

func endsSentence(word string) bool {
	word = strings.TrimRight(word, "*)")
	return word != "" && strings.IndexByte(".!?", word[len(word)-1]) >= 0 && !strings.HasSuffix(word, "..") &&
		!slices.Contains([]string{"e.g.", "i.e.", "vs.", "cf."}, strings.ToLower(strings.TrimLeft(word, "(")))
}

// CutWord cuts at the next space that is not inside code or a quotation.
func CutWord(text string) (word, rest string) {
	const longestQuote = 400
	from := 0
	opened := strings.TrimLeft(text, "(*_[")
	for _, pair := range [...][2]string{{"`", "`"}, {`"`, `"`}, {"“", "”"}} {
		if inside, ok := strings.CutPrefix(opened, pair[0]); ok {
			from = len(text) - len(inside) + max(strings.Index(inside[:min(len(inside), longestQuote)], pair[1]), 0)
		}
	}
	end := strings.IndexAny(text[from:], " \t")
	if end < 0 {
		return text, ""
	}
	return text[:from+end], strings.TrimLeft(text[from+end:], " \t")
}

// CodeSpan matches inline code. Its one group is what the backticks hold.
var CodeSpan = Pattern("`([^`\n]+)`")

// CodeSpans gives what each pair of backticks holds.
func CodeSpans(text string) []string {
	var spans []string
	if strings.Contains(text, "`") {
		for _, match := range CodeSpan().FindAllStringSubmatch(text, -1) {
			spans = append(spans, match[1])
		}
	}
	return spans
}
