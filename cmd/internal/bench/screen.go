package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// panes is in the order of their digits.
var panes = []string{"inbox", "packet", "timeline", "checklist", "trace", "shift", "stats"}

// keyTarget bounds the time from a key to its frame, at the 99th percentile.
const keyTarget = 16 * time.Millisecond

// session is what was measured on one open screen.
type session struct {
	// keys holds, for each pane, the times from a key to its frame.
	keys [][]time.Duration
	idle idling
	peak int64
}

// idling is what the screen did while left alone.
type idling struct {
	wall, cpu time.Duration
	bytes     int
}

func (r *rig) useScreen(keys int) (s session, err error) {
	t, err := r.openScreen(large)
	if err != nil {
		return s, err
	}
	defer func() {
		whole, closeErr := t.close()
		s.peak, err = whole.peak, errors.Join(err, closeErr)
	}()
	if _, err := t.awaitRows(); err != nil {
		return s, err
	}
	for digit, name := range panes {
		log.Printf("timing keys in the %s pane", name)
		times, err := t.timeKeys(strconv.Itoa(digit), keys)
		if err != nil {
			return s, fmt.Errorf("%s: %w", name, err)
		}
		s.keys = append(s.keys, times)
	}
	log.Print("idling")
	if _, err := t.device.WriteString("0"); err != nil {
		return s, err
	}
	s.idle, err = t.idle()
	return s, err
}

// timeKeys goes round: into the pane, down, up, out to the inbox and on to the next handoff.
// A key that draws nothing, as at the end of a short pane, is left out from then on.
func (t *terminal) timeKeys(digit string, count int) ([]time.Duration, error) {
	const steps, frame, patience = 8, 16 * time.Millisecond, 400 * time.Millisecond
	round := strings.Split(digit+strings.Repeat("j", steps)+strings.Repeat("k", steps)+"0j", "")
	// In the inbox its own digit does nothing, and would be credited with a preview that is drawn later.
	round = slices.DeleteFunc(round, func(key string) bool { return key == "0" && digit == "0" })
	if _, err := t.device.WriteString("0g"); err != nil {
		return nil, err
	}
	t.settle(patience)
	var times []time.Duration
	for len(times) < count && len(round) > 0 {
		key := round[0]
		round = round[1:]
		// The random part keeps keys from falling in step with the renderer's clock.
		t.settle(2*frame + rand.N(frame))
		pressed := time.Now()
		if _, err := t.device.WriteString(key); err != nil {
			return nil, err
		}
		if w, came := t.next(patience); came {
			times, round = append(times, max(w.at.Sub(pressed), 0)), append(round, key)
		}
	}
	if len(times) < count || digit != "0" && !slices.Contains(round, digit) {
		return nil, fmt.Errorf("keys went unanswered for %s", patience)
	}
	return times, nil
}

// idle watches a spell that holds no turn of the minute, at which the screen does renew its ages.
func (t *terminal) idle() (idling, error) {
	const spell, margin = 10 * time.Second, 2 * time.Second
	if left := time.Until(time.Now().Truncate(time.Minute).Add(time.Minute)); left < spell+2*margin {
		time.Sleep(left)
	}
	t.settle(margin)
	before, err := t.cpu()
	if err != nil {
		return idling{}, err
	}
	seen := idling{wall: spell}
	for end := time.Now().Add(spell); time.Now().Before(end); {
		w, _ := t.next(time.Until(end))
		seen.bytes += len(w.data)
	}
	after, err := t.cpu()
	seen.cpu = after - before
	return seen, err
}

// cpu is the time that the running screen's threads have spent on a processor.
func (t *terminal) cpu() (time.Duration, error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", t.cmd.Process.Pid)) // the pattern is valid
	if len(threads) == 0 {
		return 0, errors.New("measuring the open screen needs Linux; skip it with -keys 0")
	}
	var total time.Duration
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		if err != nil {
			return 0, err
		}
		var spent time.Duration
		if _, err := fmt.Sscan(string(stat), &spent); err != nil {
			return 0, err
		}
		total += spent
	}
	return total, nil
}
