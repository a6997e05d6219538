package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/model/plain"
)

// Command is one simple command of a line.
type Command struct {
	// Args are unquoted, without variable assignments and wrappers such as
	// "timeout 5". What only a running shell could expand stays as written.
	Args []string
	// Written is the command with its wrappers.
	Written string
	Exit    Exit

	scope
}

// Exit says what a line's exit status tells of one command in it.
type Exit int

// The ways in which it can, from least to most.
const (
	ExitLost   Exit = iota // piped, or followed by another command
	ExitShared             // joined by &&: success is its own, failure may be another's
	ExitOwn
)

// scope is a shell's state at some point of a line.
type scope struct {
	dir      string
	assigned []string // each as NAME=value
}

// Program is the base name of what the command runs.
func (c Command) Program() string { return path.Base(c.Args[0]) }

func (c Command) String() string { return strings.Join(c.Args, " ") }

// Operands are the arguments that are not options.
func (c Command) Operands() []string {
	return slices.DeleteFunc(slices.Clone(c.Args[1:]), func(arg string) bool { return arg == "" || arg[0] == '-' })
}

// Variable is the value that the line itself gives a variable by this point, or "".
func (s scope) Variable(name string) string {
	for _, assignment := range slices.Backward(s.assigned) {
		if value, sets := strings.CutPrefix(assignment, name+"="); sets {
			return value
		}
	}
	return ""
}

// Locate names a file from the folder where the line starts. It leaves alone
// a path that is absolute, or may be once it is expanded.
func (s scope) Locate(name string) string {
	if s.dir == "" || strings.IndexAny(name, "/~$`") == 0 {
		return name
	}
	return s.dir + "/" + name
}

// inlineScript gives the line that "sh -c" or eval is to run.
func (c Command) inlineScript() (string, bool) {
	if len(c.Args) > 2 && slices.Contains([]string{"sh", "bash", "zsh", "dash"}, c.Program()) &&
		strings.HasPrefix(c.Args[1], "-") && !strings.HasPrefix(c.Args[1], "--") && strings.Contains(c.Args[1], "c") {
		return c.Args[2], true
	}
	if c.Program() != "eval" {
		return "", false
	}
	text := strings.Join(c.Args[1:], " ")
	return text, !strings.ContainsAny(text, "$`")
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

var needsNoQuotes = plain.Pattern(`^[\w./:@%+,=-]+$`)

// Join writes arguments as the line that a shell would read them from.
func Join(args []string) string {
	quoted := slices.Clone(args)
	for i, arg := range args {
		if !needsNoQuotes().MatchString(arg) || i == 0 && syntax.IsKeyword(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
