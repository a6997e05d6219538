package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
)

// readFile reads a file that a person or an agent wrote; "-" is standard input.
// It stops just past the size that readers refuse.
func (a *app) readFile(ctx context.Context, name string) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() { // a read of standard input or of a pipe cannot be interrupted
		data, err := a.readAll(name)
		done <- result{data, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case r := <-done:
		if failure, ok := errors.AsType[*fs.PathError](r.err); ok {
			return nil, model.Errorf(model.CodeInvalid, "cannot read %s: %w; check the path, or use - for standard input", name, failure.Err)
		}
		return r.data, r.err
	}
}

func (a *app) readAll(name string) ([]byte, error) {
	source := a.In
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, packetfile.MaxBytes+1))
}

// readText is readFile for what is not a packet, such as a reply or a result.
func (a *app) readText(ctx context.Context, name string) (string, error) {
	data, err := a.readFile(ctx, name)
	if err != nil {
		return "", err
	}
	text, err := packetfile.Text(data)
	return text, inFile(name, err)
}

// placeOf gives a file's path in the repository, or "" for a pipe, whose name says nothing of the work.
func placeOf(d *desk.Desk, name string) string {
	if info, err := os.Stat(name); name == "-" || err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return d.Locate(name)
}

func (a *app) warnOfFile(name string, notices []string) {
	for _, notice := range notices {
		a.warn(inFile(name, errors.New(notice)).Error())
	}
}

// inFile says which file an error is about.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if name == "-" {
		name = "standard input"
	}
	return model.Errorf(model.CodeOf(err), "%s: %w", name, err)
}
