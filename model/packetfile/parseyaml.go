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
