// Package prose reads what agents wrote to each other: the claims, hedges,
// requests and limits in a brief or a report. It is a heuristic, tuned for
// English, that would rather miss a statement than invent one.
package prose

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/terms"
)

// Sentence is one statement, without its list marker and emphasis.
type Sentence struct {
	Text string
	// Under is the heading or lead-in line above it, in lower case.
	Under string
	// Code is set for a line of a fenced block.
	Code bool
	// Open is set for an unticked box.
	Open bool

	lower string
}

// Text is the sentences of a message.
type Text []Sentence

var emphasis = strings.NewReplacer("** ", " ", " **", " ", ":**", ":", "**:", ":", "’", "'")

// Read splits a message into sentences.
func Read(message string) Text {
	var text Text
	under, fenced := "", false
	for line := range strings.Lines(message) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case strings.HasPrefix(line, "```"):
			fenced = !fenced
		case fenced:
			text = append(text, Sentence{Text: strings.TrimPrefix(line, "$ "), Under: under, Code: true})
		case strings.HasPrefix(line, "#"):
			under = strings.ToLower(strings.Trim(line, "#*: "))
		default:
			_, item := plain.CutBullet(plain.Unquoted(line))
			box, rest := plain.CutTickBox(item)
			if item == line && box == "" && strings.HasSuffix(under, ":") {
				under = "" // a lead-in governs only the list that follows it
			}
			line = strings.TrimSpace(emphasis.Replace(" " + rest + " "))
			for _, sentence := range plain.Sentences(line) {
				text = append(text, Sentence{Text: sentence, Under: under, Open: strings.HasPrefix(box, "[ ]"), lower: strings.ToLower(sentence)})
			}
			if strings.HasSuffix(line, ":") {
				under = text[len(text)-1].lower
			}
		}
	}
	return text
}

// has reports whether the sentence holds any of the fragments. It spares the patterns most sentences.
func (s Sentence) has(fragments ...string) bool {
	return slices.ContainsFunc(fragments, func(fragment string) bool { return strings.Contains(s.lower, fragment) })
}

func paths(text string) terms.Terms {
	if !strings.ContainsAny(strings.TrimRight(text, "."), "./") {
		return nil
	}
	return terms.Read(text).Where(func(t terms.Term) bool {
		listed := wordList().MatchString(t.Text) && !strings.Contains(text, "`"+t.Text)
		return t.Kind == terms.Path && !strings.Contains(t.Key, "://") && !listed
	})
}

// wordList is prose such as "Tests/Docs/Release".
var wordList = plain.Pattern(`^[A-Z][a-z]+(/[A-Z][a-z-]+)+$`)
