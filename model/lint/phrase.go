package lint

import (
	"slices"
	"strings"
	"sync"
)

// phrases finds any of many wordings in one pass over a sentence, where as
// many regular expressions would be too slow for the editor.
type phrases func() map[string][]pattern

type pattern []slot

type slot struct {
	words    []string
	optional bool
}

const (
	sentenceStart = "^"
	sentenceEnd   = "$"
	gap           = "*"
	maxGap        = 4
)

// phrasesOf reads one pattern a line. In a pattern, a|b is either word, a
// trailing ? makes a word optional, * is up to maxGap words, and ^ and $ are
// the ends of the sentence. The first word cannot be optional.
func phrasesOf(list string) phrases {
	return sync.OnceValue(func() map[string][]pattern {
		byFirstWord := map[string][]pattern{}
		for line := range strings.Lines(list) {
			var p pattern
			for field := range strings.FieldsSeq(line) {
				choices, optional := strings.CutSuffix(field, "?")
				p = append(p, slot{strings.Split(choices, "|"), optional})
			}
			for _, word := range p[0].words {
				byFirstWord[word] = append(byFirstWord[word], p[1:])
			}
		}
		return byFirstWord
	})
}

// index gives the position of the first phrase in the sentence, or -1.
func (ps phrases) index(s sentence) int {
	byFirstWord := ps()
	fitsAt := func(word string, rest []string) bool {
		return slices.ContainsFunc(byFirstWord[word], func(p pattern) bool { return p.begins(rest) })
	}
	if fitsAt(sentenceStart, s.words) {
		return 0
	}
	for i, word := range s.words {
		if fitsAt(word, s.words[i+1:]) {
			return i
		}
	}
	return -1
}

func (ps phrases) in(s sentence) bool { return ps.index(s) >= 0 }

func (ps phrases) inAny(sentences []sentence) bool { return slices.ContainsFunc(sentences, ps.in) }

func (p pattern) begins(words []string) bool {
	if len(p) == 0 {
		return true
	}
	switch first, rest := p[0], p[1:]; first.words[0] {
	case sentenceEnd:
		return len(words) == 0
	case gap:
		for skipped := range min(maxGap, len(words)) + 1 {
			if rest.begins(words[skipped:]) {
				return true
			}
		}
		return false
	default:
		return len(words) > 0 && slices.Contains(first.words, words[0]) && rest.begins(words[1:]) ||
			first.optional && rest.begins(words)
	}
}

// wordSet is a list of single words, indexed on first use.
type wordSet func() map[string]bool

func wordsOf(list string) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
}

func (ws wordSet) has(word string) bool { return ws()[word] }

func (ws wordSet) count(words []string) int { return countFunc(words, ws.has) }

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func all[T any](items []T, holds func(T) bool) bool {
	return len(items) > 0 && countFunc(items, holds) == len(items)
}
