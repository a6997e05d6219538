// Package shell reads a command line without running or expanding any of it.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/model"
)

// Line is what a command line could do.
type Line struct {
	// Commands are those in lists, pipes, loops, substitutions and "sh -c" scripts alike.
	Commands []Command
	// Writes are the files written with >, >> or tee, named from the folder where the line starts.
	Writes []string
}

// Read fails for text that is not valid shell.
func Read(text string) (Line, error) {
	var line Line
	err := (&reader{Line: &line, text: text}).read(ExitOwn)
	return line, err
}

// deepest limits scripts within scripts, each of which is parsed again.
const deepest = 16

// reader adds the commands of one script to a line.
type reader struct {
	*Line
	scope
	text  string
	depth int
	exits map[*syntax.CallExpr]Exit
}

func (r *reader) read(exit Exit) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(r.text), "")
	if err != nil {
		return model.Errorf(model.CodeInvalid, "the command is not valid shell: %w", err)
	}
	r.exits = map[*syntax.CallExpr]Exit{}
	r.noteExits(exit, file.Stmts...)
	r.walk(file.Stmts)
	return nil
}

// noteExits finds the commands that decide the exit status of a list.
func (r *reader) noteExits(exit Exit, list ...*syntax.Stmt) {
	if len(list) == 0 {
		return
	}
	last := list[len(list)-1]
	if last == nil || last.Background || last.Negated {
		return
	}
	switch command := last.Cmd.(type) {
	case *syntax.CallExpr:
		r.exits[command] = exit
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			exit = min(exit, ExitShared)
			r.noteExits(exit, command.X)
		}
		r.noteExits(exit, command.Y)
	case *syntax.Subshell:
		r.noteExits(exit, command.Stmts...)
	case *syntax.Block:
		r.noteExits(exit, command.Stmts...)
	case *syntax.TimeClause:
		r.noteExits(exit, command.Stmt)
	}
}

// walk reads what one shell runs. Its changes of folder and variables end with it.
func (r *reader) walk(statements []*syntax.Stmt) {
	defer func(outer scope) { r.scope = outer }(r.scope)
	for _, statement := range statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Subshell:
				r.walk(node.Stmts)
				return false
			case *syntax.CmdSubst:
				r.walk(node.Stmts)
				return false
			case *syntax.DeclClause:
				r.scope = r.with(r.assignments(node.Args))
			case *syntax.CallExpr:
				r.addCall(node)
			case *syntax.Redirect:
				if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, node.Op) {
					r.addWrite(r.word(node.Word))
				}
			}
			return true
		})
	}
}

func (s scope) with(assignments []string) scope {
	return scope{s.dir, append(slices.Clip(s.assigned), assignments...)}
}

func (r *reader) assignments(assigns []*syntax.Assign) []string {
	var words []string
	for _, assign := range assigns {
		if assign.Name != nil && assign.Value != nil {
			words = append(words, assign.Name.Value+"="+r.word(assign.Value))
		}
	}
	return words
}

func (r *reader) addWrite(name string) {
	if !strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, ">(") {
		r.Writes = append(r.Writes, r.Locate(name))
	}
}

func (r *reader) addCall(call *syntax.CallExpr) {
	words := r.assignments(call.Assigns)
	if len(call.Args) == 0 {
		r.scope = r.with(words)
		return
	}
	for _, word := range call.Args {
		words = append(words, r.word(word))
	}
	args := unwrap(words)
	c := Command{Args: args, Written: strings.Join(words, " "), Exit: r.exits[call], scope: r.with(words[:len(words)-len(args)])}
	if r.addScript(c) {
		return
	}
	r.Commands = append(r.Commands, c)
	switch c.Program() {
	case "tee":
		for _, name := range c.Operands() {
			r.addWrite(name)
		}
	case "cd", "pushd", "popd":
		r.dir = r.Locate(append(c.Operands(), "$OLDPWD")[0])
	}
}

// addScript adds the commands of the script that a command runs, and reports whether it has one.
func (r *reader) addScript(c Command) bool {
	text, isScript := c.inlineScript()
	inner, first := reader{Line: r.Line, scope: c.scope, text: text, depth: r.depth + 1}, len(r.Commands)
	if !isScript || r.depth == deepest || inner.read(c.Exit) != nil {
		return false
	}
	for i := first; i < len(r.Commands); i++ {
		r.Commands[i].Written = c.Written
	}
	return true
}

func (r *reader) word(word *syntax.Word) string {
	var text strings.Builder
	r.unquote(&text, word.Parts, false)
	return text.String()
}

func (r *reader) unquote(text *strings.Builder, parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			unescape(text, part.Value, quoted)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			r.unquote(text, part.Parts, true)
		default:
			end := min(int(part.End().Offset()), len(r.text))
			text.WriteString(r.text[min(int(part.Pos().Offset()), end):end])
		}
	}
}

// unescape drops the backslashes that quote a character. Between double quotes, most do not.
func unescape(text *strings.Builder, literal string, quoted bool) {
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!quoted || strings.IndexByte("$`\"\\", literal[i+1]) >= 0) {
			i++
		}
		text.WriteByte(literal[i])
	}
}
