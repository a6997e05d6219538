package prose

import (
	"strings"

	"baton/model/plain"
	"baton/model/trace/activity"
)

// Limits is what a brief says about files.
type Limits struct {
	Named, Forbidden []string
	// Only is set when the brief confines the work to Named in so many words.
	Only bool
	// ReadOnly is the sentence that forbids any change.
	ReadOnly string
}

var (
	readOnly = plain.Pattern(`\b(?:do not|don't|never|must not) (?:make any (?:\w+ )?(?:changes|edits)|(?:modify|edit|change|write|touch|create)(?:(?:,| or|, or) \w+)* (?:any(?:thing| files?| code)|files|code))(?: yet)?\s*(?:[.!,;—-]|$)|` +
		`^(?:this (?:task )?is (?:a )?)?(?:read-only|research only)(?: task| review)?\s*(?:[.!:,;—-]|$)|` +
		`^this is an? (?:\w+ )?read-only \w+|^(?:make )?no (?:code |file )?(?:edits|changes|modifications)(?: please| allowed)?[.!]?$|\bwithout (?:(?:modifying|changing|editing) any(?:thing| files?| code)|making (?:any )?(?:changes|edits))[.!]?$`)
	exception = plain.Pattern(`\b(?:except|outside|other than|apart from|besides|but|unless)\b`)
	forbids   = plain.Pattern(`(?i)\b(?:do not|don't|never|must not) (?:modify|edit|change|touch|write to|alter)\b|\bno (?:changes|edits) (?:to|in|under)\b|\b(?:without|avoid) (?:modifying|editing|changing|touching)\b|` +
		`\S+ (?:(?:is|are) (?:off[- ]limits|out of scope|read-only|frozen)|(?:must|should|may) not be (?:modified|edited|changed|touched))|` +
		`\S+,? but (?:do not|don't) (?:modify|edit|change|touch) (?:it|them)\b|\b(?:stay out of|hands off|out of scope:|off[- ]limits:)|\bleave \S+ (?:alone|untouched)`)
	offLimits = plain.Pattern(`out of scope|off[- ]limits|(?:do not|don't|never|not to(?: be)?) (?:modif|edit|chang|touch)`)
	confines  = plain.Pattern(`\bonly (?:edit|modify|change|touch|update|write)\b|\b(?:edit|modify|change|touch|update|write to) (?:only\b|\S+ only\b)|` +
		`\b(?:limit|restrict|confine|keep) (?:\w+ ){0,2}(?:changes|edits|work|yourself) (?:to|within|inside)\b|\bstay (?:inside|within|in)\b`)
	// folder is one named in words, with no slash to mark it as a path.
	folder    = plain.Pattern("\\bthe `?([\\w.-]+)`? (?:directory|folder|package)\\b")
	clauseEnd = plain.Pattern(`;| — | - |: [a-z]+ |\b(?:because|since|which|as it)\b|, (?:use|put|add|edit|just)\b`)
)

// Limits finds the files of a run that a brief names, and those that it puts out of bounds.
func (t Text) Limits(index *activity.Index) Limits {
	var limits Limits
	var only []string
	for _, s := range t {
		if s.Code {
			continue
		}
		banned := s.ban()
		if s.has("no", "n't", "never", "only", "without") && readOnly().MatchString(s.lower) && !exception().MatchString(s.lower) {
			limits.ReadOnly = s.Text
		}
		if s.Under != "" && offLimits().MatchString(s.Under) {
			banned = s.Text
		}
		forbidden, before := paths(banned), len(limits.Named)
		for _, named := range paths(withoutCommands(s)) {
			if forbidden.Has(named) {
				limits.Forbidden = append(limits.Forbidden, named.Key)
			} else {
				limits.Named = append(limits.Named, named.Key)
			}
		}
		if banned == "" && s.has("only", "limit", "restrict", "confine", "keep", "stay") && confines().MatchString(s.lower) &&
			!s.has(" if ", " when ", " once ", " after ") {
			only = append(only, limits.Named[before:]...)
			for _, match := range folder().FindAllStringSubmatch(s.Text, -1) {
				only = append(only, match[1])
			}
		}
	}
	// Beside "edit only a.go", any other file is named to be read.
	if limits.Only = len(only) > 0; limits.Only {
		limits.Named = only
	}
	limits.Named, limits.Forbidden = index.Within(limits.Named), index.Within(limits.Forbidden)
	return limits
}

// ban is the clause that puts something out of bounds, unless it makes an exception.
func (s Sentence) ban() string {
	if !s.has("no", "n't", "never", "out of", "off", "leave", "without", "avoid", "read-only", "frozen") {
		return ""
	}
	at := forbids().FindStringIndex(s.Text)
	if at == nil {
		return ""
	}
	if clause := clauseEnd().Split(s.Text[at[0]:], 2)[0]; !exception().MatchString(clause[min(at[1]-at[0], len(clause)):]) {
		return clause
	}
	return ""
}

// withoutCommands leaves out the commands of a sentence, whose arguments grant nothing.
func withoutCommands(s Sentence) string {
	text := s.Text
	for _, command := range s.bareCommands() {
		text = strings.Replace(text, command, "", 1)
	}
	for _, span := range plain.CodeSpans(s.Text) {
		if strings.Contains(span, " ") {
			text = strings.Replace(text, span, "", 1)
		}
	}
	return text
}
