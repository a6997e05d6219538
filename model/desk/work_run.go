package desk

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
	"baton/model/secret"
)

// RunOptions says which of a packet's commands to run, and how. Its zero value runs them all.
type RunOptions struct {
	// Only, unless nil, holds the commands that the user was shown and confirmed.
	Only []string
	// TrustedOnly leaves out the commands that no supervisor has trusted.
	TrustedOnly bool
	// Timeout replaces the configured limit for each command.
	Timeout time.Duration
	// Started and Line, if set, are told of each command and of each line of its
	// output, masked and safe for a terminal. They are never called at the same time.
	Started func(command string)
	Line    func(line string)
}

// RunChecks runs the verification and postcondition commands of the revision that binds the work,
// in the receiver's worktree. If ctx is cancelled, the runs that had ended are still recorded.
func (s Work) RunChecks(ctx context.Context, id model.ID, o RunOptions) (Checked, error) {
	checked, err := s.Check(ctx, id)
	if err = cmp.Or(err, s.checkActor()); err != nil {
		return checked, err
	}
	if !checked.State.Open() {
		return checked, model.Errorf(model.CodeTransition, "cannot run the checks of %s: it is %s", id, checked.State.Phrase())
	}
	commands, notices := o.pick(checked.Gates)
	if checked.Notices = notices; len(commands) == 0 {
		return checked, nil
	}
	runs, runErr := s.runAll(ctx, checked.Baseline(), commands, o)
	if len(runs) == 0 {
		return checked, runErr
	}
	ctx = context.WithoutCancel(ctx)
	if err := s.recordRuns(ctx, id, runs); err != nil {
		return checked, err
	}
	checked, err = s.Check(ctx, id)
	checked.Notices, checked.Repeated = notices, false
	return checked, cmp.Or(runErr, err)
}

func (o RunOptions) pick(gates gate.Gates) (commands, notices []string) {
	if len(gates.Commands()) == 0 {
		return nil, []string{"the packet has no command to run"}
	}
	gates = gates.Where(func(g gate.Gate) bool { return o.Only == nil || slices.Contains(o.Only, g.Command) })
	skip := func(g gate.Gate) bool { return o.TrustedOnly && !g.Trusted }
	for _, command := range gates.Where(skip).Commands() {
		notices = append(notices, "not run, because no supervisor has trusted it: "+command)
	}
	return gates.Where(func(g gate.Gate) bool { return !skip(g) }).Commands(), notices
}

func (c *core) runAll(ctx context.Context, b *model.Baseline, commands []string, o RunOptions) ([]model.CommandRan, error) {
	before, err := c.tree.State(ctx, b)
	if err != nil {
		return nil, err
	}
	var runs []model.CommandRan
	for _, command := range commands {
		var run model.CommandRan
		if run, err = c.runOne(ctx, b, command, o); err != nil {
			break
		}
		runs = append(runs, run)
	}
	// Reports and caches that the commands leave behind do not make their own passes stale.
	// A change to a tracked file does, since nobody knows which version was tested.
	state, stateErr := c.tree.State(context.WithoutCancel(ctx), b)
	if stateErr != nil || state.Tracked != before.Tracked {
		state = before
	}
	for i := range runs {
		runs[i].Tree = state
	}
	return runs, err
}

func (c *core) runOne(ctx context.Context, b *model.Baseline, command string, o RunOptions) (model.CommandRan, error) {
	if o.Started != nil {
		o.Started(plain.Text(secret.Mask(command)))
	}
	live := &lineWriter{emit: o.Line}
	ran, err := c.tree.Run(ctx, b, command, cmp.Or(o.Timeout, time.Duration(cmp.Or(c.config.CheckTimeout, model.DefaultConfig().CheckTimeout))), live)
	live.flush()
	return model.CommandRan{
		Key: model.TextKey(command), Command: secret.Mask(command),
		Exit: ran.Exit, TimedOut: ran.TimedOut, Duration: ran.Duration, Output: readable(ran.Output),
	}, err
}

func (c *core) recordRuns(ctx context.Context, id model.ID, runs []model.CommandRan) error {
	_, err := c.change(ctx, id, func(_ *unit, chain *model.Chain, h *model.Handoff) error {
		for _, run := range runs {
			chain.Record(h, run)
		}
		return nil
	})
	return err
}

func readable(output string) string {
	output = plain.Newlines(plain.Uncoloured(output))
	return plain.Text(secret.Mask(output))
}

// lineWriter passes output on a line at a time, so that a secret is whole when it is masked.
type lineWriter struct {
	emit    func(string)
	pending []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	const longestLine = 64 << 10
	if w.emit == nil {
		return len(p), nil
	}
	w.pending = append(w.pending, p...)
	if end := bytes.LastIndexByte(w.pending, '\n') + 1; end > 0 {
		w.send(end)
	} else if len(w.pending) > longestLine {
		w.flush()
	}
	return len(p), nil
}

func (w *lineWriter) flush() { w.send(len(w.pending)) }

func (w *lineWriter) send(end int) {
	for line := range strings.Lines(readable(string(w.pending[:end]))) {
		w.emit(strings.TrimSuffix(line, "\n"))
	}
	w.pending = slices.Delete(w.pending, 0, end)
}
