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
	"syscall"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/model/secret"
)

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
		if _, err := readYAML(path, &settings); err != nil && !errors.Is(err, fs.ErrNotExist) && !inEnvironment {
			return settings, fmt.Errorf("cannot use %s: %s", path, inPlainWords(err))
		}
	}
	if inEnvironment {
		settings.Command = command
	}
	settings.Timeout = cmp.Or(os.Getenv("BATON_NOTIFY_TIMEOUT"), settings.Timeout, "10s")
	return settings, nil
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
