// Package vocabulary tells from the words in a section's name which field of a
// packet it stands for. The words are data: one file per language under words/.
package vocabulary

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"baton/model"
)

// Shade refines a field: the status that "Completed" gives its steps, say.
type Shade string

// The shades that are not simply the tag of a step, risk or check.
const (
	// Tests may hold checks to run or their results.
	Tests Shade = "tests"
	// Task may hold a goal or a list of things to do.
	Task Shade = "task"
	// Step is a heading that is itself one thing to do.
	Step Shade = "step"
	// Next holds what to do first, whatever else is open.
	Next Shade = "next"
	// Files is only that field if it lists paths.
	Files Shade = "files"
)

// Match is what a name stands for. The zero value is a name that is not known.
type Match struct {
	Field model.Field
	Shade Shade
	// Exact is set when the name, up to Rest, says nothing but the field.
	Exact bool
	// Rest is what follows the name, as in "Status: done".
	Rest string
}

// Names classifies section names.
type Names struct{ extra dictionary }

// With extends the built-in vocabulary. The extra names outrank it.
func With(sections map[model.Field][]string) Names {
	names := Names{extra: dictionary{}}
	for _, field := range model.Fields() {
		for _, name := range sections[field] {
			names.extra.add(name, term{field: field, weight: configured})
		}
	}
	return names
}

// Match classifies a heading, label or key.
func (n Names) Match(heading string) Match {
	if len(heading) > maxName {
		return Match{}
	}
	if m, ok := ownLabel(heading); ok && len(n.extra) == 0 {
		return m
	}
	name, rest := split(heading)
	if numberedStep().MatchString(name) || numberedPart().MatchString(name) && imperative().MatchString(rest) {
		return Match{Field: model.FieldRequiredChange, Shade: Step}
	}
	best, exact := n.weigh(words(name))
	if at := conjunction().FindStringIndex(name); at != nil {
		// "Rules and gotchas" is about the first, however telling the second is.
		if first, whole := n.weigh(words(name[:at[0]])); whole && first.weight > faint && first.field != best.field && first.field != model.FieldNotes {
			best, exact = first, false
		}
	}
	if best.shade == Task && strings.ContainsFunc(name, unicode.IsDigit) {
		// "Task 4 (sessions) — done" is no longer a task.
		remarks := commentary().Split(rest, -1)
		last, _, _ := strings.Cut(remarks[len(remarks)-1], ",")
		if status, whole := n.weigh(words(last)); whole && status.shade == Shade(model.StepDone) {
			best, exact = status, false
		}
	}
	if best.field == "" && rest != "" {
		// What follows a dash or bracket is mostly commentary, so only a telling phrase counts there.
		best, _ = n.weigh(words(rest))
		if best.weight < telling && (best.field != model.FieldProgress || best.weight == faint || len(words(rest)) > 2) || !n.leads(best, words(rest)) {
			best = term{}
		}
	}
	if best.field == "" {
		return bySign(heading)
	}
	return Match{Field: best.field, Shade: best.shade, Exact: exact, Rest: rest}
}

// ownLabel knows the headings and keys of a packet's written form, so that reading one need not load the word files.
func ownLabel(heading string) (Match, bool) {
	switch heading {
	case "allowed_tools", "data_boundaries", "approval_required", "approval_for":
		return Match{Field: model.FieldAuthority, Shade: Shade(heading), Exact: true}, true
	}
	for _, f := range model.Fields() {
		if heading == f.Label() && f.Group() != model.GroupIdentity && f != model.FieldObjective {
			return Match{Field: f, Exact: true}, true
		}
	}
	return Match{}, false
}

// bySign goes by the emoji that a heading of unknown words starts with.
func bySign(heading string) Match {
	switch sign, _ := utf8.DecodeRuneInString(heading); sign {
	case '✅', '✔', '☑':
		return Match{Field: model.FieldProgress, Shade: Shade(model.StepDone)}
	case '⚠', '🐛':
		return Match{Field: model.FieldRisks}
	case '🔜', '⏭':
		return Match{Field: model.FieldRequiredChange}
	case '🚫', '⛔':
		return Match{Field: model.FieldConstraints}
	case '❓':
		return Match{Field: model.FieldOpenQuestions}
	}
	return Match{}
}

// weigh finds the weightiest term among the words, the earliest if several tie.
func (n Names) weigh(words []string) (best term, exact bool) {
	var unknown int
	var mixed bool
	for len(words) > 0 {
		found, length := n.longest(words)
		words = words[length:]
		switch {
		case found == term{}:
			unknown++
		case found.field == "":
		case best.field == "" || found.weight > best.weight:
			mixed = mixed || best.weight > alone && best.field != found.field
			best = found
		default:
			mixed = mixed || found.weight >= min(best.weight, faint) && found.field != best.field
		}
	}
	if best.weight == alone && unknown > 0 || best.weight == faint && unknown > 2 || best.weight < telling && unknown > 5 {
		return term{}, false
	}
	return best, best.field != "" && unknown == 0 && !mixed
}

// leads reports whether a term stands at the start of the words, or after just one that is not known.
func (n Names) leads(t term, words []string) bool {
	for unknown := 0; len(words) > 0 && unknown < 2; {
		found, length := n.longest(words)
		switch found {
		case t:
			return true
		case term{}:
			unknown++
		}
		words = words[length:]
	}
	return false
}

func (n Names) longest(words []string) (term, int) {
	for length := min(len(words), maxTermWords); length > 0; length-- {
		key := strings.Join(words[:length], " ")
		if found, ok := n.extra[key]; ok {
			return found, length
		}
		if found, ok := builtIn()[key]; ok {
			return found, length
		}
	}
	return term{}, 1
}

// A term's weight says how much it tells about a name that holds other words too.
const (
	alone      = 1 // nothing: it counts only as the whole name
	faint      = 2 // something, in a short name
	telling    = 4
	configured = 9

	maxTermWords = 10
	maxName      = 300
)

// term is a word or phrase. One with a weight but no field is filler, such as "important".
type term struct {
	field  model.Field
	shade  Shade
	weight int
}

type dictionary map[string]term

func (d dictionary) add(phrase string, t term) { d[strings.Join(words(phrase), " ")] = t }

//go:embed words/*.txt
var wordFiles embed.FS

// builtIn reads the word files. A line is "FIELD[/SHADE] WEIGHT: phrase, phrase".
var builtIn = sync.OnceValue(func() dictionary {
	terms := make(dictionary, 4096)
	names, _ := fs.Glob(wordFiles, "words/*.txt") // the pattern and the files are fixed at build time
	for _, name := range names {
		content, _ := wordFiles.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			head, phrases, ok := strings.Cut(line, ": ")
			if !ok || strings.HasPrefix(line, "#") {
				continue
			}
			target, weight, _ := strings.Cut(head, " ")
			field, shade, _ := strings.Cut(strings.TrimPrefix(target, "filler"), "/")
			for phrase := range strings.SplitSeq(phrases, ",") {
				terms.add(phrase, term{model.Field(field), Shade(shade), int(weight[0] - '0')})
			}
		}
	}
	return terms
})
