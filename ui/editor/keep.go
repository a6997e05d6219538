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

// Watch implements pane.Watcher: it brings back the work that was in progress when the screen last closed.
func (p *Pane) Watch(bool) tea.Cmd {
	if p.keeper.restored || p.keeper.restoring.Loading() {
		return nil
	}
	d := p.Desk
	return pane.Load(&p.keeper.restoring, func(ctx context.Context) ([]*sheet, error) { return restore(ctx, d) }, p.restored)
}

func (p *Pane) restored(sheets []*sheet) tea.Cmd {
	p.keeper.restored = true
	var cmds []tea.Cmd
	var names []string
	for _, s := range sheets {
		open := p.sheets[s.id()]
		switch {
		case open != nil && open.touched:
			continue
		case !s.hasWork():
			cmds = append(cmds, p.forget(s.id()))
			continue
		case open != nil && open == p.sheet:
			cmds = append(cmds, p.turnTo(s), p.loadVanished(s))
		}
		p.sheets[s.id()] = s
		names = append(names, s.name())
	}
	if len(names) > 0 {
		cmds = append(cmds, pane.Notify("Your unsaved edits to "+strings.Join(names, ", ")+" are back"))
	}
	return tea.Batch(cmds...)
}

func restore(ctx context.Context, d *desk.Desk) ([]*sheet, error) {
	works, err := d.Unsaved(ctx)
	if err != nil {
		return nil, err
	}
	sheets := make([]*sheet, len(works))
	for i, work := range works {
		if sheets[i], err = reopen(ctx, d, work); err != nil {
			return nil, err
		}
		sheets[i].resume(work)
	}
	return sheets, nil
}

// reopen gives the sheet as it was before the work began.
func reopen(ctx context.Context, d *desk.Desk, work model.Unsaved) (*sheet, error) {
	if work.Handoff == newPacket {
		return newSheet(desk.Record{Packet: model.Packet{Kind: work.Packet.Kind}}), nil
	}
	record, err := d.Show(ctx, work.Handoff)
	s := newSheet(record)
	if err != nil || work.Base == record.Revision || work.Packet.Digest() == record.Packet.Digest() {
		return s, err
	}
	base, err := d.PacketAt(ctx, model.Revision{Handoff: work.Handoff, Number: work.Base})
	s.base, s.copy = work.Base, draft.Open(base)
	return s, err
}

func (s *sheet) resume(work model.Unsaved) {
	var text loose
	if work.Text != "" && json.Unmarshal([]byte(work.Text), &text) != nil {
		text.Unread = &unread{Text: work.Text, Why: "this text was kept in a form that this Baton does not know"}
	}
	s.kept, s.editing, s.unread = true, true, text.Unread
	if work.Packet.Digest() != s.packet().Digest() {
		s.copy.Replace(work.Packet, draft.Slots(model.FieldTitle)[0].At(0))
	}
	if text.Entry != nil {
		s.open(*text.Entry)
	} else {
		s.goTo(firstChange(s.copy))
	}
}

func firstChange(c *draft.Copy) draft.Place {
	if changes := draft.Compare(c.Base(), c.Packet(), c.Base()).Differences; len(changes) > 0 {
		return changes[0].At(len(changes[0].Mine))
	}
	return draft.Place{}
}
