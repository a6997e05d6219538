package packetfile

import (
	"slices"
	"strings"

	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
)

// A handoff often reaches its file by way of a chat or a rich-text editor. What
// undoes that keeps every line at its number.

var (
	escapedHeading = plain.Pattern(`(?m)^\\#`)
	heading        = plain.Pattern(`(?m)^#`)
	escape         = plain.Pattern(`\\([[:punct:]])`)
)

// unescaped restores Markdown that an editor such as Notepad took for plain text, and saved as "\## Goal".
func unescaped(text string) string {
	if !strings.Contains(text, "\n\\#") || len(escapedHeading().FindAllStringIndex(text, -1)) <= max(len(heading().FindAllStringIndex(text, -1)), 1) {
		return text
	}
	return strings.NewReplacer("&nbsp;", " ", "&#x20;", " ").Replace(escape().ReplaceAllString(text, "$1"))
}

var documentFence = plain.Pattern("^(`{3,}) ?(markdown|md|json|ya?ml|xml|text|)$")

// cutFenced parts a document in a code block from the few lines of chat around it, if there are any.
func cutFenced(text string) (inside, around string, ok bool) {
	const mostAround = 8
	if !strings.Contains(text, "```") {
		return "", "", false
	}
	lines := strings.Split(text, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "```") })
	opener := documentFence().FindStringSubmatch(strings.TrimSpace(lines[max(start, 0)]))
	if start < 0 || opener == nil {
		return "", "", false
	}
	end := len(lines) - 1
	for end > start && strings.TrimSpace(lines[end]) != opener[1] {
		end--
	}
	if end == start {
		return "", "", false
	}
	chat := slices.DeleteFunc(slices.Concat(lines[:start], lines[end+1:]), func(line string) bool { return strings.TrimSpace(line) == "" })
	inside, around = strings.Repeat("\n", start+1)+strings.Join(lines[start+1:end], "\n")+"\n", strings.Join(chat, "\n")
	// Only Markdown may have code blocks of its own.
	single := opener[2] == "markdown" || opener[2] == "md" || !strings.Contains(inside, "\n"+opener[1])
	return inside, around, single && len(chat) <= mostAround && !strings.Contains("\n"+around, "\n##")
}

// readReply reads a chat reply whose handoff is all in its code block, and keeps the chat as a note.
func readReply(inside, around string, names vocabulary.Names) (Document, bool) {
	const fewestFields = 2
	handoff, _ := readByContent(inside, names) // what cannot be read is only a code block
	chat, _ := readByContent(around, names)
	if len(handoff) != 1 || len(chat) != 1 || handoff[0].fieldsFound() < fewestFields || chat[0].fieldsFound() > 0 {
		return Document{}, false
	}
	r := reader{Document: handoff[0]}
	r.note("", around, 1)
	return r.Document, true
}

func (d Document) fieldsFound() int {
	return len(slices.DeleteFunc(slices.Clone(d.Sections), func(s Section) bool { return !saysSomething(s.Field) }))
}
