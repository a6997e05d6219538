package activity

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/model/plain"
)

// script is what a shell line does, as far as its text shows.
type script struct {
	programs      []invocation
	reads, writes []string
	// opaque is set if it runs anything with effects that its text does not show,
	// and scripted if that is the project's own code.
	opaque, scripted bool
	dir              string
}

type invocation struct {
	text  string
	kinds []Kind
	exit  exitLink
	inert bool
}

type shellReader struct {
	parser *syntax.Parser
	known  map[string]*script
}

func newShellReader() *shellReader {
	return &shellReader{parser: syntax.NewParser(), known: map[string]*script{}}
}

func (r *shellReader) read(line string) *script {
	if s, ok := r.known[line]; ok {
		return s
	}
	s := &script{}
	r.parse(s, line, exitIsOwn)
	if acting := slices.DeleteFunc(slices.Clone(s.programs), func(p invocation) bool { return p.inert }); len(acting) == 1 {
		for i := range s.programs {
			if s.programs[i].exit == exitIsShared {
				s.programs[i].exit = exitIsOwn
			}
		}
	}
	r.known[line] = s
	return s
}

func (r *shellReader) parse(s *script, line string, exit exitLink) {
	file, err := r.parser.Parse(strings.NewReader(line), "")
	if err != nil {
		s.opaque, s.scripted = true, true
		return
	}
	r.statements(s, file.Stmts, exit)
}

func (r *shellReader) statements(s *script, list []*syntax.Stmt, exit exitLink) {
	for i, statement := range list {
		if i == len(list)-1 && !statement.Background && !statement.Negated {
			r.statement(s, statement, exit)
		} else {
			r.statement(s, statement, exitIsLost)
		}
	}
}

func (r *shellReader) statement(s *script, statement *syntax.Stmt, exit exitLink) {
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll:
			s.writes = s.files(s.writes, literal(redirect.Word))
		}
	}
	switch command := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		r.call(s, command, exit)
	case *syntax.BinaryCmd:
		left, right := exitIsLost, exit
		if command.Op == syntax.AndStmt {
			left, right = min(exit, exitIsShared), min(exit, exitIsShared)
		}
		r.statement(s, command.X, left)
		r.statement(s, command.Y, right)
	case *syntax.Subshell:
		dir := s.dir
		r.statements(s, command.Stmts, exit)
		s.dir = dir
	default:
		syntax.Walk(command, func(node syntax.Node) bool {
			inner, isStatement := node.(*syntax.Stmt)
			if isStatement {
				r.statement(s, inner, exitIsLost)
			}
			return !isStatement
		})
	}
}

func (r *shellReader) call(s *script, call *syntax.CallExpr, exit exitLink) {
	words := make([]string, len(call.Args))
	for i, argument := range call.Args {
		words[i] = literal(argument)
	}
	if len(words) == 3 && shellName().MatchString(words[0]) && strings.HasPrefix(words[1], "-") && strings.HasSuffix(words[1], "c") {
		r.parse(s, words[2], exit)
		return
	}
	if words = unwrapped(words); len(words) == 0 {
		return
	}
	p := invocation{text: strings.Join(words, " "), exit: exit}
	known := s.handleFiles(path.Base(words[0]), words[1:])
	p.inert = looks().MatchString(p.text) && !changesInPlace(words)
	if !known && !p.inert {
		p.kinds = kindsOf(words)
		s.opaque = s.opaque || len(p.kinds) == 0
		s.scripted = s.scripted || len(p.kinds) == 0 && (isScript(words[0]) || interpreter().MatchString(p.text) && !installs().MatchString(p.text))
	}
	s.programs = append(s.programs, p)
}

// handleFiles notes the files that a well-known program reads or writes, and reports whether it is one.
func (s *script) handleFiles(name string, arguments []string) bool {
	operands := slices.DeleteFunc(slices.Clone(arguments), func(a string) bool { return a == "" || strings.HasPrefix(a, "-") })
	if len(operands) == 0 {
		return false
	}
	switch name {
	case "cd":
		s.dir = s.resolve(operands[0])
	case "cat", "head", "tail", "nl", "bat", "less":
		s.reads = s.files(s.reads, slices.DeleteFunc(operands, func(a string) bool { return strings.Trim(a, "+0123456789") == "" })...)
	case "sed":
		files := slices.DeleteFunc(operands[1:], sedProgram().MatchString)
		if changesInPlace(append([]string{name}, arguments...)) {
			s.writes = s.files(s.writes, files...)
		} else {
			s.reads = s.files(s.reads, files...)
		}
	case "perl":
		if !changesInPlace(append([]string{name}, arguments...)) {
			return false
		}
		s.writes = s.files(s.writes, operands[1:]...)
	case "mkdir":
	case "tee", "touch", "mv":
		s.writes = s.files(s.writes, operands...)
	case "rm":
		// Clearing out folders and build products is tidying, not an edit.
		s.writes = s.files(s.writes, slices.DeleteFunc(operands, func(a string) bool { return !sourceName().MatchString(a) })...)
	case "cp":
		s.writes = s.files(s.writes, operands[len(operands)-1])
	default:
		return false
	}
	return true
}

func (s *script) files(list []string, names ...string) []string {
	for _, name := range names {
		if name = s.resolve(name); name != "." && !strings.Contains(name, expansion) && !strings.HasPrefix(name, "/dev/") {
			list = append(list, name)
		}
	}
	return list
}

func (s *script) resolve(name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return name
	}
	return path.Clean(path.Join(s.dir, name))
}

func changesInPlace(words []string) bool {
	return slices.ContainsFunc(words[1:], func(word string) bool {
		return words[0] == "sed" && inPlaceFlag().MatchString(word) || words[0] == "perl" && perlInPlace().MatchString(word) ||
			words[0] == "find" && word == "-delete"
	})
}

// expansion stands for whatever part of a word only the shell could work out.
const expansion = "$…"

func literal(word *syntax.Word) string { return literalParts(word.Parts) }

func literalParts(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literalParts(part.Parts))
		default:
			text.WriteString(expansion)
		}
	}
	return text.String()
}

// unwrapped drops the words that only launch the real program.
func unwrapped(words []string) []string {
	for len(words) > 1 {
		switch name := path.Base(words[0]); {
		case len(words) > 2 && pairWrapper().MatchString(name+" "+words[1]):
			words = words[2:]
		case wrapper().MatchString(name), launcher().MatchString(name) && isScript(words[1]):
			words = words[1:]
		default:
			return words
		}
		for len(words) > 1 && wrapperOption().MatchString(words[0]) {
			words = words[1:]
		}
	}
	return words
}

func isScript(name string) bool {
	return scriptName().MatchString(name) || strings.Contains(name, "/") && !path.IsAbs(name)
}

var (
	shellName     = plain.Pattern(`(^|/)(ba|z|da)?sh$`)
	wrapper       = plain.Pattern(`^(env|time|timeout|nice|sudo|command|exec|xargs|npx|bunx|uvx|xvfb-run)$`)
	pairWrapper   = plain.Pattern(`^((uv|poetry|pipenv|pdm|coverage) run|(bundle|pnpm|npm|yarn) exec|python[\d.]* -m)$`)
	wrapperOption = plain.Pattern(`^(-|\d+[smh]?$|\w+=)`)
	launcher      = plain.Pattern(`^((ba|z)?sh|python[\d.]*|node|ruby|php|tsx|pwsh)$`)
	scriptName    = plain.Pattern(`\.(sh|bash|py|[cm]?js|ts|rb|ps1|bat)$`)
	interpreter   = plain.Pattern(`^(python[\d.]*|node|ruby|php|deno|(ba|z)?sh|make|just|task|docker|npm|pnpm|yarn|bun|ssh|gh (run|pr checks)|baton check|(go|cargo|dotnet) run|\$…)( |$)`)
	installs      = plain.Pattern(`^(npm|pnpm|yarn|bun) (install|i|ci|add|remove|ls|view)( |$)`)
	sourceName    = plain.Pattern(`\w\.(go|py|[cm]?[jt]sx?|rs|rb|java|kt|swift|exs?|c|cc|cpp|h|cs|php|sql|sh|md|ya?ml|toml)$`)
	sedProgram    = plain.Pattern(`^(s[/|#].*[/|#][gIp]*|/.*/[dp]|\d+(,\d+)?[dp])$`)
	perlInPlace   = plain.Pattern(`^-[0-9pnl]*i`)
	inPlaceFlag   = plain.Pattern(`^(-[a-zA-Z]*i|--in-place)`)
	looks         = plain.Pattern(`^(ls|cat|head|tail|nl|bat|less|grep|egrep|rg|ag|find|fd|wc|sed|awk|sort|uniq|cut|tr|echo|printf|pwd|cd|date|` +
		`which|type|tree|stat|file|du|df|diff|jq|true|false|test|\[|basename|dirname|realpath|sleep|set|source|\.|uname|whoami|column|` +
		`git (-C \S+ |--no-pager )?(status|log|diff|show|blame|grep|ls-files|rev-parse|branch|remote)|go (list|doc|env|version))( |$)`)
)
