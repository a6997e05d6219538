package pane

import (
	"context"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
)

// Slot tags the loads of one thing, so that only the latest one counts.
type Slot struct {
	latest atomic.Int64
	ended  int64
	// Err is why the latest load failed, if it did.
	Err error
}

// Loading reports whether the latest load is still under way.
func (s *Slot) Loading() bool { return s.latest.Load() != s.ended }

// Drop discards the load under way.
func (s *Slot) Drop() { s.ended, s.Err = s.latest.Add(1), nil }

// Load fetches in the background and hands the value to then, unless a later
// load has taken the slot. An error goes to the footer and to the slot.
func Load[T any](slot *Slot, fetch func(context.Context) (T, error), then func(T) tea.Cmd) tea.Cmd {
	tag := slot.latest.Add(1)
	return func() tea.Msg {
		if slot.latest.Load() != tag {
			return nil
		}
		value, err := fetch(context.Background())
		return Call(func() tea.Cmd {
			if slot.latest.Load() != tag {
				return nil
			}
			if slot.ended, slot.Err = tag, err; err != nil {
				return Fail(err)
			}
			return then(value)
		})
	}
}

// Fetch is Load for a value that no later load supersedes, such as what a dialog needs before it opens.
func Fetch[T any](fetch func(context.Context) (T, error), then func(T) tea.Cmd) tea.Cmd {
	return Load(new(Slot), fetch, then)
}

// Compute is Load for what needs no store and cannot fail, but takes longer than a key should wait.
func Compute[T any](slot *Slot, work func() T, then func(T) tea.Cmd) tea.Cmd {
	return Load(slot, func(context.Context) (T, error) { return work(), nil }, then)
}

// Run changes the store in the background, hands the result to then, and has
// the panes load again. An error is treated as by Fail.
func Run[T any](change func(context.Context) (T, error), then func(T) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		value, err := change(context.Background())
		if err != nil {
			return Failure{err}
		}
		return Written{func() tea.Cmd { return then(value) }}
	}
}

// Write is Run for a change whose only result is a notice.
func Write(change func(context.Context) (notice string, err error)) tea.Cmd {
	return Run(change, Notify)
}
