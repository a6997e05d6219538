package tracefile

import (
	"context"
	"io"
	"iter"
	"os"
	"path/filepath"

	"baton/model/trace"
)

// Piped is Runs for a log that has no folder, such as standard input.
func Piped(ctx context.Context, in io.Reader, progress Progress) iter.Seq2[*trace.Run, error] {
	return func(yield func(*trace.Run, error) bool) {
		runs, err := newSession(ctx, progress).readPiped(in)
		if err != nil {
			yield(nil, err)
		}
		for _, run := range runs {
			if !yield(run, nil) {
				return
			}
		}
	}
}

// readPiped copies the input to a folder of its own, since a log is read twice.
func (s *session) readPiped(in io.Reader) ([]*trace.Run, error) {
	dir, err := os.MkdirTemp("", "baton-trace-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	spool, err := os.Create(filepath.Join(dir, "input"))
	if err != nil {
		return nil, err
	}
	defer spool.Close()
	copied := make(chan error, 1)
	go func() { // a read of a pipe cannot be interrupted
		_, err := io.Copy(spool, in)
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-s.ctx.Done():
		err = s.ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	file, err := s.recognise(logFile{path: spool.Name(), source: "standard input"})
	if err != nil {
		return nil, err
	}
	return s.read(file)
}
