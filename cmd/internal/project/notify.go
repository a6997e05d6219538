package project

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/secret"
)

// notice is what the notify command reads on its standard input.
type notice struct {
	Event   model.EventType `json:"event"`
	ID      model.ID        `json:"id"`
	Title   string          `json:"title"`
	Why     string          `json:"why"`
	By      string          `json:"by"`
	To      string          `json:"to"`
	OnDuty  string          `json:"on_duty,omitempty"`
	Task    string          `json:"task"`
	Context string          `json:"context"`
	At      time.Time       `json:"at"`
	Project string          `json:"project"`
}

// notifier runs the user's command for each escalation, beside whatever the door does next.
type notifier struct {
	warn     func(...string)
	running  sync.WaitGroup
	mutex    sync.Mutex
	failures []string
}

// committed starts a notification for each escalation among a transaction's events.
func (n *notifier) committed(d *desk.Desk, events []model.Event) {
	for _, e := range events {
		escalated, ok := e.Change.(model.Escalated)
		if !ok {
			continue
		}
		n.running.Go(func() {
			if err := notify(d, e, escalated); err != nil {
				n.mutex.Lock()
				defer n.mutex.Unlock()
				n.failures = append(n.failures, fmt.Sprintf("%s is escalated, but the notify command %v", e.Handoff, err))
			}
		})
	}
}

// finish holds failures back until now, when no screen is left for them to spoil.
func (n *notifier) finish() {
	n.running.Wait()
	if n.warn != nil {
		n.warn(n.failures...)
	}
	n.failures = nil
}

func notify(d *desk.Desk, e model.Event, escalated model.Escalated) error {
	settings, err := readNotifySettings()
	if err != nil {
		return fmt.Errorf("did not run: %w", err)
	}
	if strings.TrimSpace(settings.Command) == "" {
		return nil
	}
	ctx := context.Background()
	// The question matters most, so it is sent even if the store can no longer add to it.
	record, _ := d.Show(ctx, e.Handoff)
	duty, _ := d.Duty(ctx)
	if record.Escalation != nil {
		escalated.To = record.Escalation.To
	}
	input, err := shape.Encode(notice{
		Event: model.EventEscalated, ID: e.Handoff, Title: secret.Mask(record.Title), Why: secret.Mask(escalated.Why), By: e.By.Name,
		To: cmp.Or(escalated.To, model.Supervisors), OnDuty: duty.Name, Task: e.Task, Context: e.Context, At: e.At, Project: d.Root(),
	})
	if err != nil {
		return fmt.Errorf("did not run: %w", err)
	}
	return settings.run(ctx, input)
}
