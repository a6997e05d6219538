package ui

import (
	"context"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/desk"
	"baton/ui/pane"
)

const (
	pollEvery = 250 * time.Millisecond
	// pollPatience is how long a store may take to answer before it counts as lost.
	pollPatience = 4 * time.Second
)

// Pulse says that what is on the screen may be out of date: somebody wrote,
// a minute has passed, or the store was lost or found again.
type Pulse struct{ Lost error }

// Poller notices when the screen must load again. While nothing changes it
// costs one small query a poll, and the screen does nothing at all.
type Poller struct {
	desk    *desk.Desk
	version int64
	minute  time.Time
	lost    bool
}

// NewPoller starts from the store as it is now, so make it before the screen's first load.
func NewPoller(ctx context.Context, d *desk.Desk) *Poller {
	p := &Poller{desk: d}
	p.Poll(ctx)
	p.lost = false // if it is, the next poll says so
	return p
}

// Poll asks the store once, and reports whether there is a pulse to send.
func (p *Poller) Poll(ctx context.Context) (Pulse, bool) {
	ctx, cancel := context.WithTimeout(ctx, pollPatience)
	defer cancel()
	version, err := p.desk.Version(ctx)
	if err != nil {
		news := !p.lost
		p.lost = true
		return Pulse{Lost: err}, news
	}
	minute := p.desk.Now().Truncate(time.Minute)
	news := p.lost || version != p.version || !minute.Equal(p.minute)
	p.version, p.minute, p.lost = version, minute, false
	return Pulse{}, news
}

func (p *Poller) run(ctx context.Context, send func(tea.Msg)) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if pulse, news := p.Poll(ctx); news {
				send(pulse)
			}
		}
	}
}

func (r *Root) pulse(pulse Pulse) tea.Cmd {
	wasLost := r.lost != nil
	if r.lost = pulse.Lost; r.lost != nil {
		return pane.Fail(fmt.Errorf("the store cannot be reached; your edits stay on screen while Baton retries: %w", r.lost))
	}
	if wasLost {
		return tea.Batch(pane.Notify("The store is back"), r.refresh())
	}
	return r.refresh()
}
