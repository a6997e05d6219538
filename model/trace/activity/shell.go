package activity

import (
	"path"
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/shell"
)

// script is what a shell line does, as far as its text shows.
type script struct {
	programs      []invocation
	reads, writes []string
	// opaque is set if it runs anything with effects that its text does not show,
	// and scripted if that could be a check under another name.
	opaque, scripted bool
}

type invocation struct {
	text  string
	kinds []Kind
	exit  shell.Exit
	// inert is set for a command that only looks, or changes directory.
	inert bool
}

func readScript(text string) *script {
	line, err := shell.Read(text)
	s := &script{opaque: err != nil, scripted: err != nil}
	s.write(line.Writes)
	acting := 0
	for _, c := range line.Commands {
		p := s.invoke(c)
		if s.programs = append(s.programs, p); !p.inert {
			acting++
		}
	}
	for i, p := range s.programs {
		if acting == 1 && p.exit == shell.ExitShared {
			s.programs[i].exit = shell.ExitOwn
		}
	}
	return s
}

func (s *script) invoke(c shell.Command) invocation {
	c.Args = launched(c.Args)
	for i, arg := range c.Args {
		if strings.Contains(arg, "$(") { // its commands are listed apart, and their words would pass for arguments
			c.Args[i] = "$(…)"
		}
	}
	p := invocation{text: c.String(), exit: c.Exit}
	p.inert = looks().MatchString(p.text) && !changesInPlace(c)
	if s.noteFiles(c) || p.inert {
		return p
	}
	if p.kinds = kindsOf(c.Args); len(p.kinds) == 0 {
		s.opaque = true
		s.scripted = s.scripted || isScript(c.Args[0]) || runsAnything().MatchString(p.text) && !installs().MatchString(p.text)
	}
	return p
}

// noteFiles notes the files that a well-known program reads or writes, and reports whether it is one.
func (s *script) noteFiles(c shell.Command) bool {
	operands := c.Operands()
	if len(operands) == 0 {
		return false
	}
	var reads, writes []string
	switch c.Program() {
	case "mkdir", "tee": // the line itself lists what tee writes
	case "cat", "head", "tail", "nl", "bat", "less":
		reads = slices.DeleteFunc(operands, func(a string) bool { return strings.Trim(a, "+0123456789") == "" })
	case "sed":
		if reads = slices.DeleteFunc(operands[1:], sedProgram().MatchString); changesInPlace(c) {
			reads, writes = nil, reads
		}
	case "perl":
		if writes = operands[1:]; !changesInPlace(c) {
			return false
		}
	case "touch", "mv":
		writes = operands
	case "rm":
		// Clearing out folders and build products is tidying, not an edit.
		writes = slices.DeleteFunc(operands, func(a string) bool { return !sourceName().MatchString(a) })
	case "cp":
		writes = operands[len(operands)-1:]
	default:
		return false
	}
	for i := range reads {
		reads[i] = c.Locate(reads[i])
	}
	for i := range writes {
		writes[i] = c.Locate(writes[i])
	}
	s.reads = append(s.reads, slices.DeleteFunc(reads, func(name string) bool { return expands().MatchString(name) || !isFile(name) })...)
	s.write(writes)
	return true
}

// write notes written files. One that only a running shell could name makes the line opaque.
func (s *script) write(names []string) {
	for _, name := range names {
		if expands().MatchString(name) {
			s.opaque = true
		} else if isFile(name) {
			s.writes = append(s.writes, name)
		}
	}
}

func isFile(name string) bool { return path.Clean(name) != "." && !strings.HasPrefix(name, "/dev/") }

func changesInPlace(c shell.Command) bool {
	switch c.Program() {
	case "sed":
		return slices.ContainsFunc(c.Args, sedInPlace().MatchString)
	case "perl":
		return slices.ContainsFunc(c.Args, perlInPlace().MatchString)
	}
	return c.Program() == "find" && slices.Contains(c.Args, "-delete")
}

// launched drops the words that only find and start the real program.
func launched(words []string) []string {
	for len(words) > 1 {
		switch name := path.Base(words[0]); {
		case name == "command" && words[1] == "-v":
			return words
		case len(words) > 2 && pairLauncher().MatchString(name+" "+words[1]):
			words = words[2:]
		case launcher().MatchString(name), interpreter().MatchString(name) && isScript(words[1]):
			words = words[1:]
		default:
			return words
		}
		for len(words) > 1 && launcherOption().MatchString(words[0]) {
			if len(words) > 2 && takesValue().MatchString(words[0]) {
				words = words[1:]
			}
			words = words[1:]
		}
	}
	return words
}

func isScript(name string) bool {
	return scriptName().MatchString(name) || strings.Contains(name, "/") && !path.IsAbs(name)
}

var (
	launcher       = plain.Pattern(`^(env|time|timeout|sudo|command|xargs|npx|bunx|uvx|xvfb-run)$`)
	pairLauncher   = plain.Pattern(`^((uv|poetry|pipenv|pdm|coverage|conda) run|(bundle|pnpm|npm|yarn) exec|(pnpm|yarn) dlx|python[\d.]* -m)$`)
	launcherOption = plain.Pattern(`^(-|\d+[smh]?$|\w+=)`)
	takesValue     = plain.Pattern(`^(-[Inpu]|--(with|extra|group|package|project|directory|python|from|env-file|name))$`)
	interpreter    = plain.Pattern(`^((ba|z)?sh|python[\d.]*|node|ruby|php|tsx|pwsh)$`)
	scriptName     = plain.Pattern(`\.(sh|bash|py|[cm]?js|ts|rb|ps1|bat)$`)
	// runsAnything is a program that runs what it is told to, or one unknown to Baton that is told to test.
	runsAnything = plain.Pattern(`^(python[\d.]*|node|ruby|php|deno|perl|java|julia|lua|Rscript|pwsh|(ba|z)?sh|make|just|task|mise|pixi|nix|mvn|gradle|sbt|rake|` +
		`npm|pnpm|yarn|bun|docker(-compose)?|podman|kubectl exec|ssh|gh (run|pr checks)|baton check|(go|cargo|dotnet) run|\$\S+|\S*test\S*|\S+ (run)?tests?)( |$)`)
	installs    = plain.Pattern(`^(npm|pnpm|yarn|bun) (install|i|ci|add|remove|ls|view)( |$)`)
	expands     = plain.Pattern("\\$[\\w({$]|`|^<\\(")
	sourceName  = plain.Pattern(`\w\.(go|py|[cm]?[jt]sx?|rs|rb|java|kt|swift|exs?|c|cc|cpp|h|cs|php|sql|sh|md|ya?ml|toml)$`)
	sedProgram  = plain.Pattern(`^(s[/|#].*[/|#][gIp]*|/.*/[dp]|\d+(,\d+)?[dp])$`)
	sedInPlace  = plain.Pattern(`^(-[a-zA-Z]*i|--in-place)`)
	perlInPlace = plain.Pattern(`^-[0-9pnl]*i`)
	looks       = plain.Pattern(`^(ls|cat|head|tail|nl|bat|less|grep|egrep|rg|ag|find|fd|wc|sed|awk|sort|uniq|cut|tr|echo|printf|pwd|cd|pushd|popd|date|` +
		`which|command -v|type|tree|stat|file|du|df|diff|jq|true|false|test|\[|basename|dirname|realpath|sleep|set|source|\.|uname|whoami|column|` +
		`git (-C \S+ |--no-pager )?(status|log|diff|show|blame|grep|ls-files|rev-parse|branch|remote)|go (list|doc|env|version))( |$)`)
)
