package conduct

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/shell"
)

// side says whose a Baton command is.
type side int

const (
	others      side = iota // needs a grant, like any other program
	looks                   // changes nothing in the store
	agents                  // an agent's, under its own name
	supervisors             // never an agent's
)

// The commands, by side. A subcommand that is not listed is on its parent's side.
var (
	lookingCommands = []string{
		"", "list", "show", "log", "diff", "search", "lint", "export", "schema", "brief", "decisions", "conflicts", "delegations", "stats",
		"effect list", "memory read", "memory pending", "trace show", "trace list", "trace report", "doctor", "version", "help",
	}
	agentCommands = []string{
		"new", "import", "edit", "offer", "withdraw", "accept", "repair", "escalate", "decide", "progress", "check", "submit", "fail",
		"resume", "done", "tick", "send-back", "effect", "effect run", "memory", "memory promote", "memory reject",
		"decisions pin", "decisions unpin", "decisions retire",
	}
	supervisorCommands = []string{
		"approve", "resolve", "reassign", "override", "trust", "purge", "restore", "setup",
		"effect settle", "conflicts supersede", "conflicts dismiss",
	}
	// switches are the flags that take no value.
	switches = []string{
		"all", "allow-no-data", "approval-required", "chat", "confirm", "decisive", "diff", "done", "draft", "dry-run", "ephemeral", "h",
		"handoffs", "help", "history", "json", "no-checkout", "no-descriptions", "not-done", "override", "pin", "recent",
		"remove", "replace", "revoke", "rules", "run", "save", "strict", "trusted", "undo", "version", "whole-context", "y", "yes",
	}
)

func (j *judge) sideOf(v invocation) side {
	switch {
	case v.has("help"), v.has("h"), v.command == "trust" && len(v.operands)+len(v.rest) == 0:
		return looks
	case v.has("override"), slices.Contains(supervisorCommands, v.command), j.judgesOwnWork(v):
		return supervisors
	case slices.Contains(agentCommands, v.command):
		return agents
	case slices.Contains(lookingCommands, v.command):
		return looks
	}
	return others
}

// judgesOwnWork picks the commands that are an agent's only on work that others did.
func (j *judge) judgesOwnWork(v invocation) bool {
	if v.handoff() != j.Handoff.ID {
		return false
	}
	holder := j.Handoff.Acceptance.Holder.Name
	switch v.command {
	case "done", "tick":
		return j.Handoff.NeedsOverride(model.ActionDone, model.Actor{Name: holder})
	case "memory promote", "memory reject":
		return j.Packet.Memory == nil || j.Packet.Memory.Promoter != holder
	}
	return false
}

func isBaton(c shell.Command) bool { return namesBaton(c.Args[0]) }

func namesBaton(word string) bool { return strings.TrimSuffix(path.Base(word), ".exe") == "baton" }

// invocation is a Baton command line.
type invocation struct {
	// command is such as "accept" or "effect run".
	command string
	// rest follows "--".
	operands, rest []string
	flags          map[string]string
}

func readInvocation(c shell.Command, args []string) invocation {
	v := invocation{flags: map[string]string{"as": c.Variable("BATON_ACTOR"), "run-id": c.Variable("BATON_RUN")}}
	for ; len(args) > 0; args = args[1:] {
		if args[0] == "--" {
			v.rest = args[1:]
			break
		}
		name, value, valued := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		switch {
		case !strings.HasPrefix(args[0], "-") || name == "":
			v.operands = append(v.operands, args[0])
			continue
		case valued:
		case slices.Contains(switches, name):
			value = "true"
		case len(args) > 1:
			args = args[1:]
			value = args[0]
		}
		if name == "o" {
			name = "output"
		}
		v.flags[name] = value
	}
	v.takeCommand()
	return v
}

func (v *invocation) takeCommand() {
	words := min(len(v.operands), 2)
	if !slices.Contains(slices.Concat(lookingCommands, agentCommands, supervisorCommands), strings.Join(v.operands[:words], " ")) {
		words = 1
	}
	v.command, v.operands = strings.Join(v.operands[:words], " "), v.operands[words:]
}

func (v invocation) has(name string) bool {
	on, _ := strconv.ParseBool(v.flags[name]) // Baton would refuse any other value
	return on
}

// speaker is the name that the record would give, if the line says.
func (v invocation) speaker() string { return strings.TrimSpace(cmp.Or(v.flags["for"], v.flags["as"])) }

// handoff is zero unless the line plainly names one.
func (v invocation) handoff() model.ID {
	id, _ := model.ParseID(slices.Concat(v.operands, v.rest, []string{""})[0])
	return id
}
