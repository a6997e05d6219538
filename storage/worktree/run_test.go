package worktree_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestRunKeepsTheEndOfTheOutput(t *testing.T) {
	var live strings.Builder
	run, err := newRepo(t).tree().Run(t.Context(), nil, "seq 1 50000; tail -1 a >&2; exit 3", time.Minute, &live)
	must(t, err)
	if run.Exit != 3 || run.TimedOut || !strings.HasSuffix(run.Output, "50000\n30\n") || len(run.Output) > 16<<10 {
		t.Errorf("exit %d with %d bytes", run.Exit, len(run.Output))
	}
	if !strings.HasPrefix(live.String(), "1\n2\n") || !strings.HasSuffix(live.String(), "\n"+run.Output) {
		t.Error("the live output is not whole, or the kept part starts inside a line")
	}
}

type onOutput func()

func (f onOutput) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestRunLeavesNoProcessBehind(t *testing.T) {
	for name, c := range map[string]struct {
		then             string
		limit            time.Duration
		cancel, timedOut bool
	}{
		"finished":  {"true", time.Minute, false, false},
		"timed out": {"wait", 2 * time.Second, false, true},
		"cancelled": {"wait", time.Minute, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := folder(t)
			r.sh("mkfifo held")
			// Reading the pipe ends only when the child that holds it has died.
			released := make(chan error)
			go func() { _, err := os.ReadFile(r.dir + "/held"); released <- err }()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			live := io.Discard
			if c.cancel {
				live = onOutput(cancel)
			}
			run, err := r.tree().Run(ctx, nil, "exec 3>held; (trap '' TERM; sleep 900) & echo started; "+c.then, c.limit, live)
			if errors.Is(err, context.Canceled) != c.cancel || run.TimedOut != c.timedOut {
				t.Errorf("run = %+v, %v", run, err)
			}
			must(t, <-released)
		})
	}
}
