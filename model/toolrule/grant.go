package toolrule

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"baton/model/shell"
)

// Grant is the rules that a packet allows.
type Grant []Rule

// NewGrant reads a packet's allowed tools. A rule that cannot be read grants nothing.
func NewGrant(rules []string) Grant {
	var grant Grant
	for _, text := range rules {
		if rule, err := Parse(text); err == nil {
			grant = append(grant, rule)
		}
	}
	return grant
}

// Covers reports whether the grant allows all that a claimed rule would.
func (g Grant) Covers(claim string) bool {
	claimed, err := Parse(claim)
	switch {
	case err != nil:
		return false
	case slices.Contains(g, claimed):
		return true
	case claimed.Specifier == "":
		// One bare word may be a program, as pytest is under Bash(pytest:*).
		return g.allowsWhole(claimed.Tool) || isProgram(claimed.Tool) && !strings.Contains(claimed.Tool, "_") && g.allowsCommand(shellTool, claimed.Tool)
	case IsShell(claimed.Tool):
		return g.coversCommand(claimed.Tool, claimed.Specifier) ||
			// Bare words name a command without saying that it may take more arguments.
			!strings.Contains(claim, "(") && (g.coversCommand(shellTool, claim) || g.allowsWhole(strings.Join(strings.Fields(claim), "")))
	}
	return slices.ContainsFunc(g, func(r Rule) bool {
		return r.names(claimed.Tool) && r.coversSpecifier(claimed.Specifier)
	})
}

func (g Grant) coversCommand(tool, specifier string) bool {
	if prefix, isPrefix := strings.CutSuffix(specifier, ":*"); isPrefix {
		specifier = prefix + " *"
	}
	return len(g.Ungranted(Call{Tool: tool, Command: strings.Trim(specifier, "` ")})) == 0
}

func (r Rule) coversSpecifier(claimed string) bool {
	if r.Specifier == "" || !isFileTool(r.Tool) {
		return r.Specifier == "" || wildcard(r.Specifier, claimed)
	}
	if strings.Contains(claimed, "**") && strings.HasSuffix(r.Specifier, "/*") {
		return false
	}
	place := Call{Root: "/project", Home: "/home"}
	return r.reaches(place.anchor(claimed), place)
}

// Call is one use of a tool.
type Call struct {
	Tool string
	// Command is a shell tool's command line.
	Command string
	// Path is the file that the tool reads or edits, absolute or relative to Root.
	Path string
	// Target is the address that is fetched, or the subagent or skill that is called.
	Target string
	// Root and Home anchor the paths in rules: the worktree, and what ~ stands for.
	Root, Home string
}

// Ungranted lists, as rules, the parts of a call that the grant does not allow.
// Every simple command of a command line must be granted.
func (g Grant) Ungranted(call Call) []string {
	if g.allowsWhole(call.Tool) {
		return nil
	}
	if IsShell(call.Tool) {
		return g.ungrantedCommands(call)
	}
	if slices.ContainsFunc(g, func(r Rule) bool { return r.names(call.Tool) && r.allows(call) }) {
		return nil
	}
	return []string{Rule{call.Tool, strings.TrimPrefix(call.Path, call.Root+"/") + call.Target}.String()}
}

func (g Grant) ungrantedCommands(call Call) []string {
	line, err := shell.Read(call.Command)
	if err != nil {
		return []string{Rule{call.Tool, call.Command}.String()}
	}
	var refused []string
	for _, c := range line.Commands {
		// Changing directory does nothing by itself.
		if c.Program() == "cd" && len(line.Commands) > 1 {
			continue
		}
		if !g.Runs(call.Tool, c) {
			refused = append(refused, Rule{call.Tool, c.String()}.String())
		}
	}
	return refused
}

// Runs reports whether the grant lets a shell tool run one simple command.
func (g Grant) Runs(tool string, c shell.Command) bool {
	return g.allowsWhole(tool) || g.allowsCommand(tool, c.String()) || g.allowsCommand(tool, c.Written)
}

func (g Grant) allowsWhole(tool string) bool {
	return slices.ContainsFunc(g, func(r Rule) bool { return r.Specifier == "" && r.names(tool) })
}

func (g Grant) allowsCommand(tool, command string) bool {
	program, _, _ := strings.Cut(command, " ")
	return slices.ContainsFunc(g, func(r Rule) bool {
		if r.Specifier == "" {
			return r.Tool == program && isProgram(program)
		}
		return r.names(tool) && r.runs(command)
	})
}

func (r Rule) allows(call Call) bool {
	if isFileTool(call.Tool) {
		name := call.Path
		if !path.IsAbs(name) {
			name = path.Join(call.Root, name)
		}
		return r.reaches(path.Clean(name), call)
	}
	if domain, isDomain := strings.CutPrefix(r.Specifier, "domain:"); isDomain {
		address, err := url.Parse(call.Target)
		return err == nil && wildcard(strings.ToLower(domain), strings.ToLower(address.Hostname()))
	}
	return wildcard(r.Specifier, call.Target)
}

// reaches matches an absolute path as a gitignore line would.
func (r Rule) reaches(name string, place Call) bool {
	pattern := r.Specifier
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern
	}
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)
	pattern = Call{Root: escape.Replace(place.Root), Home: escape.Replace(place.Home)}.anchor(pattern)
	if !strings.HasSuffix(pattern, "*") {
		pattern += "/**"
	}
	matched, _ := doublestar.Match(pattern, name) // a malformed glob grants nothing
	return matched
}

// anchor makes a rule's path absolute: //absolute, ~/home, /root or ./root.
func (c Call) anchor(pattern string) string {
	if strings.HasPrefix(pattern, "//") {
		return path.Clean(pattern)
	}
	if rest, inHome := strings.CutPrefix(pattern, "~/"); inHome {
		return path.Join(c.Home, rest)
	}
	return path.Join(c.Root, "./"+pattern)
}
