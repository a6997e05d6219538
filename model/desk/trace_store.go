package desk

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"baton/model"
	"baton/model/trace"
)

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
