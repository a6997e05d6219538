package toolrule

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/model"
)

// Command is one simple command of a command line.
type Command struct {
	// Args are unquoted, without variable assignments and wrappers such as
	// "timeout 5". What only a running shell could expand stays as written.
	Args []string
	// written is the command with its wrappers, which a rule may also name.
	written string
}

// Program is the base name of what the command runs.
func (c Command) Program() string { return path.Base(c.Args[0]) }

func (c Command) String() string { return strings.Join(c.Args, " ") }

// Commands lists every simple command that a line could run: in lists, pipes,
// loops, substitutions and "sh -c" scripts. It runs and expands nothing.
func Commands(line string) ([]Command, error) {
	s, err := readScript(line)
	return s.commands, err
}

// Redirections lists the files that a line writes with > or >>, as written.
func Redirections(line string) ([]string, error) {
	s, err := readScript(line)
	return s.writes, err
}

type script struct {
	commands []Command
	writes   []string
}

func readScript(line string) (script, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return script{}, model.Errorf(model.CodeInvalid, "the command is not valid shell: %w", err)
	}
	var s script
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			s.addCall(line, node)
		case *syntax.Redirect:
			writing := []syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}
			if name := unquote(line, node.Word.Parts); slices.Contains(writing, node.Op) && !strings.HasPrefix(name, "/dev/") {
				s.writes = append(s.writes, name)
			}
		}
		return true
	})
	return s, nil
}

func (s *script) addCall(line string, call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	var words []string
	for _, assign := range call.Assigns {
		words = append(words, source(line, assign))
	}
	for _, word := range call.Args {
		words = append(words, unquote(line, word.Parts))
	}
	command := Command{Args: unwrap(words), written: strings.Join(words, " ")}
	if text, isScript := command.inlineScript(); isScript {
		if inner, err := readScript(text); err == nil {
			for _, c := range inner.commands {
				s.commands = append(s.commands, Command{Args: c.Args, written: command.written})
			}
			s.writes = append(s.writes, inner.writes...)
			return
		}
	}
	s.commands = append(s.commands, command)
}

func (c Command) inlineScript() (string, bool) {
	if len(c.Args) > 2 && slices.Contains([]string{"sh", "bash", "zsh", "dash"}, c.Program()) &&
		strings.HasPrefix(c.Args[1], "-") && !strings.HasPrefix(c.Args[1], "--") && strings.Contains(c.Args[1], "c") {
		return c.Args[2], true
	}
	return "", false
}

// unwrap drops assignments and the programs that only run another.
func unwrap(words []string) []string {
	wrapped := false
	for len(words) > 1 {
		name, _, assigns := strings.Cut(words[0], "=")
		switch {
		case assigns && syntax.ValidName(name):
		case slices.Contains([]string{"timeout", "time", "nice", "nohup", "stdbuf", "env", "exec"}, words[0]):
			wrapped = true
		case wrapped && strings.IndexAny(words[0], "-0123456789") == 0:
		default:
			return words
		}
		words = words[1:]
	}
	return words
}

func unquote(line string, parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.NewReplacer(`\\`, `\`, `\`, "").Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquote(line, part.Parts))
		default:
			text.WriteString(source(line, part))
		}
	}
	return text.String()
}

func source(line string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(line))
	return line[min(int(node.Pos().Offset()), end):end]
}
