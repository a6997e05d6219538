//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"baton/storage/storetest"
)

// terminal is the screen running for real, in a tmux of its own.
type terminal struct {
	site
	socket string
}

func (s site) openTerminal() terminal {
	if _, err := exec.LookPath("tmux"); err != nil {
		s.t.Skip("install tmux to run this")
	}
	folder := must(os.MkdirTemp("", "tmux")) // a socket's path must be short
	term := terminal{s, filepath.Join(folder, "s")}
	term.tmux("new-session", "-d", "-x", "120", "-y", "36", "baton")
	s.t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", term.socket, "kill-server").Run()
		_ = os.RemoveAll(folder)
	})
	return term
}

func (term terminal) tmux(args ...string) string {
	cmd := term.command()
	cmd.Path, cmd.Args = must(exec.LookPath("tmux")), append([]string{"tmux", "-u", "-f", os.DevNull, "-S", term.socket}, args...)
	result := run(cmd)
	if result.code != 0 {
		term.t.Fatalf("tmux %q: %s", args, result.stderr)
	}
	return result.stdout
}

// press sends keys by their tmux names, or text, and waits until the screen shows the words.
func (term terminal) press(key, thenShows string) {
	term.t.Helper()
	term.tmux("send-keys", key)
	term.shows(thenShows)
}

func (term terminal) shows(words string) {
	term.t.Helper()
	var screen string
	for giveUp := time.Now().Add(time.Minute); time.Now().Before(giveUp); time.Sleep(50 * time.Millisecond) {
		if screen = term.tmux("capture-pane", "-p"); strings.Contains(screen, words) {
			return
		}
	}
	term.t.Fatalf("the screen never showed %q:\n%s", words, screen)
}

func (term terminal) startDraft(title string) {
	term.t.Helper()
	term.press("n", "dispatch")
	term.press("Enter", "Title")
	term.press(title, title)
}

func TestTheScreenFollowsOtherProcesses(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := newSite(t, location)
		term := s.openTerminal()
		term.shows("Inbox")
		s.ok("new", "--title", "Retry webhooks", "--current-state", "parsed", "--next-action", "Add the retry test")
		s.ok("offer", "H-1", "--to", "executor")
		term.shows("offered to executor")
		run(s.command("accept", "H-1", "--as", "executor", "--next-action", "Paint the shed"))
		term.shows("read-back refused")
	})
}

func TestTheScreenOutlivesItsServer(t *testing.T) {
	server := startServer(t)
	s := newSite(t, server.url+"?password=hunter2")
	s.ok("new", "--title", "Before the outage")
	term := s.openTerminal()
	term.shows("Before the outage")
	term.startDraft("Typed during the outage")

	server.control("stop", "-m", "immediate")
	term.shows("store unreachable")
	term.press("C-s", "cannot be reached")
	term.shows("Typed during the outage")
	if listed := run(s.command("list")); listed.code != 3 || strings.Contains(listed.stderr+term.tmux("capture-pane", "-p"), "hunter2") {
		t.Errorf("without its server, list gives %+v", listed)
	}
	hook := s.command("hook")
	hook.Stdin = strings.NewReader(`{"hook_event_name": "PreToolUse", "session_id": "s", "tool_name": "Bash", "tool_input": {"command": "ls"}}`)
	if result := run(hook); result.code != 0 || result.stdout != "" {
		t.Errorf("without its server, a hook gives %+v", result)
	}

	server.start()
	term.shows("The store is back")
	term.press("C-s", "H-2")
	if shown := s.ok("show", "H-2"); !strings.Contains(shown, "Typed during the outage") {
		t.Errorf("the draft was saved as %s", shown)
	}
}
