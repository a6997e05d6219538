package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// toolCall is what an agent's hook is sent about one call.
func (r *rig) toolCall(size int, event, tool, input, response string) *exec.Cmd {
	cmd := r.command(r.baton, size, "hook")
	cmd.Stdin = strings.NewReader(fmt.Sprintf(
		`{"hook_event_name":%q,"session_id":%q,"cwd":%q,"tool_name":%q,"tool_input":%s,"tool_response":%s}`,
		event, filepath.Base(r.home), r.repo, tool, input, cmp.Or(response, "null")))
	return cmd
}

// holdWork has the hook's session accept a handoff, so that its calls have a packet to be held to.
func (r *rig) holdWork(size int) (id string, err error) {
	fixtures, err := filepath.Abs("testdata/bench")
	if err != nil {
		return "", err
	}
	packet, err := os.ReadFile(filepath.Join(fixtures, "packet.md"))
	if err != nil {
		return "", err
	}
	// Read from standard input, the packet starts a new task on every run.
	draft := r.command(r.baton, size, "import", "-")
	draft.Stdin = bytes.NewReader(packet)
	var drafts []struct{ ID string }
	if err := ask(draft, &drafts); err != nil {
		return "", err
	}
	id = drafts[0].ID
	if _, err := output(r.command(r.baton, size, "offer", id)); err != nil {
		return "", err
	}
	accepted, err := output(r.command(r.baton, size, "accept", id, "--as", "executor", "--file", filepath.Join(fixtures, "read-back.json"), "--json"))
	if err != nil {
		return "", err
	}
	if _, err := output(r.toolCall(size, "PostToolUse", "mcp__baton__accept", fmt.Sprintf(`{"id":%q,"as":"executor"}`, id), string(accepted))); err != nil {
		return "", err
	}
	return id, r.checkHeld(size, id)
}

// checkHeld makes sure that the hook is doing its work, since it exits 0 whatever happens.
func (r *rig) checkHeld(size int, id string) error {
	if _, err := output(r.toolCall(size, "PreToolUse", "Edit", `{"file_path":"migrations/1.sql"}`, "")); err != nil {
		return err
	}
	events, err := output(r.command(r.baton, size, "log", id, "--json"))
	if err == nil && !bytes.Contains(events, []byte("tool_breached")) {
		return fmt.Errorf("the hook did not hold its session to %s", id)
	}
	return err
}

// release leaves the store with as many open handoffs as it had.
func (r *rig) release(size int, id string) {
	if _, err := output(r.command(r.baton, size, "withdraw", id)); err != nil {
		log.Print(err)
	}
}
