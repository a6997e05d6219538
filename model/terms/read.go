package terms

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// Read finds the terms of a text.
func Read(text string) Terms { return Memo{}.Read(text) }

// Memo remembers the words that it has stemmed, which makes reading many texts quick.
type Memo map[string]string

// Read finds the terms of a text.
func (m Memo) Read(text string) Terms {
	r := reader{keys: m}
	for tokens := tokenize(text); len(tokens) > 0; {
		tokens = tokens[r.step(tokens):]
	}
	return r.terms
}

func (m Memo) key(word string) string {
	key, known := m[word]
	if !known {
		key = words().key(word)
		m[word] = key
	}
	return key
}

// Stem gives a word's root, without regard to synonyms.
func Stem(word string) string {
	const longestWord = 40
	if word = fold(word); len(word) > longestWord {
		return word
	}
	return english.Stem(word, true)
}

type reader struct {
	keys      Memo
	terms     Terms
	clause    int
	negations int
	negating  bool
	replacing bool
	keeping   bool
	role      Role
}

// step reads what the tokens start with, and says how many it took.
func (r *reader) step(tokens []token) int {
	switch first := tokens[0]; first.kind {
	case pause:
		r.endClause()
		return 1
	case filePath:
		r.addPath(first.text)
		return 1
	case ideographs:
		r.addIdeographs(first.text)
		return 1
	}
	if number, taken := readNumber(tokens); taken > 0 {
		r.add(number)
		return taken
	}
	phrase, taken := longestPhrase(tokens)
	r.addPhrase(phrase, tokens[:taken])
	return taken
}

// longestPhrase joins the words that the vocabulary knows as one, such as "look up".
func longestPhrase(tokens []token) (string, int) {
	if words().phraseStarts[tokens[0].lower] {
		for n := min(3, len(tokens)); n > 1; n-- {
			if phrase := join(tokens[:n], func(t token) string { return t.lower }); words().phrases[phrase] {
				return phrase, n
			}
		}
	}
	return tokens[0].lower, 1
}

func join(tokens []token, part func(token) string) string {
	parts := make([]string, len(tokens))
	for i, t := range tokens {
		parts[i] = part(t)
	}
	return strings.Join(parts, " ")
}

func (r *reader) addPhrase(phrase string, tokens []token) {
	v := words()
	switch {
	case v.contrasts[phrase]:
		r.endClause()
		r.negate()
	case v.negators[phrase] || strings.HasSuffix(phrase, "n't"):
		r.negate()
	case v.lateNegators[phrase] && r.clauseStart() < len(r.terms):
		r.negateClause()
	case v.lateNegators[phrase]:
		r.negate()
	case v.roles[phrase] != "":
		if v.joints[phrase] && !r.negationWaits() {
			r.endClause()
		}
		r.role = v.roles[phrase]
	case phrase == "out" && r.keeping && r.role != From: // "keep A out of B"
		r.negateClause()
	case (phrase == "on" || phrase == "off") && r.clauseStart() < len(r.terms) && r.terms[r.clauseStart()].Key == "turn": // "turn A off"
		verb := &r.terms[r.clauseStart()]
		verb.Text, verb.Key = verb.Text+" "+phrase, r.keys.key("turn "+phrase)
	case phrase == "with" && r.replacing:
		r.role = To
	case v.joints[phrase]:
		r.endClause()
	case !v.stop[phrase] && utf8.RuneCountInString(phrase) > 1:
		r.addWord(phrase, join(tokens, func(t token) string { return t.text }))
	}
}

func (r *reader) addWord(phrase, written string) {
	r.add(Term{Text: written, Key: r.keys.key(phrase)})
	switch phrase {
	case "twice":
		r.add(Term{Kind: Number, Text: written, Key: "2", Vague: true})
	case "replace", "replaces", "replacing": // "replace A with B" goes from A to B
		r.replacing, r.role = true, From
	case "keep", "keeps", "keeping", "kept", "stay", "stays", "leave", "leaves", "left":
		r.keeping = true
	}
}

func (r *reader) add(t Term) {
	t.Clause, t.Role = r.clause, r.role
	if r.negating {
		t.Negation = r.negations
	}
	r.terms = append(r.terms, t)
	if t.Kind != Word || r.role == AtMost || r.role == AtLeast {
		r.role = ""
	}
}

func (r *reader) endClause() {
	r.clause++
	r.negating, r.replacing, r.keeping, r.role = false, false, false, ""
}

// negationWaits reports whether a negation has begun and governs nothing yet.
func (r *reader) negationWaits() bool {
	return r.negating && (len(r.terms) == 0 || r.terms[len(r.terms)-1].Negation != r.negations)
}

// negate starts a negation. Two in a row, as in "do not skip", cancel.
func (r *reader) negate() {
	if r.negationWaits() {
		r.negating = false
		return
	}
	r.negations++
	r.negating = true
}

// negateClause applies a negation that follows what it governs, as in "retries are forbidden".
func (r *reader) negateClause() {
	if r.negating {
		r.negating = false
		return
	}
	r.negations++
	for i := r.clauseStart(); i < len(r.terms); i++ {
		r.terms[i].Negation = r.negations
	}
	r.negating = true
}

func (r *reader) clauseStart() int {
	start := len(r.terms)
	for start > 0 && r.terms[start-1].Clause == r.clause {
		start--
	}
	return start
}

// addPath adds the path and its words, so that "the webhook handler" meets webhook.go.
func (r *reader) addPath(name string) {
	clean := CleanPath(name)
	r.add(Term{Kind: Path, Text: name, Key: clean})
	for _, part := range appendWords(nil, strings.TrimSuffix(clean, path.Ext(clean))) {
		if part.kind == letters && len(part.lower) > 1 && !words().stop[part.lower] {
			r.add(Term{Text: part.text, Key: r.keys.key(part.lower), InPath: true})
		}
	}
}

// addIdeographs adds each pair of neighbouring characters, for want of spaces between words.
func (r *reader) addIdeographs(run string) {
	var word []rune
	flush := func() {
		for i := range max(len(word)-1, min(len(word), 1)) {
			pair := string(word[i:min(i+2, len(word))])
			r.add(Term{Text: pair, Key: pair})
		}
		word = nil
	}
	for run != "" {
		char, size := utf8.DecodeRuneInString(run)
		if negator := prefixAmong(run, leadingNegators); negator != "" {
			flush()
			r.negate()
			size = len(negator)
		} else if negator := prefixAmong(run, trailingNegators); negator != "" {
			flush()
			r.negateClause()
			r.endClause()
			size = len(negator)
		} else if unicode.Is(unicode.Hiragana, char) || strings.ContainsRune(particles, char) {
			flush()
		} else {
			word = append(word, char)
		}
		run = run[size:]
	}
	flush()
}

func prefixAmong(text, list string) string {
	for prefix := range strings.FieldsSeq(list) {
		if strings.HasPrefix(text, prefix) {
			return prefix
		}
	}
	return ""
}
