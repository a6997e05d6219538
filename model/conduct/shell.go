package conduct

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/shell"
	"baton/model/toolrule"
)

func (j *judge) checkLine(line string) {
	read, err := shell.Read(line)
	if err != nil {
		if j.limited && len(j.grant.Ungranted(toolrule.Call{Tool: j.Tool, Command: line})) > 0 {
			j.notGranted(line, "a line that is not valid shell")
		}
		return
	}
	commands, writes := read.Commands, read.Writes
	feedsBaton := len(writes) == 0 && slices.ContainsFunc(commands, isBaton)
	for _, c := range commands {
		switch {
		case c.Program() == "cd", feedsBaton && onlyPrints(c):
		case c.Program() == patchTool:
			j.checkPatch(line)
		case isBaton(c):
			j.checkBaton(c, readInvocation(c, c.Args[1:]))
		default:
			j.checkCommand(c)
			j.checkLaunched(c)
		}
	}
	for _, name := range writes {
		j.checkWrite(name)
	}
}

func (j *judge) checkWrite(name string) {
	name = strings.NewReplacer("$HOME/", "~/", "${HOME}/", "~/", "$PWD/", "./", "${PWD}/", "./").Replace(name)
	if name != "" && !expands(name) {
		j.checkScope(name)
	}
}

func (j *judge) checkCommand(c shell.Command) {
	if j.limited && !j.grant.Runs(j.Tool, c) {
		j.notGranted(c.String(), toolrule.Rule{Tool: j.Tool, Specifier: c.String()}.String())
	}
}

// onlyPrints picks the commands with which an agent passes its text to Baton.
func onlyPrints(c shell.Command) bool {
	return c.Program() == "echo" || c.Program() == "printf" || c.String() == "cat"
}

// checkLaunched sees a Baton command that another program is asked to start.
func (j *judge) checkLaunched(c shell.Command) {
	if at := slices.IndexFunc(c.Args, namesBaton); at > 0 && slices.Contains([]string{"sudo", "doas", "command", "xargs"}, c.Program()) {
		j.checkBaton(c, readInvocation(c, c.Args[at+1:]))
	}
}

func (j *judge) checkBaton(c shell.Command, v invocation) {
	switch j.sideOf(v) {
	case looks:
		if v.command == "export" && v.flags["output"] != "-" {
			j.checkWrite(v.flags["output"])
		}
	case agents:
		j.checkName(v.speaker(), c.String())
		j.checkWhatItRuns(c, v)
	case supervisors:
		j.breach(model.FieldAuthority, c.String(), "`"+c.String()+"` is a supervisor's command")
	case others:
		j.checkCommand(c)
	}
}

// checkWhatItRuns holds the commands that Baton would run for the agent to the same grant as its own.
func (j *judge) checkWhatItRuns(c shell.Command, v invocation) {
	switch {
	case v.command == "effect run":
		j.checkLine(shell.Join(v.rest))
	case v.command != "check" || !v.has("run") || v.has("trusted"):
	case v.handoff() == 0:
		j.checkCommand(c)
	default:
		untrusted := j.Untrusted(v.handoff())
		// A check that runs checks is judged once.
		defer func(lookUp func(model.ID) []string) { j.Untrusted = lookUp }(j.Untrusted)
		j.Untrusted = func(model.ID) []string { return nil }
		for _, line := range untrusted {
			j.checkLine(line)
		}
	}
}
