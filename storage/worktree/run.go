package worktree

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"baton/model"
)

// Run runs a shell command at the root of the baseline's worktree or, without a
// baseline, of this one. Output is copied to live as it comes, if live is not nil.
// Nothing of the command's process group outlives the call. Cancelling ctx is
// an error, since it says nothing about the command; running out of time is not.
func (t *Tree) Run(ctx context.Context, b *model.Baseline, command string, limit time.Duration, live io.Writer) (model.Execution, error) {
	t, err := t.reach(ctx, b)
	if err != nil {
		return model.Execution{}, err
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(limited, shell(), "-c", command)
	var output tail
	cmd.Dir, cmd.Env = t.root, t.gitEnvironment()
	cmd.Stdout = io.MultiWriter(&output, cmp.Or(live, io.Discard))
	cmd.Stderr = cmd.Stdout
	// A session of its own also keeps the command from prompting on the user's terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	killGroup := func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// A process left in the background may hold the output open.
	cmd.Cancel, cmd.WaitDelay = killGroup, 250*time.Millisecond

	started := time.Now()
	if err := cmd.Start(); err != nil {
		return model.Execution{}, cmp.Or(ctx.Err(), model.Errorf(model.CodeFault, "cannot start %q in %s: %w", command, t.root, err))
	}
	_ = cmd.Wait() // ProcessState tells how it ended.
	run := model.Execution{Exit: exitStatus(cmd), Duration: time.Since(started), Output: output.String()}
	run.TimedOut = run.Exit != 0 && errors.Is(limited.Err(), context.DeadlineExceeded)
	_ = killGroup() // fails if the group is already empty
	return run, ctx.Err()
}

// RunAttached runs a command of the caller's own, made by exec.CommandContext, and gives its exit status.
// Cancelling asks it to stop, so that it can tidy up. The error is for a command that never started.
func RunAttached(cmd *exec.Cmd) (int, error) {
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return 0, model.Errorf(model.CodeInvalid, "cannot start the command (%w); put a shell line after: sh -c", err)
	}
	_ = cmd.Wait() // ProcessState tells how it ended.
	return exitStatus(cmd), nil
}

// shell prefers bash, which is what agents write their commands for.
func shell() string {
	if bash, err := exec.LookPath("bash"); err == nil {
		return bash
	}
	return "/bin/sh"
}

func exitStatus(cmd *exec.Cmd) int {
	const signalled = 128
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return signalled + int(status.Signal())
	}
	return cmd.ProcessState.ExitCode()
}

// tail keeps the end of what is written to it.
type tail struct {
	kept []byte
	cut  bool
}

const tailBytes = 16 << 10

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	if extra := len(t.kept) - tailBytes; extra > 0 {
		t.kept, t.cut = t.kept[:copy(t.kept, t.kept[extra:])], true
	}
	return len(p), nil
}

// String starts at a whole line, because half a secret would escape masking.
func (t *tail) String() string {
	kept := t.kept
	if at := bytes.IndexByte(bytes.TrimRight(kept, "\n"), '\n'); t.cut && at >= 0 {
		kept = kept[at+1:]
	}
	return strings.ToValidUTF8(string(kept), "\uFFFD")
}
