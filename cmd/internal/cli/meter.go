package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"baton/model/plain"
)

// meter shows how much of a large log has been read: on one line of a
// terminal, and elsewhere on a line for each quarter.
type meter struct {
	out      io.Writer
	name     string
	terminal bool
	percent  int64
	drawn    bool
}

func (a *app) meter(path string) *meter {
	const nameWidth = 48
	return &meter{out: a.Err, name: plain.Clip(filepath.Base(path), nameWidth), terminal: isTerminal(a.Err)}
}

func (m *meter) show(done, total int64) {
	const worthShowing, quarter = 8 << 20, 25
	if total < worthShowing {
		return
	}
	percent := 100 * done / total
	text := fmt.Sprintf("reading %s: %d%% of %d MB", m.name, percent, total>>20)
	if m.terminal && percent != m.percent {
		fmt.Fprint(m.out, "\r\x1b[K"+text)
		m.drawn = true
	} else if !m.terminal && percent/quarter > m.percent/quarter {
		fmt.Fprintln(m.out, "baton: "+text)
	}
	m.percent = percent
}

func (m *meter) clear() {
	if m.drawn {
		fmt.Fprint(m.out, "\r\x1b[K")
		m.drawn = false
	}
}
