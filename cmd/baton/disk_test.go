//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"baton/storage/storetest"
)

// wantFault runs a command that must fail in one clear line and leave the store's file as it was.
func (s site) wantFault(cmd *exec.Cmd, words string) {
	s.t.Helper()
	before := must(os.ReadFile(s.store))
	result := run(cmd)
	if result.code != 3 || !strings.Contains(result.stderr, words) || strings.Count(result.stderr, "\n") != 1 {
		s.t.Errorf("exits %d with %q, want a fault that says %q", result.code, result.stderr, words)
	}
	if !bytes.Equal(before, must(os.ReadFile(s.store))) {
		s.t.Error("the store's file changed")
	}
}

func TestAFullDisk(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.ok("new", "--title", "before")
	// A limit on file size fails a write as a full disk does, and needs no mount.
	cmd := s.command("new", "--current-state", strings.Repeat("many words ", 10_000))
	cmd.Path, cmd.Args = must(exec.LookPath("sh")), append([]string{"sh", "-c", `ulimit -f 128 && exec "$@"`, "sh"}, cmd.Args...)
	s.wantFault(cmd, "the disk is full")
	if listed := s.ok("list"); !strings.Contains(listed, "before") || strings.Contains(listed, "H-2") {
		t.Errorf("the store now lists %s", listed)
	}
	s.ok("doctor")
}

func TestAReadOnlyFolderCanStillBeRead(t *testing.T) {
	const nobody = 65534
	s := newSite(t, storetest.SQLite(t))
	s.ok("new", "--title", "before")
	program := s.writeFile("baton", string(must(os.ReadFile(must(exec.LookPath("baton"))))))
	err := filepath.WalkDir(filepath.Dir(s.dir), func(path string, _ os.DirEntry, err error) error {
		t.Cleanup(func() { _ = os.Chmod(path, 0o700) })
		if err != nil {
			return err
		}
		return os.Chmod(path, 0o555)
	})
	if err != nil {
		t.Fatal(err)
	}
	sandboxed := func(args ...string) *exec.Cmd {
		cmd := s.command(args...)
		if cmd.Path = program; os.Getuid() == 0 { // root may write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return cmd
	}
	s.wantFault(sandboxed("new"), "from a sandbox use Baton's MCP server, or name another store with --store")
	if listed := run(sandboxed("list")); !strings.Contains(listed.stdout, "before") {
		t.Errorf("reading gives %+v", listed)
	}
}

func TestAFileThatIsNoDatabase(t *testing.T) {
	s := newSite(t, "")
	s.store = s.writeFile("notes.txt", strings.Repeat("These are somebody's notes.\n", 100))
	s.wantFault(s.command("new"), "is not a database")
	s.wantFault(s.command("list"), "is not a database")
}

func TestAStoreFromANewerBaton(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.ok("new")
	storetest.Exec(t, s.store, `UPDATE baton SET format = 99`)
	s.wantFault(s.command("new"), "made by a newer Baton")
	s.wantFault(s.command("list"), "upgrade Baton")
}
