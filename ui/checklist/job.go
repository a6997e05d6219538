package checklist

import (
	"context"
	"sync"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

// job is a run of checks. Its worker writes the output, and the screen reads it.
type job struct {
	handoff model.ID
	total   int
	cancel  context.CancelFunc
	// working is held while a command may be running.
	working sync.Mutex

	mu       sync.Mutex
	progress progress
}

// progress is the command that is running, its place among the job's, and the end of its output.
type progress struct {
	number  int
	command string
	since   time.Time
	output  []string
}

type outcome struct {
	desk.Checked
	err error
}

func (j *job) work(ctx context.Context, d *desk.Desk, commands []string) outcome {
	j.working.Lock()
	defer j.working.Unlock()
	defer j.cancel()
	checked, err := d.RunChecks(ctx, j.handoff, desk.RunOptions{Only: commands, Line: j.print, Started: func(command string) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.progress = progress{number: j.progress.number + 1, command: command, since: d.Now()}
	}})
	return outcome{checked, err}
}

func (j *job) print(line string) {
	const keptLines, longestLine = 200, 2000
	line = plain.Head(line, longestLine, "…")
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.progress.output = append(j.progress.output, line); len(j.progress.output) > keptLines {
		j.progress.output = j.progress.output[1:]
	}
}

func (j *job) now() progress {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.progress
}
