package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// site runs real baton processes on one store, from a scratch folder that is also their HOME.
type site struct {
	t          *testing.T
	dir, store string
}

func newSite(t *testing.T, store string) site {
	s := site{t: t, dir: t.TempDir(), store: store}
	s.writeFile(".baton.yaml", "supervisors: [sam]\n")
	return s
}

func (s site) writeFile(name, text string) string {
	path := filepath.Join(s.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func (s site) command(args ...string) *exec.Cmd {
	cmd := exec.Command("baton", args...)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "BATON_STORE=" + s.store, "BATON_ACTOR=sam"}
	return cmd
}

type outcome struct {
	code           int
	stdout, stderr string
}

func run(cmd *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return outcome{code: -1, stderr: err.Error()}
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// ok runs a command that must succeed. It may be called from any goroutine.
func (s site) ok(args ...string) string {
	s.t.Helper()
	result := run(s.command(args...))
	if result.code != 0 {
		s.t.Errorf("baton %q exits %d: %s", args, result.code, result.stderr)
	}
	return result.stdout
}

// desk reads the store from the test's own process.
func (s site) desk() *desk.Desk {
	return desk.New(desk.Options{Store: storetest.Open(s.t, s.store), Tree: worktree.Open(s.dir), Config: model.DefaultConfig()})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
