package editor

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/draft"
	"baton/ui/pane"
)

const (
	// keepDelay is the most typing that a kill can lose.
	keepDelay = 250 * time.Millisecond
	// retryDelay is how long a store that refused work in progress is left alone.
	retryDelay = 5 * time.Second
)

// keeper carries work in progress to the store. What the store refuses waits for the next attempt.
type keeper struct {
	// waiting maps an id to its latest *model.Unsaved, which is nil if there is no work any more.
	waiting sync.Map
	// writing keeps an older state from overtaking a newer one.
	writing sync.Mutex

	armed     bool
	err       error
	restored  bool
	restoring pane.Slot
}

// loose is the text that is not yet part of a packet, as model.Unsaved's Text holds it.
type loose struct {
	Entry  *draft.Entry `json:"entry,omitempty"`
	Unread *unread      `json:"unread,omitempty"`
}

// keep has a sheet's work stored shortly.
func (p *Pane) keep(s *sheet) tea.Cmd {
	if !s.hasWork() {
		if !s.kept {
			return nil
		}
		s.kept = false
		return p.forget(s.id())
	}
	text, err := json.Marshal(loose{s.typed().Entry, s.unread})
	if err != nil {
		return pane.Fail(err)
	}
	s.touched, s.kept = true, true
	p.keeper.waiting.Store(s.id(), &model.Unsaved{Handoff: s.id(), Base: s.base, Packet: s.packet(), Text: string(text)})
	return p.keepAfter(keepDelay)
}

func (p *Pane) forget(id model.ID) tea.Cmd {
	p.keeper.waiting.Store(id, (*model.Unsaved)(nil))
	return p.Keep()
}

func (p *Pane) keepAfter(delay time.Duration) tea.Cmd {
	if p.keeper.armed {
		return nil
	}
	p.keeper.armed = true
	return pane.After(delay, func() tea.Cmd {
		p.keeper.armed = false
		return p.Keep()
	})
}

// Keep implements pane.Drafter.
func (p *Pane) Keep() tea.Cmd {
	k, d := &p.keeper, p.Desk
	return func() tea.Msg {
		err := k.flush(context.Background(), d)
		return pane.Call(func() tea.Cmd {
			if k.err = err; err != nil {
				return p.keepAfter(retryDelay)
			}
			return nil
		})
	}
}

func (k *keeper) flush(ctx context.Context, d *desk.Desk) error {
	k.writing.Lock()
	defer k.writing.Unlock()
	for id, latest := range k.waiting.Range {
		var err error
		if work := latest.(*model.Unsaved); work != nil {
			err = d.KeepUnsaved(ctx, *work)
		} else {
			err = d.DropUnsaved(ctx, id.(model.ID))
		}
		if err != nil {
			return err
		}
		k.waiting.CompareAndDelete(id, latest)
	}
	return nil
}

// Unsaved implements pane.Drafter.
func (p *Pane) Unsaved() string {
	var names []string
	for _, id := range slices.Sorted(maps.Keys(p.sheets)) {
		if s := p.sheets[id]; s.touched && s.hasWork() {
			names = append(names, s.name())
		}
	}
	switch edits := "Your edits to " + strings.Join(names, ", ") + " are not saved"; {
	case len(names) == 0:
		return ""
	case p.keeper.err != nil:
		return edits + ", and the store cannot keep them, so they will be lost: " + p.keeper.err.Error()
	default:
		return edits + ". They will be here when you come back."
	}
}
