// Package toolrule reads tool rules in Claude Code's syntax, such as
// Bash(go test:*), and says what they grant.
package toolrule

import (
	"strings"

	"baton/model"
	"baton/model/plain"
)

// Rule grants one tool, wholly or for what its specifier matches.
type Rule struct {
	Tool string
	// Specifier is the text between the brackets: a command, a path, a domain or a name.
	Specifier string
}

const shellTool = "Bash"

var ruleSyntax = plain.Pattern(`(?s)^([\pL\pN_*.:/-]+)\s*(?:\((.*)\))?$`)

// Parse reads one rule. Several words without brackets, such as "go test",
// are read as the start of a shell command.
func Parse(text string) (Rule, error) {
	text = strings.Trim(text, "` \t\r\n")
	parts := ruleSyntax().FindStringSubmatch(text)
	switch {
	case parts != nil:
		rule := Rule{Tool: parts[1], Specifier: strings.Trim(parts[2], "` ")}
		if rule.Specifier == "*" {
			rule.Specifier = ""
		}
		return rule, nil
	case text == "" || strings.ContainsAny(text, "()"):
		return Rule{}, model.Errorf(model.CodeInvalid, "%q is not a tool rule; write Tool or Tool(specifier), such as Bash(go test:*)", text)
	case strings.Contains(text, "*"):
		return Rule{Tool: shellTool, Specifier: text}, nil
	}
	return Rule{Tool: shellTool, Specifier: text + ":*"}, nil
}

func (r Rule) String() string {
	if r.Specifier == "" {
		return r.Tool
	}
	return r.Tool + "(" + r.Specifier + ")"
}

// Split cuts a list of rules at the commas and semicolons outside brackets.
func Split(list string) []string {
	depth := 0
	parts := strings.FieldsFunc(list, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		return depth == 0 && strings.ContainsRune(",;\n，、", r)
	})
	var rules []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			rules = append(rules, part)
		}
	}
	return rules
}

// names reports whether the rule is about the tool.
func (r Rule) names(tool string) bool {
	own, tool := fold(r.Tool), strings.ToLower(tool)
	wholeServer := strings.HasPrefix(own, "mcp__") && strings.Count(own, "__") == 1
	return own == family(tool) || wildcard(own, fold(tool)) || wholeServer && strings.HasPrefix(tool, own+"__")
}

// runs reports whether a shell rule matches one simple command.
func (r Rule) runs(command string) bool {
	pattern := strings.Join(strings.Fields(r.Specifier), " ")
	if prefix, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
		pattern = prefix + " *"
	}
	return wildcard(pattern, command) || strings.HasSuffix(pattern, " *") && wildcard(strings.TrimSuffix(pattern, " *"), command)
}

// wildcard matches text against a pattern in which * stands for anything.
func wildcard(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(text, parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
