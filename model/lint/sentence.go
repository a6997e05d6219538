package lint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"baton/model/plain"
)

// sentence is one sentence of prose, or one line of a list.
type sentence struct {
	text string
	// words are in lower case, with a stand-in for each name and number.
	words []string
}

// The stand-ins, as patterns write them.
const (
	aName   = "NAME" // code, a quotation, a path or an identifier
	aNumber = "NUMBER"
)

// sentencesOf splits text, leaving out its code blocks.
func sentencesOf(text string) []sentence {
	var sentences []sentence
	fenced := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			fenced = !fenced
			continue
		}
		if fenced {
			continue
		}
		for _, text := range plain.Sentences(withoutBullet(line)) {
			if words := wordsIn(text); len(words) > 0 {
				sentences = append(sentences, sentence{text, words})
			}
		}
	}
	return sentences
}

func withoutBullet(line string) string {
	_, rest := plain.CutBullet(plain.Unquoted(line))
	return strings.TrimSpace(rest)
}

func wordsIn(text string) (words []string) {
	for text != "" {
		var token string
		token, text = plain.CutWord(text)
		words = appendWords(words, token)
	}
	return words
}

func appendWords(words []string, token string) []string {
	bare := strings.TrimFunc(token, isNotAlphanumeric)
	switch {
	case bare == "":
		return words
	case isName(token, bare):
		return append(words, aName)
	case unicode.IsDigit(rune(bare[0])):
		return append(words, aNumber)
	}
	bare = strings.ReplaceAll(strings.ToLower(bare), "’", "'")
	return slices.AppendSeq(words, strings.FieldsFuncSeq(bare, func(r rune) bool { return r != '\'' && isNotAlphanumeric(r) }))
}

func isNotAlphanumeric(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

func isName(token, bare string) bool {
	switch {
	case strings.ContainsAny(token, "`\"“") || strings.HasPrefix(token, "/") || strings.HasPrefix(token, "--"):
		return true
	case unicode.IsDigit(rune(bare[0])) || bare == "e.g" || bare == "i.e" || bare == "and/or":
		return false
	}
	for i := 1; i < len(bare); i++ {
		if bare[i-1] >= 'a' && bare[i-1] <= 'z' && bare[i] >= 'A' && bare[i] <= 'Z' {
			return true
		}
	}
	return strings.ContainsAny(bare, "_/.=(0123456789")
}

func (s sentence) has(word string) bool { return slices.Contains(s.words, word) }

// concrete reports whether the sentence names a particular thing or amount.
func (s sentence) concrete() bool { return s.has(aName) || s.has(aNumber) }

// content gives the words that are not just grammar.
func (s sentence) content() []string {
	return slices.DeleteFunc(slices.Clone(s.words), grammar.has)
}

// negatedAt reports whether a negation comes before the word at a position.
func (s sentence) negatedAt(position int) bool { return negations.count(s.words[:position]) > 0 }

// merged joins sentences, for tests on a field as a whole.
func merged(sentences []sentence) (whole sentence) {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.text
		whole.words = append(whole.words, s.words...)
	}
	whole.text = strings.Join(texts, " ")
	return whole
}

// readingWords measures text in words, with two characters to the word in
// scripts that are written without spaces.
func readingWords(text string) int {
	words, characters := 0, 0
	for word := range strings.FieldsSeq(text) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			characters += utf8.RuneCountInString(word)
		} else if strings.TrimFunc(word, isNotAlphanumeric) != "" {
			words++
		}
	}
	return words + characters/2
}
