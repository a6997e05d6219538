package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// sample is what one run cost.
type sample struct {
	wall, cpu time.Duration
	// peak is the most resident memory, in bytes.
	peak int64
}

func cost(wall time.Duration, ended *os.ProcessState) sample {
	peak := ended.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return sample{wall: wall, cpu: ended.UserTime() + ended.SystemTime(), peak: peak}
}

func timed(cmd *exec.Cmd) (sample, error) {
	start := time.Now()
	if _, err := output(cmd); err != nil {
		return sample{}, err
	}
	return cost(time.Since(start), cmd.ProcessState), nil
}

// target bounds a job's time, as a multiple of another job's, and its memory. A zero is no bound.
type target struct {
	against   string
	times     float64
	megabytes float64
}

const (
	importsJob = "the five imports alone"
	versionJob = "`version`"
	// mostGrowth bounds every job's time on the large store, as a multiple of its time on the small.
	mostGrowth = 2
)

var (
	startTarget   = target{against: importsJob, times: 1.2}
	commandTarget = target{against: versionJob, times: 1.5, megabytes: 40}
	screenTarget  = target{against: versionJob, times: 3, megabytes: 80}
	reportTarget  = target{against: versionJob, times: 10}
)

// job is one row of the table.
type job struct {
	name   string
	target target
	run    func(size, round int) (sample, error)
}

func (r *rig) jobs() []job {
	baton := func(args ...string) func(size, round int) (sample, error) {
		return func(size, _ int) (sample, error) { return timed(r.command(r.baton, size, args...)) }
	}
	// Every round takes another handoff from the middle of the history.
	onHandoff := func(args ...string) func(size, round int) (sample, error) {
		return func(size, round int) (sample, error) {
			return timed(r.command(r.baton, size, append(args, handoffID(r.sizes[size]/2+round))...))
		}
	}
	decide := func(size, round int) (sample, error) {
		choice := fmt.Sprintf("Tag the release %d", time.Now().UnixNano())
		return onHandoff("decide", choice, "--why", "the last tag is taken", "--handoff")(size, round)
	}
	hook := func(size, _ int) (sample, error) {
		return timed(r.toolCall(size, "PreToolUse", "Bash", `{"command":"go test ./billing/... -run Webhook"}`, ""))
	}
	return []job{
		{importsJob, target{}, func(size, _ int) (sample, error) { return timed(r.command(r.imports, size)) }},
		{versionJob, startTarget, baton("version")},
		{"`list`", commandTarget, baton("list")},
		{"`list`, the binary fresh from the linker", commandTarget, func(size, _ int) (sample, error) { return timed(r.command(r.linked, size, "list")) }},
		{"`list --json`, with 200 whole packets", target{against: versionJob}, baton("list", "--json")},
		{"`show`", commandTarget, onHandoff("show")},
		{"`search`, a common word", commandTarget, baton("search", "webhook")},
		{"`search`, two rarer words", commandTarget, baton("search", "escrow", "waybill")},
		{"`search`, three letters of common words", commandTarget, baton("search", "ret")},
		{"`search`, seven letters of a word", commandTarget, baton("search", "reconci")},
		{"`brief`", commandTarget, onHandoff("brief")},
		{"`hook`, a call held to its packet", commandTarget, hook},
		{"`decide`", commandTarget, decide},
		{"the screen's first frame with rows", screenTarget, func(size, _ int) (sample, error) { return r.firstFrame(size) }},
		{"`shift`", reportTarget, baton("shift")},
		{"`shift`, 30 days", reportTarget, baton("shift", "--since", "30d")},
		{"`stats`, 30 days", reportTarget, baton("stats", "--since", "30d")},
	}
}

// result is a job's samples on each store.
type result struct {
	job
	samples [2][]sample
}

// timeCommands runs every job once a round, so that a noisy spell slows them all alike.
func (r *rig) timeCommands(rounds int) ([]result, error) {
	for size := range r.sizes {
		id, err := r.holdWork(size)
		if err != nil {
			return nil, err
		}
		defer r.release(size, id)
	}
	var results []result
	for _, j := range r.jobs() {
		results = append(results, result{job: j})
	}
	log.Print("timing commands")
	for round := range rounds + 1 {
		for i := range results {
			for size := range r.sizes {
				s, err := results[i].run(size, round)
				if err != nil {
					return nil, err
				}
				if round > 0 { // the first round fills the system's caches
					results[i].samples[size] = append(results[i].samples[size], s)
				}
			}
		}
	}
	return results, nil
}
