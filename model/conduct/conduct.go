// Package conduct compares an agent's tool call with the packet that binds it.
// It judges what the call's text shows, and so is a guardrail and not a sandbox.
package conduct

import (
	"cmp"
	"slices"
	"strings"

	"baton/model"
	"baton/model/toolrule"
)

// Call is one use of a tool, as a hook is told of it.
type Call struct {
	Tool string
	// Command is a shell tool's line, or the patch of apply_patch.
	Command string
	// Path is the file or folder that the tool names.
	Path string
	// Target is the address that is fetched, or the subagent or skill that is called.
	Target string
	// Claim is what a call to Baton's MCP server says of the caller and the handoff.
	Claim Claim
	Site  Site
}

// Contract is what an agent is held to.
type Contract struct {
	Handoff model.Handoff
	// Packet is the revision that was accepted.
	Packet model.Packet
	// Untrusted gives those commands of a handoff's checks that no supervisor has trusted.
	Untrusted func(model.ID) []string
}

// Breach is one way in which a call breaks its contract.
type Breach struct {
	model.ToolBreached
	// Why tells the agent what is wrong.
	Why string
}

const (
	mcpPrefix = "mcp__baton__"
	patchTool = "apply_patch"
)

// housekeeping is the tools with which an agent only plans, waits or talks to its caller.
var housekeeping = []string{
	"TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TaskOutput", "BashOutput", "ToolSearch",
	"AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "StructuredOutput", HandbackTool,
	"update_plan", "request_user_input", "wait", "wait_agent",
}

// HandbackTool is the tool by which a subagent reports to its caller.
const HandbackTool = "SubagentHandback"

// Judge lists the ways in which the call breaks the contract.
func Judge(call Call, contract Contract) []Breach {
	j := judge{Call: call, Contract: contract}
	if a := contract.Packet.Authority; a != nil && a.AllowedTools != nil {
		j.limited, j.grant = true, toolrule.NewGrant(a.AllowedTools)
	}
	switch own, isOwn := strings.CutPrefix(call.Tool, mcpPrefix); {
	case isOwn:
		if !slices.Contains([]string{"inbox", "brief"}, own) {
			j.checkName(call.Claim.Name, own)
		}
	case slices.Contains(housekeeping, call.Tool):
	case toolrule.IsShell(call.Tool):
		j.checkLine(call.Command)
	case call.Tool == patchTool:
		j.checkPatch(call.Command)
	case toolrule.Edits(call.Tool) && call.Path != "":
		j.checkEdit(call.Tool, call.Path)
	default:
		j.checkGrant(call.Tool, call.Path)
	}
	return j.breaches
}

type judge struct {
	Call
	Contract
	// limited is set if the packet names the tools at all.
	limited  bool
	grant    toolrule.Grant
	breaches []Breach
}

func (j *judge) breach(field model.Field, what, why string) {
	found := Breach{model.ToolBreached{Tool: j.Tool, Field: field, What: what}, why}
	if !slices.Contains(j.breaches, found) {
		j.breaches = append(j.breaches, found)
	}
}

func (j *judge) notGranted(what, rule string) {
	granted := cmp.Or(strings.Join(j.Packet.Authority.AllowedTools, ", "), "none")
	j.breach(model.FieldAuthority, what, rule+" is not among the tools granted ("+granted+")")
}

func (j *judge) checkGrant(tool, name string) {
	if !j.limited {
		return
	}
	use, what := toolrule.Call{Tool: tool, Target: j.Target, Root: j.Site.Root, Home: j.Site.Home}, j.Target
	if name != "" {
		file := j.locate(name)
		use.Path, use.Root, what = file.absolute, file.root, file.String()
	}
	for _, rule := range j.grant.Ungranted(use) {
		j.notGranted(what, rule)
	}
}

// checkEdit finds at most one breach, since the file's place says more than the tool.
func (j *judge) checkEdit(tool, name string) {
	if j.checkScope(name) {
		j.checkGrant(tool, name)
	}
}

func (j *judge) checkPatch(patch string) {
	for line := range strings.Lines(patch) {
		for _, header := range []string{"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"} {
			if name, names := strings.CutPrefix(strings.TrimSpace(line), header); names {
				j.checkEdit(patchTool, strings.TrimSpace(name))
			}
		}
	}
}

func (j *judge) checkName(name, what string) {
	if holder := j.Handoff.Acceptance.Holder.Name; name != "" && name != holder && !expands(name) {
		j.breach(model.FieldAuthority, what+" (acting as "+name+")", "this agent holds the work as "+holder+" and may not act as "+name)
	}
}

// expands reports whether only a running shell could tell what the word stands for.
func expands(word string) bool { return strings.ContainsAny(word, "$`") }
