// Package tracefile reads agent logs, recognised by their content, into the
// one shape of package trace.
package tracefile

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"

	"github.com/tidwall/gjson"

	"baton/model"
	"baton/model/trace"
)

// format is one kind of log.
type format struct {
	name trace.Format
	// matches reports whether a record could only belong to this format.
	matches func(record gjson.Result) bool
	read    func(*log) []*builder
	// linked, if set, reports whether the log that this record identified may
	// be part of another's run.
	linked func(record gjson.Result) bool
}

// formats lists every format, the least distinctive last.
func formats() []format {
	return []format{
		{"claude-code", isClaude, readClaude, isClaudeChild},
		{"codex", isCodex, readCodex, isCodexChild},
		{"openai-agents", isOpenAIAgents, readOpenAIAgents, nil},
		{"otel", isOTel, readOTel, nil},
		{"atif", isATIF, readATIF, isATIFLeaf},
		{"a2a", isA2A, readA2A, nil},
		{"who-and-when", isWhoAndWhen, readWhoAndWhen, nil},
		{"autogen", isAutoGen, readAutoGen, nil},
		{"langgraph", isLangGraph, readLangGraph, nil},
	}
}

// Formats names the formats that can be read.
func Formats() []trace.Format {
	var names []trace.Format
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// Progress is told how many bytes have been read. The total grows as linked files are found.
type Progress = func(done, total int64)

// Runs gives the runs of a log, or of every log under a folder, holding one log in memory
// at a time. The logs after one that fails are still read. Progress may be nil.
func Runs(ctx context.Context, path string, progress Progress) iter.Seq2[*trace.Run, error] {
	return func(yield func(*trace.Run, error) bool) {
		if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			pipe, err := os.Open(path)
			if err != nil {
				yield(nil, unreadable(path, err))
				return
			}
			defer pipe.Close()
			Piped(ctx, pipe, progress)(yield)
			return
		}
		s := newSession(ctx, progress)
		files, err := s.find(path)
		if err != nil {
			yield(nil, err)
			return
		}
		for _, file := range files {
			runs, err := s.read(file)
			if err != nil && (!yield(nil, err) || ctx.Err() != nil) {
				return
			}
			for _, run := range runs {
				if !yield(run, nil) {
					return
				}
			}
		}
	}
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return model.Errorf(model.CodeNotFound, "%s: no such file or folder", path)
	}
	return model.Errorf(model.CodeInvalid, "cannot read %s: %w", path, model.WithoutPath(err))
}
