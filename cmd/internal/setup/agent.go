// Package setup wires coding agents to Baton, in a project's own files.
package setup

import (
	"os"
	"path/filepath"

	"baton/model"
)

// Agent is a coding agent's program.
type Agent string

// The agents.
const (
	Claude Agent = "claude"
	Codex  Agent = "codex"
	Gemini Agent = "gemini"
	Cursor Agent = "cursor"
)

// Agents lists every agent.
func Agents() []Agent { return []Agent{Claude, Codex, Gemini, Cursor} }

// Role is what a file does for an agent.
type Role string

// The roles.
const (
	Server       Role = "mcp"
	Hooks        Role = "hooks"
	Instructions Role = "instructions"
)

// Phrase names what Baton puts in a file with this role.
func (r Role) Phrase() string {
	return map[Role]string{Server: "the MCP server", Hooks: "the hooks", Instructions: "the instructions"}[r]
}

// entry is what Baton keeps in one file. Its methods take the file's text, which is empty if there is no file.
type entry interface {
	// check refuses text that the other methods could not change safely.
	check(text string) error
	// in reports whether the text has any of the entry, as Baton wrote it or as somebody changed it.
	in(text string) bool
	add(text string) string
	// remove takes out only what add writes, and gives "" if the text has nothing else.
	remove(text string) string
}

// part is an entry in its file.
type part struct {
	entry
	role Role
	path string
}

func (a Agent) parts(root string) []part {
	server := func(path string) part { return part{jsonServer{}, Server, path} }
	instructions := func(path string) part { return part{instructionBlock{}, Instructions, path} }
	switch a {
	case Claude:
		return []part{server(".mcp.json"), {claudeHooks(), Hooks, ".claude/settings.json"}, instructions("CLAUDE.md")}
	case Codex:
		parts := []part{{tomlServer{}, Server, ".codex/config.toml"}, {codexHooks(), Hooks, ".codex/hooks.json"}, instructions("AGENTS.md")}
		// Codex reads this one instead, but it is often private, so the shared one is kept as well.
		if _, err := os.Stat(filepath.Join(root, "AGENTS.override.md")); err == nil {
			parts = append(parts, instructions("AGENTS.override.md"))
		}
		return parts
	case Gemini:
		return []part{server(".gemini/settings.json"), instructions("GEMINI.md")}
	}
	return []part{server(".cursor/mcp.json"), instructions("AGENTS.md")}
}

// approvals says what setup cannot do for the user.
func (a Agent) approvals() []string {
	const noHooks = "Baton has no hooks for it: its tool calls are not compared with the packet, and `baton check` sees only what it changed."
	switch a {
	case Claude:
		return []string{
			"Restart Claude Code here, trust the folder, and approve the baton MCP server when it asks.",
			"Review the hooks with /hooks. To spare a prompt for each Baton tool, add mcp__baton__* to permissions.allow.",
		}
	case Codex:
		return []string{
			"Restart Codex here and trust the project, or it does not read .codex/.",
			"Approve the hooks with /hooks: Codex skips new or changed hooks until you do.",
		}
	case Gemini:
		return []string{"Restart Gemini CLI here, trust the folder, and approve the baton tools when it asks.", noHooks}
	}
	return []string{"Enable the baton server in Cursor's MCP settings, and approve its tools when it asks.", noHooks}
}

func invalid(format string, args ...any) error {
	return model.Errorf(model.CodeInvalid, format, args...)
}
