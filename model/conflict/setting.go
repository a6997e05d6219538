package conflict

import (
	"cmp"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

var (
	keyValue = plain.Pattern("^[*`]*([\\pL\\pN][\\pL\\pN_. -]{0,60}?)[*`]*\\s*(?::[*`]*\\s|[=：]|:\\b)\\s*(.+)$")
	// A remark's label, such as "Note:", is no key: two notes need not agree.
	remark = plain.Pattern(`(?i)^(?:(?:note|nb|important|warning|caution|todo|rule|constraint|decision|requirement|example|` +
		`see|also|must|should|always|keep|use|only|never|no|not|do|avoid|exclude|\d+)s?(?:[ .]|$)|(?:phase|step)s?(?: \d|$))`)
	timeOfDay = plain.Pattern(`^[^:=]* \d\d?:\d\d`)
	// Small words that terms passes over, but which tell one key from another.
	qualifier = plain.Pattern(`(?i)\b(?:[a-z]|in|out|from|to|before|after|up|down|on|off)\b`)
	// Small words and signs that terms passes over, but which may be the whole value.
	smallValue = plain.Pattern(`(?i)(?:^|\s)([b-z]|on|off|yes|no|none|never|always|all|any|some|up|in|out|first|before|after)\.?$|\b(a)\.?$|\w([+#]+)|([<>$€£¥]|-\d)`)
)

// setting gives what an entry settles, and to what: its topic or key, and its value.
func (l *Ledger) setting(kind model.EntryKind, side model.Side) (subject, value string) {
	const mostWords = 4
	if kind != model.EntryDecision && kind != model.EntryConstraint {
		return "", ""
	}
	value = side.Text
	name := side.Topic
	if strings.ContainsAny(value, ":=：") {
		parts := keyValue().FindStringSubmatch(strings.TrimSpace(value))
		isSetting := parts != nil && len(strings.Fields(parts[1])) <= mostWords && !remark().MatchString(parts[1]) &&
			len(strings.Fields(parts[2])) <= mostWords && !timeOfDay().MatchString(value)
		if isSetting && name == "" {
			name, value = parts[1], parts[2]
		}
	}
	if name == "" {
		return "", ""
	}
	subject = l.subject(name)
	if side.Topic == "" {
		// A topic is prose, but in a key every word counts: published_before is not published_after.
		words := strings.NewReplacer("_", " ", ".", " ").Replace(strings.ToLower(name))
		subject = plain.Join(" ", subject, strings.Join(qualifier().FindAllString(words, -1), " "))
	}
	return subject, value
}

// subject is equal for two spellings of one topic or key.
func (l *Ledger) subject(name string) string {
	keys := l.signature(strings.ReplaceAll(name, "_", " "), "")
	slices.Sort(keys)
	return cmp.Or(strings.Join(keys, " "), strings.ToLower(name))
}

// differ compares two values. It is not sure of one that only adds to the other, or reorders it.
func (l *Ledger) differ(a, b, subject string) (differs, surely bool) {
	first, second := l.signature(a, subject), l.signature(b, subject)
	if len(first) == 0 || len(second) == 0 {
		differs = !strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
		return differs, differs
	}
	return !slices.Equal(first, second), !subset(first, second) && !subset(second, first)
}

func subset(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(key string) bool { return !slices.Contains(whole, key) })
}

// signature reduces a value to what it means, without "use" or the subject's own words.
func (l *Ledger) signature(text, subject string) []string {
	var keys []string
	for _, t := range l.memo.Read(text) {
		key := t.Key + t.Unit
		if t.Negated() {
			key = "not " + key
		}
		if t.Kind == terms.Number && t.Role != terms.To && t.Role != terms.From {
			key += string(t.Role)
		}
		if !t.InPath && key != "use" && !slices.Contains(strings.Fields(subject), key) {
			keys = append(keys, key)
		}
	}
	for _, small := range smallValue().FindAllStringSubmatch(text, -1) {
		keys = append(keys, strings.ToLower(strings.Join(small[1:], "")))
	}
	return keys
}
