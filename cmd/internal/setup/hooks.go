package setup

import (
	"slices"
	"strings"

	"baton/model/shell"
)

const hookCommand = "baton hook"

// hookEntries is the events that run Baton's hook, in the settings that Claude Code and Codex share the shape of.
type hookEntries []hookEntry

type hookEntry struct{ event, matcher string }

// afterTools picks the calls that can accept a handoff or start a subagent. It is right both as a list and as a regexp.
const afterTools = "Bash|PowerShell|Agent|Task|mcp__baton__accept"

func codexHooks() hookEntries {
	return hookEntries{
		{"SessionStart", ""}, {"PreToolUse", ""}, {"PostToolUse", afterTools}, {"SubagentStart", ""}, {"SubagentStop", ""}, {"Stop", ""},
	}
}

func claudeHooks() hookEntries {
	return append(codexHooks(), hookEntry{"PostToolUseFailure", afterTools})
}

func (e hookEntry) json() string {
	handlers := `"hooks":[{"type":"command","command":"` + hookCommand + `","timeout":10}]`
	if e.matcher == "" {
		return "{" + handlers + "}"
	}
	return `{"matcher":"` + e.matcher + `",` + handlers + "}"
}

// handlers lists the event's handlers that run Baton's hook, by any path and with any flags.
func (e hookEntry) handlers(text string) []*node {
	var found []*node
	for _, group := range rootOf(text).member("hooks").member(e.event).children() {
		for _, handler := range group.member("hooks").children() {
			line, _ := shell.Read(handler.Get("command").Str) // what is not valid shell runs nothing
			if slices.ContainsFunc(line.Commands, runsHook) {
				found = append(found, handler)
			}
		}
	}
	return found
}

func runsHook(c shell.Command) bool {
	return strings.TrimSuffix(c.Program(), ".exe") == "baton" && slices.Contains(c.Args, "hook")
}

func (entries hookEntries) check(text string) error {
	if err := checkJSON(text); err != nil {
		return err
	}
	hooks := rootOf(text).member("hooks")
	if hooks != nil && !hooks.IsObject() {
		return invalid("hooks, on line %d, is not an object", lineAt(text, hooks.start))
	}
	for _, e := range entries {
		if groups := hooks.member(e.event); groups != nil && !groups.IsArray() {
			return invalid("hooks.%s, on line %d, is not a list", e.event, lineAt(text, groups.start))
		}
	}
	return nil
}

func (entries hookEntries) in(text string) bool {
	return slices.ContainsFunc(entries, func(e hookEntry) bool { return len(e.handlers(text)) > 0 })
}

func (entries hookEntries) add(text string) string {
	for _, e := range entries {
		if len(e.handlers(text)) == 0 {
			text = put(text, e.json(), "hooks", e.event, "")
		}
	}
	return text
}

func (entries hookEntries) remove(text string) string {
	for _, e := range entries {
		for {
			handlers := e.handlers(text)
			at := slices.IndexFunc(handlers, func(h *node) bool { return h.Get("command").Str == hookCommand })
			if at < 0 {
				break
			}
			unwanted := handlers[at]
			if len(unwanted.parent.children()) == 1 {
				unwanted = unwanted.parent.parent // its group, matcher and all
			}
			text = cut(text, unwanted)
		}
	}
	return text
}
