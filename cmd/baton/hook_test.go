package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"baton/storage/storetest"
)

type fields = map[string]any

// hooked is a project with H-1 on offer, and one agent session whose hooks run the real binary.
type hooked struct {
	t          testing.TB
	dir, store string
	agent      fields
}

func newHooked(t testing.TB, store, mode string) hooked {
	h := hooked{t: t, dir: t.TempDir(), store: store, agent: fields{"session_id": "s1"}}
	h.write(".baton.yaml", "supervisors: [sam]\nhook: {mode: "+mode+"}\n")
	for _, name := range []string{"packet.md", "readback.json"} {
		h.write(name, string(must(os.ReadFile("../../testdata/hook/"+name))))
	}
	git := exec.Command("git", "init", "-q", h.dir)
	git.Env = []string{"HOME=" + h.dir}
	if err := git.Run(); err != nil {
		t.Fatal(err)
	}
	h.baton("import packet.md --as planner")
	h.baton("offer H-1 --as planner")
	return h
}

func (h hooked) write(name, text string) {
	if err := os.WriteFile(filepath.Join(h.dir, name), []byte(text), 0o600); err != nil {
		h.t.Fatal(err)
	}
}

func (h hooked) as(agent fields) hooked {
	h.agent = agent
	return h
}

func (h hooked) command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("baton", args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + h.dir, "BATON_STORE=" + h.store}
	return cmd
}

func (h hooked) baton(line string) string {
	h.t.Helper()
	result := run(h.command(h.dir, strings.Fields(line)...))
	if result.code != 0 {
		h.t.Fatalf("baton %s: %+v", line, result)
	}
	return result.stdout
}

func (h hooked) payload(event string, rest fields) string {
	payload := fields{"hook_event_name": event, "cwd": h.dir, "transcript_path": nil, "permission_mode": "default"}
	maps.Copy(payload, h.agent)
	maps.Copy(payload, rest)
	return string(must(json.Marshal(payload)))
}

// feed starts the hook outside the project, which it must find from the payload.
func (h hooked) feed(payload string, flags ...string) outcome {
	cmd := h.command(filepath.Dir(h.dir), append([]string{"hook"}, flags...)...)
	cmd.Stdin = strings.NewReader(payload)
	return run(cmd)
}

// on sends an event, and checks that the reply has each part or, given none, is empty.
func (h hooked) on(event string, rest fields, parts ...string) string {
	h.t.Helper()
	result := h.feed(h.payload(event, rest))
	if result.code != 0 || result.stderr != "" || (len(parts) == 0) != (result.stdout == "") {
		h.t.Fatalf("%s %v: %+v", event, rest, result)
	}
	h.has(result.stdout, parts...)
	return result.stdout
}

func (h hooked) has(text string, parts ...string) {
	h.t.Helper()
	for _, part := range parts {
		if unwanted, lacks := strings.CutPrefix(part, "not "); strings.Contains(text, unwanted) == lacks {
			h.t.Errorf("want %s in:\n%s", part, text)
		}
	}
}

func tool(name string, input fields) fields { return fields{"tool_name": name, "tool_input": input} }

func bash(line string) fields { return tool("Bash", fields{"command": line}) }

func with(call fields, key string, value any) fields {
	call = maps.Clone(call)
	call[key] = value
	return call
}

// accept runs a command as the agent's shell would, hook and all.
func (h hooked) accept(args string) {
	h.t.Helper()
	result, call := run(h.command(h.dir, strings.Fields("accept "+args)...)), bash("baton accept "+args)
	if result.code == 0 {
		h.on("PostToolUse", with(call, "tool_response", fields{"stdout": result.stdout, "stderr": result.stderr}))
	} else {
		h.on("PostToolUseFailure", with(call, "error", "Exit code 1\n"+result.stderr))
	}
}

const (
	rightReadBack = "H-1 --as executor --file readback.json"
	denied        = `"permissionDecision": "deny"`
)

func (h hooked) isBound() {
	h.t.Helper()
	h.on("PreToolUse", bash("git push"), denied)
}

func (h hooked) isFree() {
	h.t.Helper()
	h.on("PreToolUse", bash("git push"))
}

func TestHooksFollowAnAgentFromOfferToDone(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, store string) {
		h := newHooked(t, store, "deny")
		h.on("SessionStart", fields{"source": "startup"}, `"hookEventName": "SessionStart"`, "1 open offer", "H-1, from planner to executor")
		h.accept("H-1 --as executor --revision 1 --goal paint")
		h.isFree()
		h.accept(rightReadBack)
		h.isBound()
		h.as(fields{"session_id": "s2"}).isFree()
		h.as(fields{"session_id": "s1", "agent_id": "a1"}).isFree()

		h.on("PreToolUse", tool("Edit", fields{"file_path": filepath.Join(h.dir, "billing/webhook.go")}))
		h.on("PreToolUse", tool("Write", fields{"file_path": filepath.Join(h.dir, "migrations/2.sql")}), denied, "migrations/2.sql is out of scope")
		h.on("PreToolUse", tool("apply_patch", fields{"command": "*** Begin Patch\n*** Add File: go.mod\n+x\n*** End Patch"}), denied, "go.mod")
		h.on("PreToolUse", tool("shell", fields{"command": []string{"bash", "-lc", "go test ./... && rm 'a b'"}}), denied, "(rm a b) is not")
		h.on("PreToolUse", bash("baton check H-1 --run"), denied, "make lint")
		h.has(run(h.command(h.dir, "trust", "make lint", "--as", "sam")).stdout, "make lint")
		h.on("PreToolUse", bash("baton check H-1 --run"))
		h.has(h.baton("check H-1 --as sam"), "executor was stopped from using Bash beyond the packet's authority: git push")

		h.on("SessionStart", fields{"source": "compact"}, "holds H-1", "creates one charge", "not not yours")
		h.on("Stop", fields{"stop_hook_active": true})
		h.on("Stop", nil, `"decision": "block"`, "H-1")
		h.accept(rightReadBack)
		h.on("Stop", nil)

		h.baton("submit H-1 --as executor --summary mended")
		h.on("PreToolUse", bash("baton done H-1 --as sam"), denied)
		h.baton("done H-1 --as sam --override --why seen")
		h.isFree()
		h.on("SessionStart", fields{"source": "resume"})
		h.baton("doctor")
	})
}

func TestByDefaultABreachIsOnlyRecorded(t *testing.T) {
	h := newHooked(t, "", "record")
	h.write(".baton.yaml", "supervisors: [sam]\n")
	h.accept(rightReadBack)
	h.on("PreToolUse", bash("deploy --password=hunter2hunter2"))
	h.has(h.baton("log H-1"), "used Bash beyond the packet's authority: deploy", "not hunter2")
	h.has(h.baton("list --as sam"), "NEEDS YOU", "1 tool breach")
}

func TestASubagentIsTiedThroughMCPOnceItsWorkIsApproved(t *testing.T) {
	parent := newHooked(t, "", "deny")
	h := parent.as(fields{"session_id": "s1", "agent_id": "a1"})
	h.write("gated.md", strings.Replace(string(must(os.ReadFile("../../testdata/hook/packet.md"))), "task:", "approval_required: true\ntask:", 1))
	h.baton("edit H-1 --as planner --file gated.md")
	h.write("readback.json", strings.Replace(string(must(os.ReadFile("../../testdata/hook/readback.json"))), `"revision": 1`, `"revision": 2, "approval_required": true`, 1))
	call := tool("mcp__baton__accept", fields{"id": "H-1", "as": "executor"})

	h.on("PostToolUse", with(call, "tool_response", fields{"id": "H-1", "state": "accepted"}))
	h.on("SessionStart", nil, "1 open offer")
	reply := h.baton("accept --json " + rightReadBack)
	h.on("PostToolUse", with(call, "tool_response", []fields{{"type": "text", "text": reply}}))
	h.isFree()
	h.baton("approve H-1 --as sam")
	h.isBound()
	parent.isFree()
	parent.on("Stop", nil)
	h.on("SubagentStop", fields{"last_assistant_message": "Done."}, "block", "full report again")
}

func TestATieFollowsTheAcceptedRevisionAndEndsWithATakeover(t *testing.T) {
	h := newHooked(t, "", "deny")
	h.accept(rightReadBack + " --run-id one")
	next := h.as(fields{"session_id": "s2"})
	next.accept("H-1 --as executor --run-id two --revision 1 --goal paint")
	next.isFree()
	next.accept(rightReadBack + " --run-id two")
	h.isFree()
	next.isBound()

	h.baton("edit H-1 --as planner --scope api/**")
	next.on("PreToolUse", tool("Edit", fields{"file_path": filepath.Join(h.dir, "api/a.go")}), denied, "rev 1")
	next.on("SessionStart", fields{"source": "compact"}, "bound by revision 1", "Revision 2 has since been offered", "billing/webhook.go", "not api/**")
}

func TestASymlinkDoesNotBringAFileIntoScope(t *testing.T) {
	h := newHooked(t, "", "deny")
	h.accept(rightReadBack)
	h.write("go.mod", "")
	if err := os.Mkdir(filepath.Join(h.dir, "billing"), 0o700); err != nil || os.Symlink("../go.mod", filepath.Join(h.dir, "billing/webhook.go")) != nil {
		t.Fatal("cannot make the link", err)
	}
	h.on("PreToolUse", with(tool("Edit", fields{"file_path": "webhook.go"}), "cwd", filepath.Join(h.dir, "billing")), denied, "go.mod is outside")
}

func TestStopRereadsFilesAndStartSuppliesTheContinuation(t *testing.T) {
	h := newHooked(t, "", "record")
	const handoff = "# Night run\n## Current state\nThe parser is half done.\n## Next steps\n- %s\n"
	h.write("HANDOFF.md", fmt.Sprintf(handoff, "Finish the lexer"))
	h.baton("import HANDOFF.md --as sam")
	h.accept(rightReadBack)
	h.write("HANDOFF.md", fmt.Sprintf(handoff, "Wire up the printer"+strings.Repeat("\n- And then one more long step", 2000)))
	h.on("Stop", nil) // the file is its onward handoff
	h.has(h.baton("show H-3"), "Wire up the printer")

	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	printed := h.as(fields{"session_id": "s2"}).on("SessionStart", nil, "latest continuation", "Wire up the printer", "not read-back is accepted")
	if err := json.Unmarshal([]byte(printed), &reply); err != nil || len(reply.HookSpecificOutput.AdditionalContext) > 8000 {
		t.Errorf("%d bytes of context: %v", len(reply.HookSpecificOutput.AdditionalContext), err)
	}
}

func TestProgressSparesTheReminder(t *testing.T) {
	h := newHooked(t, "", "record")
	h.accept(rightReadBack)
	h.baton("progress H-1 lookup --as executor")
	h.on("Stop", nil)
}

func TestDelegationsAreObservedAndCanBePurged(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, store string) {
		h := newHooked(t, store, "deny")
		h.baton("withdraw H-1 --as planner --why spare")
		launch := func(id, prompt string) fields {
			call := with(tool("Agent", fields{"prompt": prompt, "description": "Task " + id, "subagent_type": "Explore"}), "tool_use_id", id)
			h.on("PreToolUse", call)
			return call
		}
		child := func(id string) hooked {
			return h.as(fields{"session_id": "s1", "agent_id": id, "agent_type": "Explore"})
		}
		first, second, third := launch("t1", "Find callers. password=hunter2hunter2"), launch("t2", "Read the docs\x00"), launch("t3", "Count")
		child("a2").on("SubagentStart", nil)
		h.on("PostToolUse", with(first, "tool_response", fields{"agentId": "a1", "status": "async_launched"}))
		h.has(h.baton("delegations D-1"), "unfinished", "Find callers.", "not hunter2")
		child("a1").on("PreToolUse", tool("SubagentHandback", fields{"message": "Three callers."}))
		child("a1").on("SubagentStop", fields{"last_assistant_message": "Bye."})
		h.on("PostToolUse", with(second, "tool_response", fields{"agentId": "a2", "status": "completed", "content": []fields{{"text": "Stale docs."}}}))
		h.on("PostToolUseFailure", with(third, "error", "rate limit"))
		child("helper").on("SubagentStop", fields{"last_assistant_message": "A title"})

		h.on("PreToolUse", with(tool("spawn_agent", fields{"message": "Port the tests"}), "tool_use_id", "t4"))
		child("a4").on("SubagentStart", nil)
		child("a4").on("SubagentStop", fields{"last_assistant_message": "Ported."})

		h.has(h.baton("delegations D-1"), "returned", "Three callers.", "not Bye.")
		h.has(h.baton("delegations D-4"), "Port the tests", "Ported.")
		h.has(h.baton("delegations --json"), "Stale docs.", `"errored"`, "rate limit", "not D-5", `not "state"`, `not "owner"`)
		h.has(h.baton("list --as sam"), "not D-1", "not NEEDS YOU")

		h.has(h.baton("purge D-1 --as sam"), "Purged the text of D-1")
		child("a1").on("PreToolUse", tool("SubagentHandback", fields{"message": "Three callers."}))
		h.has(h.baton("delegations D-1 --json"), `"purged": true`, "not callers")
		h.baton("doctor")
	})
}

func TestAHookMakesAStoreOnlyWhereBatonIsUsed(t *testing.T) {
	h := hooked{t: t, dir: t.TempDir(), agent: fields{"session_id": "s1"}}
	delegation := tool("Task", fields{"prompt": "Look around"})
	for _, event := range []string{"SessionStart", "PreToolUse", "PostToolUse", "SubagentStart", "SubagentStop", "PreCompact", "Stop", "New"} {
		h.on(event, with(delegation, "agent_id", "a1"))
	}
	h.on("PostToolUse", bash("baton accept H-1 --as executor"))
	if left := must(os.ReadDir(h.dir)); len(left) > 0 {
		t.Errorf("the hooks left %v", left)
	}
	h.baton("setup claude")
	h.on("PreToolUse", delegation)
	h.has(h.baton("delegations"), "D-1", "Look around")
}

func TestAFaultNeverBlocks(t *testing.T) {
	h := newHooked(t, "", "deny")
	h.accept(rightReadBack)
	breach := h.payload("PreToolUse", bash("git push"))
	passes := func(fault string, result outcome) {
		t.Helper()
		if result.code != 0 || result.stdout != "" || strings.Count(result.stderr, "\n") != 1 {
			t.Errorf("%s: %+v", fault, result)
		}
	}
	for fault, payload := range map[string]string{
		"empty": "", "cut short": breach[:40], "a list": "[]", "null": "null", "wrong type": `{"session_id": 7}`,
		"deep": strings.Repeat("[", 1<<20), "huge": strings.Repeat(" ", 33<<20) + breach,
		"deep command": h.payload("PreToolUse", bash(strings.Repeat("(", 200_000))),
	} {
		passes(fault, h.feed(payload))
	}
	passes("bad flag", h.feed(breach, "--store"))
	h.has(h.feed("\uFEFF"+breach, "--from-a-later-version", "--x=1", "claude").stdout, denied)
	passes("not a store", h.feed(breach, "--store", filepath.Join(h.dir, "packet.md")))

	mute := must(net.Listen("tcp", "127.0.0.1:0"))
	defer mute.Close()
	passes("a server that never answers", h.feed(breach, "--store", "postgres://baton@"+mute.Addr().String()+"/baton"))

	lock := flock.New(filepath.Join(h.dir, ".git", "baton", "baton.db.lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	passes("locked store", h.feed(breach))
	passes("locked store at stop", h.feed(h.payload("Stop", nil)))

	h.write(".baton.yaml", "hook: [")
	passes("bad config", h.feed(breach))
}

// BenchmarkHook runs each call in turn with `baton version`, and reports the ratios of their times.
func BenchmarkHook(b *testing.B) {
	h := newHooked(b, "", "record")
	h.accept(rightReadBack)
	edit := tool("Edit", fields{"file_path": filepath.Join(h.dir, "billing/webhook.go")})
	for _, c := range []struct{ name, payload string }{
		{"untied", h.as(fields{"session_id": "s2"}).payload("PreToolUse", edit)},
		{"edit", h.payload("PreToolUse", edit)},
		{"shell", h.payload("PreToolUse", bash("cd billing && go test ./... > /tmp/out"))},
		{"breach", h.payload("PreToolUse", bash("git push"))},
		{"after", h.payload("PostToolUse", bash("go test ./..."))},
		{"start", h.payload("SessionStart", nil)},
		{"stop", h.payload("Stop", nil)},
	} {
		b.Run(c.name, func(b *testing.B) {
			var wall, cpu [2]time.Duration
			for b.Loop() {
				for i, command := range []string{"version", "hook"} {
					cmd, start := h.command(h.dir, command), time.Now()
					cmd.Stdin = strings.NewReader(c.payload)
					if result := run(cmd); result.code != 0 || result.stderr != "" {
						b.Fatal(result)
					}
					wall[i] += time.Since(start)
					cpu[i] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				}
			}
			b.ReportMetric(float64(wall[1])/float64(b.N), "ns/op")
			b.ReportMetric(float64(wall[1])/float64(wall[0]), "wall/version")
			b.ReportMetric(float64(cpu[1])/float64(cpu[0]), "cpu/version")
		})
	}
}
