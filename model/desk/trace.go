package desk

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"baton/model"
	"baton/model/trace"
)

// Logs reads the logs that agents leave on disk.
type Logs interface {
	// Runs gives the runs of a log, or of every log under a folder, and goes on after one that fails.
	Runs(ctx context.Context, path string, progress func(done, total int64)) iter.Seq2[*trace.Run, error]
	// Recent lists the newest logs of agents that worked in this repository, newest first.
	Recent(ctx context.Context, limit int) ([]string, error)
}

// A run's steps are stored in parts named by their content. Each part is written
// in a transaction of its own, so that a long import keeps nobody waiting, and
// belongs to the run only once the run's own row lists it.
type traceTx interface {
	// Traces lists newest first.
	Traces() ([]trace.Summary, error)
	// Trace fails with model.CodeNotFound for an unknown or purged id.
	Trace(trace.ID) (StoredTrace, error)
	// TraceID gives the id that a run has, or would get if it were stored now.
	TraceID(identity string) (id trace.ID, stored bool, err error)
	// TraceSince gives when a run, even a purged one, was first stored.
	TraceSince(trace.ID) (time.Time, error)
	PutTrace(StoredTrace) error
	// PurgeTrace removes all of a run's text. Its id is never given to another run.
	PurgeTrace(trace.ID) error

	TracePartNames(identity string) ([]string, error)
	TracePart(identity, name string) ([]trace.Step, error)
	PutTracePart(identity, name string, steps json.RawMessage) error
	DeleteTracePart(identity, name string) error
}

// StoredTrace is a run as it is stored, apart from its steps.
type StoredTrace struct {
	Identity string        `json:"-"`
	Summary  trace.Summary `json:"-"`
	Run      trace.Run     `json:"run"`
	Parts    []string      `json:"parts"`
}

// TraceImport is what importing one run did.
type TraceImport struct {
	trace.Summary
	Status   TraceStatus     `json:"status"`
	NewSteps int             `json:"new_steps"`
	Faults   []trace.Warning `json:"warnings,omitempty"`
}

// TraceStatus compares an imported run with what the store held.
type TraceStatus string

// The statuses of an import.
const (
	TraceAdded     TraceStatus = "added"
	TraceUpdated   TraceStatus = "updated"
	TraceUnchanged TraceStatus = "unchanged"
	// TraceKept is for a log that has lost steps since it was stored, as when a child's file is deleted.
	TraceKept TraceStatus = "kept"
)

// Traces lists the stored runs, newest first.
func (s Review) Traces(ctx context.Context) ([]trace.Summary, error) {
	return read(ctx, s.core, Tx.Traces)
}

// Trace gives a stored run with all its steps.
func (s Review) Trace(ctx context.Context, id trace.ID) (*trace.Run, error) {
	return read(ctx, s.core, func(tx Tx) (*trace.Run, error) {
		stored, err := tx.Trace(id)
		if err != nil {
			return nil, err
		}
		stored.Run.Steps = make([]trace.Step, 0, stored.Summary.Steps)
		for _, name := range stored.Parts {
			steps, err := tx.TracePart(stored.Identity, name)
			if err != nil {
				return nil, err
			}
			stored.Run.Steps = append(stored.Run.Steps, steps...)
		}
		return &stored.Run, nil
	})
}

// RecentLogLimit is how many recent logs are imported unless the user asks for more.
const RecentLogLimit = 20

// RecentLogs lists the newest Claude Code and Codex logs of this repository, newest first.
func (s Review) RecentLogs(ctx context.Context, limit int) ([]string, error) {
	return s.logs.Recent(ctx, limit)
}

// ImportTraces stores the runs of a log, or of every log under a folder. Progress may be nil.
// What could be imported is given beside the error for what could not.
func (s Review) ImportTraces(ctx context.Context, path string, progress func(done, total int64)) ([]TraceImport, error) {
	return s.StoreTraces(ctx, s.logs.Runs(ctx, path, progress))
}

// ImportFound is ImportTraces for one of the RecentLogs. Nobody named that log,
// so a run that was purged stays purged, and is only listed.
func (s Review) ImportFound(ctx context.Context, path string, progress func(done, total int64)) (imports []TraceImport, purged []trace.ID, err error) {
	imports, err = s.StoreTraces(ctx, func(yield func(*trace.Run, error) bool) {
		for run, err := range s.logs.Runs(ctx, path, progress) {
			var id trace.ID
			if err == nil {
				id, err = read(ctx, s.core, func(tx Tx) (trace.ID, error) { return purgedAs(tx, identityOf(run)) })
			}
			if id != 0 {
				purged = append(purged, id)
			} else if !yield(run, err) {
				return
			}
		}
	})
	return imports, purged, err
}

func identityOf(run *trace.Run) string { return model.Fingerprint(string(run.Format), run.Key) }

// purgedAs gives the id under which a run was purged, or zero.
func purgedAs(tx Tx, identity string) (trace.ID, error) {
	id, stored, err := tx.TraceID(identity)
	if err != nil || stored {
		return 0, err
	}
	if _, err = tx.TraceSince(id); err == nil {
		return id, nil
	} else if model.CodeOf(err) == model.CodeNotFound {
		return 0, nil
	}
	return 0, err
}

// StoreTraces is ImportTraces for runs from any source.
func (s Review) StoreTraces(ctx context.Context, runs iter.Seq2[*trace.Run, error]) ([]TraceImport, error) {
	if err := s.checkActor(); err != nil {
		return nil, err
	}
	var imports []TraceImport
	var unread error
	for run, err := range runs {
		if err != nil {
			unread = errors.Join(unread, err)
			continue
		}
		imported, err := s.StoreTrace(ctx, run)
		if err != nil {
			return imports, err
		}
		imports = append(imports, imported)
	}
	return imports, unread
}
