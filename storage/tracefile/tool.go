package tracefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"baton/model/plain"
	"baton/model/shell"
	"baton/model/trace"
)

// actionOf knows the tools of the common agents and tool kits by name.
func actionOf(tool string, arguments gjson.Result) trace.Action {
	if at := strings.LastIndex(tool, "__"); at >= 0 {
		tool = tool[at+2:] // mcp__server__tool
	}
	switch name := nameKey(tool[strings.LastIndex(tool, ".")+1:]); name {
	case "read", "readfile", "readtextfile", "fileread", "view", "viewfile", "viewimage", "openfile", "notebookread", "readmanyfiles":
		return trace.ActionRead
	case "write", "edit", "multiedit", "notebookedit", "writefile", "filewrite", "editfile", "createfile", "deletefile",
		"writetofile", "replaceinfile", "strreplace", "searchreplace", "applypatch", "applydiff":
		return trace.ActionWrite
	case "strreplaceeditor", "strreplacebasededittool", "fileeditor", "texteditor":
		if arguments.Get("command").Str == "view" {
			return trace.ActionRead
		}
		return trace.ActionWrite
	case "bash", "powershell", "shell", "shellcommand", "localshell", "execcommand", "bashcommand", "executebash", "runbash",
		"terminal", "runcommand", "executecommand", "runshellcommand", "runterminalcmd", "runshell", "exec":
		return trace.ActionShell
	case "grep", "glob", "ls", "listdir", "listdirectory", "listfiles", "grepfiles", "webfetch", "fetch":
		return trace.ActionSearch
	case "task", "agent", "sendmessage", "taskoutput", "agentoutputtool", "taskstop", "workflow",
		"spawnagent", "waitagent", "closeagent", "resumeagent", "interruptagent", "sendinput", "followuptask":
		return trace.ActionHandoff
	default:
		if name != "toolsearch" && (strings.HasPrefix(name, "search") || strings.HasSuffix(name, "search")) {
			return trace.ActionSearch
		}
	}
	return trace.ActionOther
}

// newCall sorts a tool's arguments into the fields of a call.
func newCall(tool string, arguments gjson.Result) *trace.Call {
	call := &trace.Call{Tool: tool, Action: actionOf(tool, arguments), Status: trace.CallNoResult}
	switch {
	case arguments.IsObject():
		var rest []string
		arguments.ForEach(func(key, value gjson.Result) bool {
			if value.Type != gjson.Null && !absorb(call, key.Str, value) {
				rest = append(rest, key.Str+": "+value.String())
			}
			return true
		})
		call.Input = strings.Join(rest, "\n")
	case call.Action == trace.ActionShell:
		call.Command = arguments.String()
	default:
		call.Input = arguments.String()
	}
	switch {
	case call.Action == trace.ActionWrite && call.Paths == nil:
		call.Paths = patchedFiles(call.Input)
	case hasAnyPrefix(call.Command, "apply_patch", "applypatch"):
		call.Action, call.Paths = trace.ActionWrite, patchedFiles(call.Command)
		call.Input, call.Command = call.Command, ""
	case strings.Contains(call.Command, "apply_patch <<"): // among other commands
		call.Action, call.Paths = trace.ActionWrite, patchedFiles(call.Command)
	}
	return call
}

// absorb moves one argument into its own field, if it has one.
func absorb(call *trace.Call, key string, value gjson.Result) bool {
	const maxPathBytes = 4096
	switch key {
	case "command", "commands", "cmd", "keystrokes":
		if call.Action == trace.ActionShell {
			call.Command = commandLine(key, value)
			return true
		}
	case "file_path", "filePath", "path", "paths", "notebook_path", "filename", "file", "target_file", "absolute_path", "dir_path":
		if call.Action == trace.ActionRead || call.Action == trace.ActionWrite || call.Action == trace.ActionSearch {
			for _, name := range value.Array() {
				call.Paths = append(call.Paths, clip(name.String(), maxPathBytes))
			}
			return true
		}
	case "todos", "plan":
		if value.IsArray() {
			call.Todos = todoList(value)
			return true
		}
	}
	return false
}

// commandLine gives a command as it would be typed, without the shell that wraps it.
func commandLine(key string, command gjson.Result) string {
	var parts []string
	for _, part := range command.Array() {
		parts = append(parts, part.String())
	}
	switch {
	case !command.IsArray() || key == "commands":
		return strings.TrimSpace(strings.Join(parts, "\n"))
	case len(parts) == 2 && strings.HasPrefix(parts[1], "*** Begin Patch"):
		return parts[0] + " " + parts[1]
	case len(parts) == 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, parts[1]):
		return parts[2]
	}
	return shell.Join(parts)
}

const maxTodoBytes = 1000

func todoList(items gjson.Result) []trace.Todo {
	todos := []trace.Todo{}
	for _, item := range items.Array() {
		if text := cmp.Or(item.Str, pick(item, "content", "step", "description", "title").Str); text != "" {
			todos = append(todos, trace.Todo{Text: clip(text, maxTodoBytes), Status: todoStatus(item.Get("status").Str)})
		}
	}
	return todos
}

func todoStatus(status string) trace.TodoStatus {
	switch nameKey(status) {
	case "completed", "done":
		return trace.TodoCompleted
	case "inprogress":
		return trace.TodoInProgress
	}
	return trace.TodoPending
}

// A patch may sit inside a script's string, where a line break is written \n.
var patchHeader = plain.Pattern(`\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)(?:\\n[-+@* \\]|\r?\n|$)`)

func patchedFiles(patch string) []string {
	var paths []string
	for _, match := range patchHeader().FindAllStringSubmatch(patch, -1) {
		paths = append(paths, strings.Clone(match[1]))
	}
	return paths
}

// exitStatus finds the exit status that a harness put around a command's output.
func exitStatus(output string) (int, bool) {
	if strings.HasPrefix(output, "{") {
		code := pick(gjson.Parse(output), "metadata.exit_code", "exit_code", "returncode")
		return int(code.Int()), code.Type == gjson.Number
	}
	const headerLines = 4
	for range headerLines {
		var line string
		if line, output, _ = strings.Cut(output, "\n"); line == "Output:" {
			break
		}
		for _, label := range []string{"Exit code:", "Exit code", "Error: Exit code", "Process exited with code", "<returncode>"} {
			if rest, found := strings.CutPrefix(line, label); found {
				code, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(rest, "</returncode>")))
				return code, err == nil
			}
		}
	}
	return 0, false
}

func setExit(call *trace.Call, code int) {
	call.Exit, call.Status = &code, trace.CallOK
	if code != 0 {
		call.Status = trace.CallFailed
	}
}

// briefIn gives the brief in a handoff's arguments: the one text there is, or all of them.
func briefIn(arguments gjson.Result) string {
	if arguments = embedded(arguments); !arguments.IsObject() {
		return arguments.String()
	}
	var lines []string
	var only string
	arguments.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "agent_name", "subagent_type", "tool_call_id", "state":
		default:
			if only = value.String(); only != "" {
				lines = append(lines, key.Str+": "+only)
			}
		}
		return true
	})
	if len(lines) == 1 {
		_, only, _ = strings.Cut(lines[0], ": ")
		return only
	}
	return cmp.Or(arguments.Get("prompt").Str, strings.Join(lines, "\n"))
}

// toolNames lists the tools that a list of names or of definitions offers.
func toolNames(definitions gjson.Result) []string {
	if !definitions.IsArray() {
		return nil
	}
	names := []string{}
	for _, definition := range definitions.Array() {
		if definition = embedded(definition); definition.IsObject() {
			definition = pick(definition, "function.name", "name", "type")
		}
		if definition.Str != "" {
			names = append(names, strings.Clone(definition.Str))
		}
	}
	return names
}
