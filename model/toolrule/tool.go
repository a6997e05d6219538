package toolrule

import "strings"

// IsShell reports whether the tool runs a command line.
func IsShell(tool string) bool { return family(tool) == "bash" || family(tool) == "powershell" }

// Edits reports whether the tool changes files.
func Edits(tool string) bool { return family(tool) == "edit" }

// Delegates reports whether the tool starts a subagent.
func Delegates(tool string) bool { return family(tool) == "agent" }

func isFileTool(tool string) bool { return family(tool) == "read" || Edits(tool) }

// family gives the tool whose rules also govern this one.
func family(tool string) string {
	switch tool = strings.ToLower(tool); tool {
	case "write", "multiedit", "notebookedit", "apply_patch":
		return "edit"
	case "grep", "glob", "ls", "notebookread":
		return "read"
	case "shell", "exec_command", "run_shell_command":
		return "bash"
	case "task", "spawn_agent":
		return "agent"
	}
	return tool
}

// fold makes web_search, web-search and WebSearch one name.
func fold(tool string) string {
	tool = strings.ToLower(tool)
	if kin := family(tool); kin == "bash" || kin == "agent" {
		return kin
	}
	if strings.HasPrefix(tool, "mcp_") {
		return tool
	}
	return strings.NewReplacer("_", "", "-", "").Replace(tool)
}

// isProgram reports whether a bare word may name a program, as pytest does and Read does not.
func isProgram(word string) bool { return word == strings.ToLower(word) && !IsShell(word) }
