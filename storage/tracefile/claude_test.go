package tracefile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model/trace"
)

// claudeLine makes a record whose message has the given content, which is JSON.
func claudeLine(kind, uuid, content, extra string) string {
	return fmt.Sprintf(`{"type":%q,"uuid":%q,"sessionId":"s","message":{"content":%s}%s}`, kind, uuid, content, extra)
}

func claudeCall(id, tool, input string) string {
	return claudeLine("assistant", "use-"+id, fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, id, tool, input), "")
}

func claudeResult(id, output string, failed bool) string {
	return claudeLine("user", "result-"+id, fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%q,"is_error":%t}]`, id, output, failed), "")
}

const (
	inChild = `,"isSidechain":true`
	looking = `[{"type":"text","text":"Looking."}]`
)

func TestClaudeFindsAChildThatNoResultNames(t *testing.T) {
	child := []string{claudeLine("user", "c1", `"Find it."`, inChild), claudeLine("assistant", "c2", looking, inChild+`,"parentUuid":"c1"`)}
	task := claudeCall("t", "Task", `{"prompt":"Find it."}`)
	for place, files := range map[string]map[string][]string{
		"in its folder":      {"s.jsonl": {task}, "s/subagents/agent-a.jsonl": child},
		"beside the session": {"s.jsonl": {task}, "agent-a.jsonl": child, "agent-w.jsonl": {claudeLine("user", "w", `"Warmup"`, inChild)}},
		"inside the session": {"s.jsonl": append([]string{task}, child...)},
	} {
		t.Run(place, func(t *testing.T) {
			dir := t.TempDir()
			for name, lines := range files {
				write(t, filepath.Join(dir, name), lines...)
			}
			run := readOne(t, dir)
			wantOutline(t, run, `delegation main>general-purpose never_returned, brief present, report "", last words "Looking."`)
			wantWarnings(t, run, "")
			if run.Ending.State != trace.EndUnfinished {
				t.Errorf("the ending is %+v", run.Ending)
			}
		})
	}
}

func TestClaudeFailedDelegations(t *testing.T) {
	progress := func(id string) string {
		return `{"type":"progress","parentToolUseID":"` + id + `","data":{"type":"agent_progress","agentId":"` + id + `","message":` + claudeLine("assistant", id, looking, "") + `}}`
	}
	run := readLines(t,
		claudeCall("a", "Task", `{"prompt":"One."}`), claudeResult("a", "The user doesn't want to proceed.", true),
		claudeCall("b", "Task", `{"prompt":"Two."}`), progress("b"), claudeResult("b", "[Request interrupted by user for tool use]", true),
		claudeCall("c", "Task", `{"prompt":""}`), progress("c"), claudeResult("c", "Prompt is too long", true))
	wantOutline(t, run)
	if a := run.Aborted; len(a) != 2 || a[0].Outcome != trace.Killed || a[1].Outcome != trace.Errored || run.Step(a[1].Step).Call.Output != a[1].Text {
		t.Errorf("the aborted delegations are %+v", a)
	}
}

func TestClaudeCommands(t *testing.T) {
	run := readLines(t,
		claudeLine("user", "1", `"<command-name>/clear</command-name>"`, ""), claudeLine("user", "2", `"<local-command-stdout></local-command-stdout>"`, ""),
		claudeLine("user", "3", `"Test it."`, ""),
		claudeCall("a", "Bash", `{"command":"make test"}`), claudeResult("a", "Command running in background with ID: b1. Output is in a file.", false),
		claudeCall("b", "Bash", `{"command":"make lint"}`), claudeResult("b", "Command running in background with ID: b2", false),
		claudeCall("c", "Bash", `{"command":"rm -r build"}`), claudeResult("c", "Permission to use Bash has been denied.", true),
		claudeCall("d", "Bash", `{"command":"cat log"}`), claudeResult("d", "Exit code 3", false),
		claudeLine("user", "4", `"<task-notification><task-id>b1</task-id><status>failed</status><summary>failed with exit code 2</summary></task-notification>"`, ""),
		claudeLine("assistant", "5", `[{"type":"text","text":"API Error: overloaded"}]`, `,"isApiErrorMessage":true`))
	want := []string{"main shell failed make test = 2", "main shell no_result make lint", "main shell denied rm -r build", "main shell ok cat log = 0"}
	if got := calls(run); !slices.Equal(got, want) {
		t.Errorf("calls are %q, want %q", got, want)
	}
	if run.Ask.Text != "Test it." || run.Ending.State != trace.EndErrored {
		t.Errorf("the ask is %q and the ending %+v", run.Ask.Text, run.Ending)
	}
}

func TestClaudeTasksMakeATodoList(t *testing.T) {
	run := readLines(t,
		claudeCall("a", "TaskCreate", `{"subject":"Migrate"}`), claudeResult("a", "Task #7 created successfully", false),
		claudeCall("b", "TaskCreate", `{"subject":"Announce"}`), claudeCall("c", "TaskUpdate", `{"taskId":"7","status":"completed"}`))
	want := []trace.Todo{{Text: "Migrate", Status: trace.TodoCompleted}, {Text: "Announce", Status: trace.TodoPending}}
	if got := run.Steps[2].Call.Todos; !slices.Equal(got, want) || run.Steps[0].Call.Todos[0].Status != trace.TodoPending {
		t.Errorf("the to-dos are %v, want %v", got, want)
	}
}

func TestKeysOutliveTheGrowthOfALog(t *testing.T) {
	path := filepath.Join(copyFixtures(t), "claude-code/s1.jsonl")
	whole := readOne(t, path)
	write(t, path, strings.Split(contents(t, path), "\n")[:5]...)
	if early := readOne(t, path); early.Key != whole.Key || early.Boundaries[0].Key != whole.Boundaries[0].Key {
		t.Errorf("keys went from %s, %s to %s, %s", early.Key, early.Boundaries[0].Key, whole.Key, whole.Boundaries[0].Key)
	}
}

// The reader looks at a buffer that later lines overwrite.
func TestALargeSessionKeepsItsOwnCopies(t *testing.T) {
	run := readOne(t, generateSession(t, t.TempDir(), 4))
	b, read := run.Boundaries[0], run.Steps[2].Call
	got := []string{run.Dir, run.Branch, run.Ask.Text, read.Tool, read.Paths[0], run.Steps[4].Call.Command, b.To, b.Report.Text, run.Agents[1].Key}
	want := []string{
		"/src/shop", "main", "Stop the double charges in billing.", "Read", "/src/shop/billing/file0.go",
		"go test ./billing/...", "general-purpose", "Fixed it, and the tests pass.", "agent-a0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecentFindsOnlyThisRepositorysSessions(t *testing.T) {
	home, codex, repository := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", codex)
	in := func(dir string) string { return fmt.Sprintf(`,"cwd":%q`, dir) }
	older := write(t, home+"/.claude/projects/p/1.jsonl", `{"type":"summary"}`, claudeLine("user", "1", `"Hi"`, in(repository+"/sub")))
	newer := write(t, codex+"/sessions/2026/03/02/a.jsonl", `{"type":"session_meta","payload":{"id":"a"`+in(repository)+`}}`)
	write(t, home+"/.claude/projects/p/2.jsonl", claudeLine("user", "1", `"Hi"`, in(repository+"-other")))
	write(t, codex+"/sessions/2026/03/02/b.jsonl", `{"type":"session_meta","payload":{"source":{"subagent":{}}`+in(repository)+`}}`)
	if err := os.Chtimes(older, time.Time{}, time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
	logs := Logs{Worktrees: func(context.Context) ([]string, error) { return []string{repository}, nil }}
	for limit, want := range [][]string{{newer, older}, {newer}} {
		if got, err := logs.Recent(t.Context(), limit); err != nil || !slices.Equal(got, want) {
			t.Errorf("with limit %d got %q and %v, want %q", limit, got, err, want)
		}
	}
}
