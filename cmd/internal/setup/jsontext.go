package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/model/plain"
)

// node is a value in a JSON text, with its place. Edits splice the text, so all that they do not touch stays as it was.
type node struct {
	gjson.Result
	// start is where its key begins or, if it has none, the value. End is just past the value.
	start, end int
	key        string
	parent     *node
}

func checkJSON(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return invalid("line %d is not valid JSON (%w; comments and trailing commas are not JSON)", lineAt(text, int(broken.Offset)-1), err)
	}
	if err == nil && !rootOf(text).IsObject() {
		return invalid("it is not a JSON object")
	}
	return err
}

func lineAt(text string, offset int) int {
	line, _ := plain.Position(text, offset)
	return line
}

const blanks = " \t\r\n"

func rootOf(text string) *node {
	start := len(text) - len(strings.TrimLeft(text, blanks))
	value := gjson.Parse(strings.Trim(text, blanks))
	return &node{Result: value, start: start, end: start + len(value.Raw)}
}

// children lists an object's members or an array's elements.
func (n *node) children() []*node {
	if n == nil || !n.IsObject() && !n.IsArray() {
		return nil
	}
	var children []*node
	base, at := n.end-len(n.Raw), 1
	skip := func() int { return len(n.Raw) - len(strings.TrimLeft(n.Raw[at:], blanks+",:")) }
	n.ForEach(func(key, value gjson.Result) bool {
		child := &node{Result: value, start: base + skip(), key: key.Str, parent: n}
		at = skip() + len(key.Raw)
		at = skip() + len(value.Raw)
		child.end = base + at
		children = append(children, child)
		return true
	})
	return children
}

// member is nil if there is none. Of two with one key the last counts, as it does for the agents.
func (n *node) member(key string) *node {
	for _, child := range slices.Backward(n.children()) {
		if child.key == key {
			return child
		}
	}
	return nil
}

// insert adds a value, given as compact JSON, at the end of a container, in the layout of the text around it.
func insert(text string, container *node, key, value string) string {
	open, children := container.end-len(container.Raw), container.children()
	if len(children) > 0 {
		last := children[len(children)-1]
		gap := text[len(strings.TrimRight(text[:last.start], blanks)):last.start]
		return text[:last.end] + "," + gap + laidOut(text, gap, key, value) + text[last.end:]
	}
	var outer, inner string
	if container.parent == nil || strings.Contains(rootOf(text).Raw, "\n") {
		outer = newline(text) + indentAt(text, open)
		inner = outer + indentUnit(text)
	}
	return text[:open+1] + inner + laidOut(text, inner, key, value) + outer + text[container.end-1:]
}

// laidOut writes a member to follow the gap: on lines of its own if the gap starts one.
func laidOut(text, gap, key, value string) string {
	colon := ":"
	if lineEnd := strings.LastIndexByte(gap, '\n'); lineEnd >= 0 {
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(value), gap[lineEnd+1:], indentUnit(text)) // Baton's own constants
		colon, value = ": ", strings.ReplaceAll(indented.String(), "\n", newline(text))
	}
	if key == "" {
		return value
	}
	return `"` + key + `"` + colon + value
}

func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func indentUnit(text string) string {
	var unit string
	if members := rootOf(text).children(); len(members) > 0 {
		unit = indentAt(text, members[0].start)
	}
	return cmp.Or(unit, "  ")
}

// put makes the objects on the way to a container that holds the value under the last key or, if that is "", as an element.
func put(text string, value string, keys ...string) string {
	if strings.TrimSpace(text) == "" {
		text = "{}" + newline(text)
	}
	container := rootOf(text)
	for len(keys) > 1 && container.member(keys[0]) != nil {
		container, keys = container.member(keys[0]), keys[1:]
	}
	for _, key := range slices.Backward(keys[1:]) {
		if key == "" {
			value = "[" + value + "]"
		} else {
			value = `{"` + key + `":` + value + "}"
		}
	}
	return insert(text, container, keys[0], value)
}

// cut removes a value, and with it each container that holds nothing else.
func cut(text string, n *node) string {
	if n.parent == nil {
		return ""
	}
	siblings := n.parent.children()
	switch at := slices.IndexFunc(siblings, func(s *node) bool { return s.start == n.start }); {
	case len(siblings) == 1:
		return cut(text, n.parent)
	case at == 0:
		return text[:n.start] + text[siblings[1].start:]
	default:
		return text[:siblings[at-1].end] + text[n.end:]
	}
}
