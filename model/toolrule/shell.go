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
	// assigned holds what the line has set by this point, each as NAME=value.
	assigned []string
}

// Program is the base name of what the command runs.
func (c Command) Program() string { return path.Base(c.Args[0]) }

func (c Command) String() string { return strings.Join(c.Args, " ") }

// Variable is the value that the line itself gives a variable for this command, or "".
func (c Command) Variable(name string) string {
	for _, assignment := range slices.Backward(c.assigned) {
		if value, sets := strings.CutPrefix(assignment, name+"="); sets {
			return value
		}
	}
	return ""
}

// Commands lists every simple command that a line could run: in lists, pipes,
// loops, substitutions and "sh -c" scripts. It runs and expands nothing.
func Commands(line string) ([]Command, error) {
	var s script
	err := s.read(line)
	return s.commands, err
}

// Redirections lists the files that a line writes with >, >> or tee, from the folder where the line starts.
func Redirections(line string) ([]string, error) {
	var s script
	err := s.read(line)
	return s.writes, err
}

// Join writes arguments as the command line that a shell would read them from.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'"'"'`) + "'"
	}
	return strings.Join(quoted, " ")
}

type script struct {
	commands []Command
	writes   []string
	// dir and assigned are the shell's state at the point reached.
	dir      string
	assigned []string
}

func (s *script) read(line string) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return model.Errorf(model.CodeInvalid, "the command is not valid shell: %w", err)
	}
	s.walk(line, file.Stmts)
	return nil
}

// walk reads what one shell runs. Its changes of folder and variables end with it.
func (s *script) walk(line string, statements []*syntax.Stmt) {
	defer func(dir string, assigned []string) { s.dir, s.assigned = dir, assigned }(s.dir, s.assigned)
	for _, statement := range statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Subshell:
				s.walk(line, node.Stmts)
				return false
			case *syntax.CmdSubst:
				s.walk(line, node.Stmts)
				return false
			case *syntax.DeclClause:
				s.assign(assignments(line, node.Args))
			case *syntax.CallExpr:
				s.addCall(line, node)
			case *syntax.Redirect:
				if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, node.Op) {
					s.addWrite(unquote(line, node.Word.Parts))
				}
			}
			return true
		})
	}
}

func (s *script) assign(assignments []string) {
	s.assigned = append(slices.Clip(s.assigned), assignments...)
}

func assignments(line string, assigns []*syntax.Assign) []string {
	var words []string
	for _, assign := range assigns {
		if assign.Name != nil && assign.Value != nil {
			words = append(words, assign.Name.Value+"="+unquote(line, assign.Value.Parts))
		}
	}
	return words
}

func (s *script) addWrite(name string) {
	if !strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, ">(") {
		s.writes = append(s.writes, s.locate(name))
	}
}

// locate leaves alone a path that is absolute, or may be once it is expanded.
func (s *script) locate(name string) string {
	if s.dir == "" || strings.IndexAny(name, "/~$`") == 0 {
		return name
	}
	return s.dir + "/" + name
}

func (s *script) addCall(line string, call *syntax.CallExpr) {
	words := assignments(line, call.Assigns)
	if len(call.Args) == 0 {
		s.assign(words)
		return
	}
	for _, word := range call.Args {
		words = append(words, unquote(line, word.Parts))
	}
	command := Command{Args: unwrap(words), written: strings.Join(words, " ")}
	command.assigned = append(slices.Clip(s.assigned), words[:len(words)-len(command.Args)]...)
	if text, isScript := command.inlineScript(); isScript {
		if inner := (script{dir: s.dir, assigned: command.assigned}); inner.read(text) == nil {
			for _, c := range inner.commands {
				c.written = command.written
				s.commands = append(s.commands, c)
			}
			s.writes = append(s.writes, inner.writes...)
			return
		}
	}
	s.commands = append(s.commands, command)
	s.follow(command)
}

// follow keeps track of the commands that decide where output goes.
func (s *script) follow(c Command) {
	operands := slices.DeleteFunc(slices.Clone(c.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	switch c.Program() {
	case "tee":
		for _, name := range operands {
			s.addWrite(name)
		}
	case "cd", "pushd", "popd":
		s.dir = s.locate(append(operands, "$OLDPWD")[0])
	}
}

func (c Command) inlineScript() (string, bool) {
	if len(c.Args) > 2 && slices.Contains([]string{"sh", "bash", "zsh", "dash"}, c.Program()) &&
		strings.HasPrefix(c.Args[1], "-") && !strings.HasPrefix(c.Args[1], "--") && strings.Contains(c.Args[1], "c") {
		return c.Args[2], true
	}
	if text := strings.Join(c.Args[1:], " "); c.Program() == "eval" && !strings.ContainsAny(text, "$`") {
		return text, true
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
		case wrapped && len(words) > 2 && slices.Contains([]string{"-u", "--unset", "-s", "--signal"}, words[0]):
			words = words[1:] // the option's value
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
