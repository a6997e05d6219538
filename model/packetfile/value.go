package packetfile

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"baton/model/plain"
)

// value is a JSON or YAML value that remembers its keys' order and its lines.
type value struct {
	shape shape
	// key is the value's name in the object that holds it.
	key string
	// text is a scalar as written, without quotes.
	text    string
	members []*value
	line    int
	// raw is the source of a JSON value.
	raw string
	// index is built by the first look-up.
	index map[string]*value
}

type shape int

const (
	null shape = iota
	str
	bare // a number or a truth value
	array
	object
)

// get follows keys down from an object. It gives a null value where there is none.
func (v *value) get(keys ...string) *value {
	for _, key := range keys {
		if v.index == nil {
			v.index = map[string]*value{}
			for _, m := range slices.Backward(v.members) {
				v.index[m.key] = m
			}
		}
		if v = v.index[key]; v == nil {
			return &value{}
		}
	}
	return v
}

func (v *value) has(key string) bool { return v.get(key).key != "" }

func (v *value) scalar() bool { return v.shape == str || v.shape == bare }

func (v *value) json() []byte {
	switch {
	case v.raw != "":
		return []byte(v.raw)
	case v.shape == null:
		return []byte("null")
	case v.shape == bare:
		return []byte(v.text)
	case v.shape == str:
		return encode(v.text, "")
	}
	parts := make([]string, len(v.members))
	for i, m := range v.members {
		if parts[i] = string(m.json()); v.shape == object {
			parts[i] = string(encode(m.key, "")) + ":" + parts[i]
		}
	}
	if v.shape == object {
		return []byte("{" + strings.Join(parts, ",") + "}")
	}
	return []byte("[" + strings.Join(parts, ",") + "]")
}

// prose gives the value as Markdown, with a list for an array or object.
func (v *value) prose() string {
	if v.shape != array && v.shape != object {
		return v.text
	}
	var lines []string
	for _, m := range v.members {
		text := m.prose()
		switch {
		case m.key != "" && len(m.members) > 0:
			text = m.key + ":\n" + text
		case m.shape == object:
			text = strings.TrimPrefix(text, "- ")
		default:
			text = plain.Join(": ", m.key, text)
		}
		lines = append(lines, bullet(text))
	}
	return strings.Join(lines, "\n")
}

// parseData parses text that is JSON or YAML, and gives nil for any other.
func parseData(text string) ([]*value, error) {
	if strings.IndexAny(strings.TrimSpace(text), "{[/") == 0 && jsonStart().MatchString(text) {
		v, err := parseJSON(text)
		if err != nil {
			return nil, invalid("broken JSON at %v", err)
		}
		return []*value{v}, nil
	}
	sure, possible := looksLikeYAML(text)
	if !possible {
		return nil, nil
	}
	values, err := parseYAML(text, 1)
	if err != nil && sure {
		return nil, err
	}
	if len(values) == 0 || slices.ContainsFunc(values, func(v *value) bool { return v.shape != object }) {
		return nil, nil
	}
	return values, nil
}

var (
	jsonStart = plain.Pattern(`^(?:\s*//.*\n)*\s*(?:\{(?:[^{%]|$)|\[\s*(?:[{\[]\s*["{\[\]}]|\]\s*$))`)
	yamlKey   = plain.Pattern(`^["']?([\pL_$][\pL\d_ .-]*)["']? ?:(?:[\s\x{a0}]+(.*)|$)`)
	keyName   = plain.Pattern(`^[a-z_$][\w.-]*$`)
)

// isKey reports whether a name is spelled as programs spell keys, not as people write labels.
func isKey(name string) bool { return keyName().MatchString(name) }

// looksLikeYAML tells YAML from a file of "Label:" lines, which is often valid
// YAML too but would lose its headings and its " #12" as comments.
func looksLikeYAML(text string) (sure, possible bool) {
	if hasFrontMatter(text) {
		return false, false
	}
	var keys, labels, strays, blocks, fences int
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\n")
		match := yamlKey().FindStringSubmatch(line)
		switch {
		case line == "---":
			fences++
		case strings.HasPrefix(line, "##") && strings.ContainsFunc(line, unicode.IsLetter), strings.HasPrefix(line, "```"),
			strings.HasPrefix(line, "# ") && fences >= 2 && keys > 0:
			return false, false
		case line == "" || line == "..." || strings.ContainsAny(line[:1], " \t#-]}%"):
		case match == nil:
			if strays++; fences >= 2 {
				return false, false
			}
		case isKey(match[1]):
			keys++
		default:
			if labels++; strings.HasPrefix(match[2], "|") || strings.HasPrefix(match[2], ">") || strings.HasPrefix(match[2], `"`) {
				blocks++
			}
		}
	}
	sure = keys >= 2 && 3*(labels+strays) <= keys && (fences < 2 || labels == 0) || keys == 1 && labels+strays == 0
	return sure, sure || strays == 0 && (blocks > 0 || keys > labels && fences < 2)
}

// hasFrontMatter tells front matter from the first of several YAML documents, whose first key comes again.
func hasFrontMatter(text string) bool {
	text, opened := strings.CutPrefix(strings.TrimSpace(text), "---\n")
	matter, body, closed := strings.Cut(text, "\n---")
	key, _, _ := strings.Cut(strings.TrimSpace(matter), ":")
	return opened && closed && !strings.Contains(body, "\n"+key+":")
}

func parseJSON(text string) (*value, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		at := len(text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = max(int(syntax.Offset)-1, 0)
		}
		line, column := plain.Position(text, at)
		return nil, invalid("line %d, column %d: %v", line, column, err)
	}
	p := jsonParser{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	return p.value(0)
}

// jsonParser builds values from JSON that is known to be valid.
type jsonParser struct {
	text          string
	decoder       *json.Decoder
	counted, line int
	values        int
}

// next gives the offset of the next token, and brings the line count up to it.
func (p *jsonParser) next() int {
	at := len(p.text) - len(strings.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:"))
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:at], "\n"), at
	return at
}

func (p *jsonParser) value(depth int) (*value, error) {
	start := p.next()
	if p.values++; depth > maxNesting || p.values > maxValues {
		line, column := plain.Position(p.text, start)
		return nil, tooComplex(line, column)
	}
	v := &value{line: p.line}
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		if v.shape = array; token == '{' {
			v.shape = object
		}
		if err := p.members(v, depth); err != nil {
			return nil, err
		}
	case string:
		v.shape, v.text = str, token
	case json.Number, bool:
		v.shape, v.text = bare, p.text[start:p.decoder.InputOffset()]
	}
	v.raw = p.text[start:p.decoder.InputOffset()]
	return v, nil
}

func (p *jsonParser) members(v *value, depth int) error {
	for p.decoder.More() {
		var key string
		if v.shape == object {
			token, err := p.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		member, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		member.key = key
		v.members = append(v.members, member)
	}
	_, err := p.decoder.Token()
	return err
}

func tooComplex(line, column int) error {
	return invalid("line %d, column %d: past the limit of %d levels of nesting, %d values or %d aliases; simplify the file",
		line, column, maxNesting, maxValues, maxAliases)
}

// parseYAML parses each document of a text whose first line has the given number.
func parseYAML(text string, first int) ([]*value, error) {
	decoder := yaml.NewDecoder(strings.NewReader(strings.Repeat("\n", first-1) + strings.ReplaceAll(text, ":\u00a0", ": ")))
	var values []*value
	var c yamlConverter
	for {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if broken, ok := errors.AsType[*yaml.LoadError](err); ok && broken.Mark.Line > 0 {
			return nil, invalid("broken YAML at line %d, column %d: %s; indent with spaces, and quote text that holds a colon",
				broken.Mark.Line, max(broken.Mark.Column, 1), broken.Message)
		} else if err != nil {
			return nil, invalid("broken YAML: %s", plain.Line(err.Error()))
		}
		v, err := c.value(&node, 0)
		if err != nil {
			return nil, err
		}
		if v.shape == object && c.comments != nil {
			v.members = append(v.members, &value{shape: str, key: commentsKey, text: strings.Join(c.comments, "\n"), line: v.line})
		}
		if c.comments = nil; v.shape != null {
			values = append(values, v)
		}
	}
}

// commentsKey is the key under which a YAML document's comments are kept.
const commentsKey = "Comments"

// issueNumber spots "fix #12", which YAML takes for a comment and no author does.
var issueNumber = plain.Pattern(`^#\d`)

type yamlConverter struct {
	values, aliases, size int
	comments              []string
}

func (c *yamlConverter) keepComments(node *yaml.Node) {
	for line := range strings.Lines(plain.Join("\n", node.HeadComment, node.LineComment, node.FootComment)) {
		if line = strings.TrimSpace(line); strings.Trim(line, "# ") != "" {
			c.comments = append(c.comments, strings.TrimPrefix(line, "# "))
		}
	}
}

func (c *yamlConverter) value(node *yaml.Node, depth int) (*value, error) {
	c.values++
	c.size += len(node.Value)
	if depth > maxNesting || c.values > maxValues || c.aliases > maxAliases || c.size > MaxBytes {
		return nil, tooComplex(node.Line, node.Column)
	}
	if node.Kind == yaml.ScalarNode && node.Style == 0 && issueNumber().MatchString(node.LineComment) {
		return &value{shape: str, text: node.Value + " " + node.LineComment, line: node.Line}, nil
	}
	c.keepComments(node)
	switch node.Kind {
	case yaml.AliasNode:
		c.aliases++
		return c.value(node.Alias, depth+1)
	case yaml.DocumentNode:
		return c.value(node.Content[0], depth)
	case yaml.ScalarNode:
		return yamlScalar(node), nil
	}
	v, step := &value{shape: array, line: node.Line}, 1
	if node.Kind == yaml.MappingNode {
		v.shape, step = object, 2
	}
	for pair := range slices.Chunk(node.Content, step) {
		key := &value{}
		if step == 2 {
			var err error
			if key, err = c.value(pair[0], depth+1); err != nil {
				return nil, err
			}
		}
		member, err := c.value(pair[step-1], depth+1)
		if err != nil {
			return nil, err
		}
		if member.key, member.line = key.prose(), pair[0].Line; member.key == "<<" && member.shape == object {
			v.members = append(v.members, member.members...)
		} else {
			v.members = append(v.members, member)
		}
	}
	return v, nil
}

func yamlScalar(node *yaml.Node) *value {
	v := &value{shape: str, text: node.Value, line: node.Line}
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		v.shape, v.text = null, ""
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		v.text = strings.TrimSpace(v.text)
	case tag != "!!str" && json.Valid([]byte(v.text)):
		v.shape = bare
	}
	return v
}
