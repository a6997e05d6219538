package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"go.yaml.in/yaml/v4"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/model/plain"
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

// notifySettings come from the user alone. A repository's config is anybody's, and is never asked.
type notifySettings struct {
	Command string `yaml:"notify"`
	Timeout string `yaml:"notify_timeout"`
}

func readNotifySettings() (notifySettings, error) {
	var settings notifySettings
	folder := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(os.Getenv("HOME"), ".config")
	}
	command, inEnvironment := os.LookupEnv("BATON_NOTIFY")
	// A relative path would be read from the repository.
	if path := filepath.Join(folder, "baton", "config.yaml"); filepath.IsAbs(path) {
		if err := settings.read(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !inEnvironment {
			return settings, fmt.Errorf("cannot use %s: %s", path, inPlainWords(err))
		}
	}
	if inEnvironment {
		settings.Command = command
	}
	settings.Timeout = cmp.Or(os.Getenv("BATON_NOTIFY_TIMEOUT"), settings.Timeout, "10s")
	return settings, nil
}

func (s *notifySettings) read(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := packetfile.Text(data)
	if err != nil {
		return err
	}
	return yaml.Unmarshal([]byte(text), s)
}

// run keeps the command away from the door's streams and, by a session of its own, from the terminal.
func (s notifySettings) run(ctx context.Context, input []byte) error {
	limit, err := model.ParseSpan(s.Timeout)
	if err != nil {
		return fmt.Errorf("did not run, since its timeout %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var complaint head
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", s.Command)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 100 * time.Millisecond // something that it left in the background may hold the pipes open
	switch err := cmd.Run(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("was stopped after %s", limit)
	default:
		return errors.New(strings.TrimSuffix(fmt.Sprintf("failed (%v): %s", err, plain.Line(secret.Mask(string(complaint)))), ": "))
	}
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const kept = 300
	*h = append(*h, p[:min(len(p), kept-len(*h))]...)
	return len(p), nil
}
