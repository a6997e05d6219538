package vocabulary

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"baton/model/plain"
)

var (
	numbering    = plain.Pattern(`^[^\pL\pN]*(?:(?:\d+[a-z]?(?:[.-]\d+)*|[A-Z]|[IVX]+|[一二三四五六七八九十]+)[.)、．）:]\s*|\d+(?:\.\d+)*\s+[—–·-]?\s*|(?i:part|section)\s+\w{1,3}\s*[.:—–-]\s*)?[^\pL\pN]*`)
	commentary   = plain.Pattern(`\s*(?:[:：]|\s[—–→·|-]+\s|——?|[(（])`)
	conjunction  = plain.Pattern(`(?i)\s(?:[&+]|and|und|y|e|et|и|및)\s|と|[/／与與和及]`)
	numberedPart = plain.Pattern(`(?i)^(?:phase|stage|task)\s*\d+$`)
	imperative   = plain.Pattern(`(?i)^(?:add|build|create|finish|fix|implement|migrate|move|remove|replace|run|set up|update|wire|write)\s`)
	numberedStep = plain.Pattern(`(?i)^(?:step|schritt|paso|passo|étape|шаг|步骤|步驟|ステップ)\s*\d+$`)
)

// split parts a heading, without its number, into its name and what follows.
func split(heading string) (name, rest string) {
	heading = heading[len(numbering().FindString(heading)):]
	at := commentary().FindStringIndex(heading)
	if at == nil {
		return heading, ""
	}
	rest = heading[at[1]:]
	if bracket := strings.TrimSpace(heading[at[0]:at[1]]); bracket == "(" || bracket == "（" {
		rest = bracket + rest
	}
	if strings.Count(rest, "**")%2 == 1 {
		rest = strings.Replace(rest, "**", "", 1)
	}
	return heading[:at[0]], strings.TrimSpace(rest)
}

// words folds a name into comparable words. Chinese, Japanese and Korean are
// matched character by character, as their compounds have no spaces to go by.
func words(name string) []string {
	var found []string
	var word []rune
	flush := func() {
		if folded := fold(string(word)); folded != "" {
			found = append(found, folded)
		}
		word = word[:0]
	}
	var previous rune
	for _, r := range norm.NFKC.String(name) {
		switch {
		case r == '\'' || r == '’':
			continue
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			flush()
			found = append(found, string(r))
		case unicode.IsLetter(r):
			if unicode.IsUpper(r) && unicode.IsLower(previous) {
				flush()
			}
			word = append(word, unaccented(unicode.ToLower(r)))
		default:
			flush()
		}
		previous = r
	}
	flush()
	return found
}

func unaccented(r rune) rune {
	if r <= unicode.MaxASCII {
		return r
	}
	if parts := norm.NFD.PropertiesString(string(r)).Decomposition(); parts != nil {
		r, _ = utf8.DecodeRune(parts)
	}
	return r
}

// fold drops the words that only hold a phrase together, and the endings that only inflect.
func fold(word string) string {
	switch word {
	case "", "the", "a", "an", "we", "i", "you", "is", "are", "was", "were", "has", "have", "been", "be", "this", "these",
		"that", "our", "my", "your", "it", "weve", "ive", "youre", "youll", "s":
		return ""
	case "dont", "didnt", "doesnt", "isnt", "wasnt", "hasnt", "havent", "wont":
		return "not"
	case "whats":
		return "what"
	case "problems", "commits":
		return word // they are risks and progress, while the problem is why the work is wanted, and the commit a hash
	}
	const shortest = 4
	switch {
	case word[0] > unicode.MaxASCII && len(word) > 2*shortest:
		return strings.TrimRight(word, "аеиоуыэюяьх")
	case len(word) >= shortest:
		word = strings.TrimSuffix(word, "s")
	}
	if len(word) > shortest+1 && !strings.HasSuffix(word, "ee") {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "e"), "o")
	}
	if len(word) > 2*shortest {
		word = strings.TrimSuffix(word, "en")
	}
	return word
}
