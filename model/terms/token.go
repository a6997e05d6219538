package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	letters tokenKind = iota
	digits
	ideographs // a run of a script that is written without spaces
	filePath
	pause // punctuation that ends a clause
)

type token struct {
	kind        tokenKind
	text, lower string
}

func newToken(kind tokenKind, text string) token { return token{kind, text, fold(text)} }

func isLetter(r rune) bool { return unicode.IsLetter(r) && !isIdeograph(r) || unicode.IsMark(r) }

func isIdeograph(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// fold lowers a word and drops its accents.
func fold(word string) string {
	word = strings.ToLower(word)
	if len(word) == utf8.RuneCountInString(word) {
		return word
	}
	const firstAccent, lastAccent = 0x300, 0x36F
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= firstAccent && r <= lastAccent {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

func tokenize(text string) []token {
	var tokens []token
	text = strings.ReplaceAll(norm.NFKC.String(text), "’", "'")
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case isIdeograph(r):
			size = span(text, isIdeograph)
			tokens = append(tokens, token{ideographs, text[:size], text[:size]})
		case inChunk(r):
			size = span(text, inChunk)
			tokens = appendChunk(tokens, text[:size])
		case strings.ContainsRune(";!?()—–。、", r), strings.HasPrefix(text, "\n\n"):
			tokens = append(tokens, token{kind: pause})
		case strings.ContainsRune("%<>≤≥→", r):
			tokens = append(tokens, newToken(letters, string(r)))
		}
		text = text[size:]
	}
	return tokens
}

// span measures the start of the text whose characters all pass the test.
func span(text string, test func(rune) bool) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return !test(r) }); end >= 0 {
		return end
	}
	return len(text)
}

func inChunk(r rune) bool {
	return isLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`_-./\*~:,'`, r)
}

// appendChunk splits a run without spaces, which may be a path, an identifier or a word.
func appendChunk(tokens []token, chunk string) []token {
	body := strings.TrimRight(chunk, ".,:")
	ends := body != chunk || chunk == "-" || chunk == "--"
	if strings.HasPrefix(body, "**") && !strings.HasPrefix(body, "**/") {
		body = strings.Trim(body, "*")
	}
	name := strings.ReplaceAll(strings.TrimSuffix(strings.Trim(body, "'"), "'s"), `\`, "/")
	if file, line, found := strings.Cut(name, ":"); found && strings.Trim(line, "0123456789:-") == "" {
		name = file
	}
	switch {
	case isPath(name):
		tokens = append(tokens, token{kind: filePath, text: name})
	case isHash(body):
		tokens = append(tokens, newToken(letters, body))
	default:
		tokens = appendWords(tokens, strings.TrimSuffix(body, ":00")) // 14:00 is 2 pm
	}
	if ends {
		tokens = append(tokens, token{kind: pause})
	}
	return tokens
}

func isHash(word string) bool {
	return len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "" &&
		strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter)
}

// appendWords splits snake_case, kebab-case and camelCase, and letters from digits.
func appendWords(tokens []token, text string) []token {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case unicode.IsDigit(r):
			size = figureEnd(text)
			tokens = append(tokens, newToken(digits, text[:size]))
			if ending := span(text[size:], isLetter); ending > 0 && listed("st nd rd th x", text[size:size+ending]) {
				size += ending
			}
		case isLetter(r):
			size = wordEnd(text)
			if strings.HasPrefix(strings.ToLower(text[size:]), "'t") {
				size += len("'t")
			}
			tokens = append(tokens, newToken(letters, text[:size]))
		}
		text = text[size:]
	}
	return tokens
}

func figureEnd(text string) int {
	end := span(text, unicode.IsDigit)
	for end < len(text) {
		more := span(text[end+1:], unicode.IsDigit)
		if more == 0 || text[end] != '.' && (text[end] != ',' || more != 3) {
			break
		}
		end += 1 + more
	}
	return end
}

func wordEnd(text string) int {
	word := text[:span(text, isLetter)]
	if _, known := words().synonyms[strings.ToLower(word)]; known {
		return len(word)
	}
	capitals := span(word, unicode.IsUpper)
	rest := span(word[capitals:], func(r rune) bool { return !unicode.IsUpper(r) })
	if _, last := utf8.DecodeLastRuneInString(word[:capitals]); capitals > last && rest > 1 {
		return capitals - last // "HTTP" of HTTPServer, but all of "IDs"
	}
	return capitals + rest
}
