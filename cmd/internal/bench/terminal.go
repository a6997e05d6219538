package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/creack/pty"
)

const columns, lines = 200, 50

// terminal is the screen running on a pseudo-terminal.
type terminal struct {
	cmd     *exec.Cmd
	device  *os.File
	started time.Time
	writes  chan write
}

// write is output, and when it came.
type write struct {
	at   time.Time
	data []byte
}

func (r *rig) openScreen(size int) (*terminal, error) {
	t := &terminal{cmd: r.command(r.baton, size), started: time.Now(), writes: make(chan write, 1024)}
	var err error
	if t.device, err = pty.StartWithSize(t.cmd, &pty.Winsize{Cols: columns, Rows: lines}); err != nil {
		return nil, err
	}
	go t.listen()
	return t, nil
}

// listen passes output on, and answers the question about the background as a dark terminal does.
func (t *terminal) listen() {
	defer close(t.writes)
	buffer := make([]byte, 64<<10)
	for {
		n, err := t.device.Read(buffer)
		if err != nil {
			return
		}
		t.writes <- write{time.Now(), bytes.Clone(buffer[:n])}
		if bytes.Contains(buffer[:n], []byte("\x1b]11;?")) {
			_, _ = t.device.WriteString("\x1b]11;rgb:1616/1616/1e1e\a\x1b[?62c") // if it fails, so does the next read
		}
	}
}

// next gives the next output, unless there is none for so long.
func (t *terminal) next(patience time.Duration) (w write, came bool) {
	select {
	case w, came = <-t.writes:
	case <-time.After(patience):
	}
	return w, came
}

// settle waits until nothing has been drawn for so long.
func (t *terminal) settle(quiet time.Duration) {
	for came := true; came; {
		_, came = t.next(quiet)
	}
}

var rowID = regexp.MustCompile(`H-\d`)

// awaitRows gives the time from the start until a handoff is on the screen.
func (t *terminal) awaitRows() (time.Duration, error) {
	var drawn []byte
	for {
		w, came := t.next(10 * time.Second)
		if !came {
			return 0, fmt.Errorf("the screen showed no rows: %q", drawn)
		}
		if drawn = append(drawn, w.data...); rowID.Match(drawn) {
			return w.at.Sub(t.started), nil
		}
	}
}

// close ends the screen and says what its whole run cost.
func (t *terminal) close() (sample, error) {
	defer t.device.Close()
	if err := t.cmd.Process.Kill(); err != nil {
		return sample{}, err
	}
	if err := t.cmd.Wait(); !errors.As(err, new(*exec.ExitError)) {
		return sample{}, fmt.Errorf("the screen ended by itself: %w", err)
	}
	return cost(time.Since(t.started), t.cmd.ProcessState), nil
}

func (r *rig) firstFrame(size int) (sample, error) {
	t, err := r.openScreen(size)
	if err != nil {
		return sample{}, err
	}
	wall, err := t.awaitRows()
	s, closeErr := t.close()
	s.wall = wall
	return s, errors.Join(err, closeErr)
}
