package checklist

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/ui/pane"
)

// errand works in the background, and gives what to do with its result on the screen's goroutine.
type errand func(context.Context) pane.Call

// queue runs one errand at a time, and of those that wait only the latest.
// Errands start from a timer, so no key ever waits for one.
type queue struct {
	waiting errand
	// asked numbers the waiting errand, and due says that its delay has passed.
	asked int
	due   bool
	// cancel is set while an errand runs.
	cancel context.CancelFunc
}

func (q *queue) ask(delay time.Duration, e errand) tea.Cmd {
	q.asked++
	q.waiting, q.due = e, false
	asked := q.asked
	return pane.After(delay, func() tea.Cmd {
		q.due = q.due || asked == q.asked
		return q.next()
	})
}

// drop forgets the waiting errand, and stops the running one and discards its result.
func (q *queue) drop() {
	if q.waiting = nil; q.cancel != nil {
		q.cancel()
	}
}

func (q *queue) next() tea.Cmd {
	if q.waiting == nil || !q.due || q.cancel != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	e := q.waiting
	q.waiting, q.cancel = nil, cancel
	return func() tea.Msg {
		then := e(ctx)
		return pane.Call(func() tea.Cmd {
			dropped := ctx.Err() != nil
			cancel()
			if q.cancel = nil; dropped {
				return q.next()
			}
			return tea.Batch(then(), q.next())
		})
	}
}
