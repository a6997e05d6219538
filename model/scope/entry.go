// Package scope says which files the entries of a packet's scope and
// out-of-scope lists cover. Entries are written by people and agents, so a path
// may be quoted, decorated or set in prose.
package scope

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"baton/model/plain"
)

var (
	// leadIn is wording that only introduces a path and takes nothing from it.
	leadIn = plain.Pattern(`(?i)^!?(?:(?:do not|don['’]t|never|no|not|only|just|any|all|the|new|anything|everything|changes?|edits?|` +
		`rest|of|other|else|touch|fix|refactor|modify|modified|create|created|add|update|delete|remove|tests?|files?|folder|directory|to|in|under|inside|below):?\s+)*`)
	negation  = plain.Pattern(`(?i)^(?:!|(?:do not|don['’]t|never|no|not)\b:?\s)`)
	exception = plain.Pattern(`(?i)(?:^|[\s(])(?:except|other|else|rest|apart from|besides|beyond)\s`)
	remark    = plain.Pattern(`\s+(?:[—–→#]|--?\s|[-=]>|\()|:\s|—`)
	link      = plain.Pattern(`^\[[^\]]*\]\(([^)]+)\)`)
	bold      = plain.Pattern(`^\*\*([^*/.].*?)\*\*(\s|:|$)`)
	quoted    = plain.Pattern("^(?:`+([^`]+)`+|\"([^\"]+)\"|'([^']+)'|“([^”]+)”)")
	joiner    = plain.Pattern(`^(?:\s*[,;]\s*(?:(?:and|or)\s+)?|\s+(?:and|or|&|\+)\s+)`)
	location  = plain.Pattern(`(?::L?\d+(?:[-–:,]L?\d+)*|#L\d+(?:-L?\d+)?|::\w+)$`)
	fileName  = plain.Pattern(`(?:^|[^.])\.[A-Za-z][\w-]*$|[^.\d]\.\d\w*$`)
	// notAPath is what has a path's punctuation without being one.
	notAPath = plain.Pattern(`(?i)://|\(\)|[<>|=]|^(?:n/a|and/or|ci/cd|ui/ux|i/o|e\.g|i\.e|none|nothing|tbd|todo|everything|anything|all)$`)
	// wellKnown are capitalised file names that have no extension.
	wellKnown = plain.Pattern(`^(?:\w+file|LICEN[CS]E|README|CHANGELOG|CODEOWNERS|NOTICE|VERSION|BUILD|WORKSPACE)$`)
	// sentence spots the small words that a file name with spaces seldom has.
	sentence = plain.Pattern(`(?i)\s(?:the|a|an|of|in|to|for|from|with|and|or|is|are|on|by|except|but)\s`)
)

// IsPath reports whether the entry names files rather than being prose.
func IsPath(entry string) bool { return len(Paths(entry)) > 0 }

// Forbids reports whether the entry is worded against its paths, as "Do not touch vendor/" is.
func Forbids(entry string) bool { return negation().MatchString(undecorated(entry)) }

// HasExceptions reports whether the entry spares some of its paths, as "The rest of billing/" does.
func HasExceptions(entry string) bool { return exception().MatchString(entry) }

// Paths gives the paths and globs that an entry starts with, cleaned and
// relative to the repository's root.
func Paths(entry string) []string {
	text := undecorated(entry)
	if rest := leadIn().ReplaceAllString(text, ""); rest != text {
		return leadingPaths(undecorated(rest), false)
	}
	return leadingPaths(text, true)
}

func undecorated(entry string) string {
	text := strings.TrimSpace(norm.NFC.String(entry))
	text = bold().ReplaceAllString(text, "$1$2")
	return link().ReplaceAllString(text, "`$1`")
}

// leadingPaths reads a list of paths off the front of text. A bare word such as
// "docs" counts only where wordCounts, and only if it stands alone.
func leadingPaths(text string, wordCounts bool) []string {
	var paths []string
	for text != "" {
		name, rest, ok := cutPath(text, wordCounts)
		if !ok {
			break
		}
		if name = clean(name); !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
		gap := joiner().FindString(rest)
		if gap == "" {
			break
		}
		text = rest[len(gap):]
	}
	return paths
}

func cutPath(text string, wordCounts bool) (name, rest string, ok bool) {
	if match := quoted().FindStringSubmatch(text); match != nil {
		name, rest = strings.TrimSpace(strings.Join(match[1:], "")), text[len(match[0]):]
		alone := head(rest) == "" || joiner().MatchString(rest)
		return name, rest, shaped(name) || alone && isWord(name)
	}
	phrase := head(text)
	name = firstWord(phrase)
	switch {
	case isSpacedName(phrase, name):
		return phrase, text[len(phrase):], true
	case shaped(name):
		return name, text[len(name):], true
	}
	alone := name == strings.TrimRight(phrase, ".:")
	return name, text[len(name):], alone && (wellKnown().MatchString(name) || wordCounts && isWord(name) && !unicode.IsUpper([]rune(name)[0]))
}

// head is the text before any remark.
func head(text string) string {
	if at := remark().FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// firstWord stops at a space, or at a comma that is not inside a glob's braces.
func firstWord(text string) string {
	depth := 0
	for i, r := range text {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case unicode.IsSpace(r), depth == 0 && (r == ',' || r == ';'):
			return withoutStop(text[:i])
		}
	}
	return withoutStop(text)
}

// withoutStop drops a sentence's punctuation, but not the dots of "." or "./x/...".
func withoutStop(word string) string {
	if word == "." || strings.HasSuffix(word, "..") {
		return word
	}
	return strings.TrimRight(word, ".:")
}

// isSpacedName tells "docs/release notes.md" from "docs/ and its index.md".
func isSpacedName(phrase, first string) bool {
	const mostWords = 6
	words := strings.Fields(phrase)
	if len(words) < 2 || len(words) > mostWords || strings.ContainsAny(phrase, ",;`") || sentence().MatchString(phrase) {
		return false
	}
	if strings.ContainsAny(phrase, `/\`) && !strings.ContainsAny(first, `/\`) {
		return false // more likely a verb and a path than a folder with a space
	}
	return !isComplete(first) && isComplete(phrase) && shaped(phrase)
}

// isComplete reports whether name ends as a file, folder or glob does.
func isComplete(name string) bool {
	name = location().ReplaceAllString(name, "")
	return fileName().MatchString(name) || strings.HasSuffix(name, "/") || strings.HasSuffix(name, "*")
}

func shaped(name string) bool {
	return !notAPath().MatchString(name) && (name == "." || strings.ContainsAny(name, `/\*`) || isComplete(name))
}

func isWord(name string) bool {
	return name != "" && !notAPath().MatchString(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	})
}

func clean(name string) string {
	name = strings.ReplaceAll(location().ReplaceAllString(name, ""), `\`, "/")
	name = strings.TrimSuffix(name, "/...")
	return path.Clean(strings.TrimLeft(name, "/"))
}
