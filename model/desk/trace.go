package desk

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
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

// StoreTrace masks a run's secrets, in place, and stores it. A run that is
// already stored keeps its id, and so its review.
func (s Review) StoreTrace(ctx context.Context, run *trace.Run) (TraceImport, error) {
	next := StoredTrace{Identity: identityOf(run)}
	run.Mask()
	next.Run, next.Summary = *run, run.Summarise()
	next.Run.Steps = nil
	before, err := read(ctx, s.core, func(tx Tx) (StoredTrace, error) { return storedAs(tx, next.Identity) })
	if err != nil {
		return TraceImport{}, err
	}
	if before.Summary.Steps > len(run.Steps) {
		return TraceImport{Summary: before.Summary, Status: TraceKept, Faults: run.Warnings}, nil
	}
	result := TraceImport{Summary: before.Summary, Status: TraceUnchanged, Faults: run.Warnings}
	next.Parts, err = s.storeParts(ctx, next.Identity, run.Steps, before.Parts)
	if err == nil && (before.Summary.ID == 0 || !sameTrace(before, next)) {
		result, err = s.publish(ctx, next)
		result.Faults = run.Warnings
	}
	if err != nil || result.Status == TraceUpdated {
		err = errors.Join(err, s.dropUnlistedParts(context.WithoutCancel(ctx), next.Identity))
	}
	if err == nil && result.Status == TraceUpdated {
		err = s.noteLapses(ctx, result.ID, run)
	}
	return result, err
}

// storedAs gives the run with that identity, or the zero value.
func storedAs(tx Tx, identity string) (StoredTrace, error) {
	id, stored, err := tx.TraceID(identity)
	if err != nil || !stored {
		return StoredTrace{}, err
	}
	return tx.Trace(id)
}

func sameTrace(a, b StoredTrace) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return string(first) == string(second)
}

// storeParts writes the parts that are not yet stored, and names them all.
func (s Review) storeParts(ctx context.Context, identity string, steps []trace.Step, stored []string) ([]string, error) {
	const stepsPerPart = 256
	var names []string
	for part := range slices.Chunk(steps, stepsPerPart) {
		body, err := json.Marshal(part)
		if err != nil {
			return nil, err
		}
		name := model.Fingerprint(string(body))
		if at := len(names); at >= len(stored) || stored[at] != name {
			if err := s.write(ctx, func(u *unit) error { return u.PutTracePart(identity, name, body) }); err != nil {
				return nil, err
			}
		}
		names = append(names, name)
	}
	return names, nil
}

// publish makes a run whose parts are all stored visible.
func (s Review) publish(ctx context.Context, next StoredTrace) (result TraceImport, err error) {
	err = s.write(ctx, func(u *unit) error {
		before, err := storedAs(u, next.Identity)
		if err != nil {
			return err
		}
		present, err := u.TracePartNames(next.Identity)
		if err != nil {
			return err
		}
		if before.Summary.Steps > next.Summary.Steps || len(without(next.Parts, present)) > 0 {
			return model.Errorf(model.CodeConflict, "%s was being imported twice at once; import it again", next.Run.Source)
		}
		if next.Summary.ID, _, err = u.TraceID(next.Identity); err != nil {
			return err
		}
		next.Summary.Imported = u.At
		result = TraceImport{Summary: next.Summary, Status: TraceUpdated, NewSteps: next.Summary.Steps - before.Summary.Steps}
		if before.Summary.ID == 0 {
			result.Status = TraceAdded
		} else if sameTrace(before, next) {
			result.Status = TraceUnchanged
		}
		return u.PutTrace(next)
	})
	return result, err
}

// purgeTrace removes a run with its review. Its log is not Baton's to delete.
func (c *core) purgeTrace(ctx context.Context, id trace.ID) (Purge, error) {
	since, err := read(ctx, c, func(tx Tx) (time.Time, error) { return tx.TraceSince(id) })
	if err != nil {
		return Purge{}, err
	}
	return c.purge(ctx, id.String(), func(u *unit, purge *Purge) error {
		purge.From = since
		stored, err := u.Trace(id)
		if purge.Repeated = model.CodeOf(err) == model.CodeNotFound; purge.Repeated {
			return nil
		} else if err != nil {
			return err
		}
		purge.alsoIn("the log that it was read from, " + stored.Run.Source)
		if err := u.PurgeTrace(id); err != nil {
			return err
		}
		_, err = u.record(0, "", model.Purged{Target: purge.Target})
		return err
	})
}

// dropUnlistedParts removes what an older version of a run, or an abandoned import, left behind.
func (s Review) dropUnlistedParts(ctx context.Context, identity string) error {
	const partsPerTransaction = 32
	for {
		unlisted, err := read(ctx, s.core, func(tx Tx) ([]string, error) { return unlistedParts(tx, identity) })
		if err != nil || len(unlisted) == 0 {
			return err
		}
		err = s.write(ctx, func(u *unit) error {
			unlisted, err := unlistedParts(u, identity)
			for _, name := range unlisted[:min(len(unlisted), partsPerTransaction)] {
				err = errors.Join(err, u.DeleteTracePart(identity, name))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

func unlistedParts(tx Tx, identity string) ([]string, error) {
	stored, err := storedAs(tx, identity)
	if err != nil {
		return nil, err
	}
	present, err := tx.TracePartNames(identity)
	return without(present, stored.Parts), err
}

// without gives the names that are not among the others.
func without(names, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}
