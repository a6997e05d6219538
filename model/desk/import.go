package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/vanish"
)

type importTx interface {
	// Readings lists oldest first.
	Readings(source string) ([]Reading, error)
	AddReading(Reading) error
	// Sources lists every source that has a reading.
	Sources() ([]string, error)
}

type importTree interface {
	Locate(name string) string
	Siblings(ctx context.Context) ([]Tree, error)
	History(ctx context.Context, name string) ([]model.FileVersion, error)
}

// Reading records that a file held a handoff, in fingerprints only.
type Reading struct {
	Source, Worktree string
	// Content stands for the file's bytes, and Digest for the packet read from them.
	Content, Digest string
	// Gist stands for the packet without its title and notes, which for one of
	// several dated handoffs change as the file grows around it.
	Gist    string
	Handoff model.ID
}

// Imported is how a handoff stands after its file was read.
type Imported struct {
	Receipt
	// Superseded is the handoff that this one closed, if any.
	Superseded model.ID
	// Vanished is what the file's previous version said and this one does not.
	Vanished []vanish.Item
}

// Locate gives the path that Import takes for a file named from the working folder.
func (s Handover) Locate(name string) string { return s.tree.Locate(name) }

// Import stores what is new in a file. path is the file's place in the repository, or empty if it has none.
// An unchanged file does nothing. A changed one revises a handoff in repair, or else becomes its task's next.
func (s Handover) Import(ctx context.Context, path string, data []byte) ([]Imported, error) {
	versions, err := s.versionsIn(path, data)
	if err != nil {
		return nil, err
	}
	return s.importVersions(ctx, versions)
}

// fileVersion is one handoff found in a file.
type fileVersion struct {
	Reading
	packet  model.Packet
	notices []string
	// dated is set for one of a file's several dated handoffs.
	dated bool
}

func (s Handover) versionsIn(path string, data []byte) ([]fileVersion, error) {
	documents, err := packetfile.Read(data, s.ReadOptions())
	if err != nil {
		return nil, err
	}
	var versions []fileVersion
	content := model.Fingerprint(string(data))
	for _, document := range documents {
		p := document.Packet
		if p.SaysNothing() {
			continue
		}
		gist := p
		gist.Title, gist.Notes = "", nil
		if gist.SaysNothing() {
			gist = p
		}
		v := fileVersion{Reading: Reading{path, s.tree.Root(), content, p.Digest(), gist.Digest(), 0}, packet: p, dated: document.Dated}
		v.packet.Task = cmp.Or(p.Task, path)
		for _, problem := range document.Problems {
			v.notices = append(v.notices, fmt.Sprintf("line %d: %s; it is kept as a note", problem.Line, problem.Message))
		}
		versions = append(versions, v)
	}
	if versions == nil {
		return nil, model.Errorf(model.CodeInvalid, "it says nothing to hand over; write at least how things stand and what to do next")
	}
	return versions, nil
}

func (s Handover) importVersions(ctx context.Context, versions []fileVersion) ([]Imported, error) {
	newest := versions[len(versions)-1]
	repair, err := read(ctx, s.core, func(tx Tx) (model.ID, error) { return inRepair(tx, newest) })
	if err != nil {
		return nil, err
	}
	seen, err := s.lookIf(ctx, repair != 0, newest.packet)
	if err != nil {
		return nil, err
	}
	return commit(ctx, s.core, func(u *unit) ([]Imported, error) {
		past, err := u.Readings(newest.Source)
		if err != nil {
			return nil, err
		}
		fresh, notices := unread(versions, past)
		u.notice(notices...)
		switch still, err := inRepair(u, newest); {
		case err != nil:
			return nil, err
		case len(fresh) == 0:
			return unchanged(u, newest, past)
		case len(fresh) > 1 || still == 0:
			return s.importAll(u, fresh)
		case still != repair:
			return nil, model.Errorf(model.CodeConflict, "%s went into repair while the file was being read; import it again", still)
		}
		return s.mend(u, repair, fresh[0], seen)
	})
}

// unread picks the handoffs of a file that the store does not have yet.
func unread(versions []fileVersion, past []Reading) (fresh []fileVersion, notices []string) {
	older, newest := versions[:len(versions)-1], versions[len(versions)-1]
	if newest.packet.Task == "" {
		return versions, nil // with neither path nor task, nothing says that it is the same work
	}
	if slices.ContainsFunc(past, func(r Reading) bool { return r.Content == newest.Content }) && !reverts(newest, past) {
		return nil, nil
	}
	for _, v := range older {
		if !slices.ContainsFunc(past, func(r Reading) bool { return r.Gist == v.Gist }) {
			fresh = append(fresh, v)
		} else {
			fresh, notices = leaveBehind(fresh, v, notices)
		}
	}
	if slices.ContainsFunc(past, func(r Reading) bool { return r.Digest == newest.Digest }) && !reverts(newest, past) {
		return leaveBehind(fresh, newest, notices)
	}
	return append(fresh, newest), notices
}

// leaveBehind drops the unread handoffs that come before a known one of the same task: a chain only grows at its end.
func leaveBehind(fresh []fileVersion, known fileVersion, notices []string) ([]fileVersion, []string) {
	fresh = slices.DeleteFunc(fresh, func(v fileVersion) bool {
		if v.packet.Task == known.packet.Task {
			notices = append(notices, fmt.Sprintf("“%s” is new or changed but older than a handoff that is already stored, so it was not imported",
				v.packet.Heading()))
		}
		return v.packet.Task == known.packet.Task
	})
	return fresh, notices
}

// reverts reports whether this checkout's file last held something else, and has been changed back.
func reverts(v fileVersion, past []Reading) bool {
	for _, r := range slices.Backward(past) {
		if r.Worktree == v.Worktree && v.Source != "" {
			return r.Content != v.Content && r.Digest != v.Digest && past[len(past)-1].Digest != v.Digest
		}
	}
	return false
}

// unchanged answers with the handoff that the file already became.
func unchanged(u *unit, v fileVersion, past []Reading) ([]Imported, error) {
	known := past[len(past)-1]
	for _, r := range past {
		if r.Content == v.Content || r.Digest == v.Digest {
			known = r
		}
	}
	if v.Handoff = known.Handoff; known != v.Reading {
		if err := u.AddReading(v.Reading); err != nil {
			return nil, err
		}
	}
	receipt, err := u.receipt(known.Handoff)
	return []Imported{{Receipt: receipt}}, err
}

// inRepair finds the handoff, if any, that a new version of the file is the answer to.
func inRepair(tx Tx, v fileVersion) (model.ID, error) {
	if v.packet.Task == "" {
		return 0, nil
	}
	handoffs, err := tx.Handoffs(Filter{Task: v.packet.Task, States: []model.State{model.StateRepair}})
	for _, h := range handoffs {
		if v.Source != "" && h.Source == v.Source || v.packet.From == h.From && v.packet.To == h.To {
			return h.ID, nil
		}
	}
	return 0, err
}

func (s Handover) mend(u *unit, id model.ID, v fileVersion, seen sighting) ([]Imported, error) {
	chain, h, err := u.open(id)
	if err != nil {
		return nil, err
	}
	before, err := u.Packet(h.Latest())
	if err != nil {
		return nil, err
	}
	if err := s.revise(u, chain, h, revision{base: h.Revision, packet: h.Unpinned(v.packet), seen: seen}); err != nil || u.refusal != nil {
		return nil, cmp.Or(err, u.refusal)
	}
	u.notice(v.notices...)
	v.Handoff = id
	if err := u.AddReading(v.Reading); err != nil {
		return nil, err
	}
	receipt, err := u.receipt(id)
	return []Imported{{Receipt: receipt, Vanished: vanish.Between(before, receipt.Packet)}}, err
}

func (s Handover) importAll(u *unit, versions []fileVersion) ([]Imported, error) {
	imports := make([]Imported, len(versions))
	for i, v := range versions {
		if i > 0 && v.packet.Task == "" && v.dated {
			v.packet.Task = imports[i-1].Task
		}
		var err error
		if imports[i], err = s.importNext(u, v); err != nil {
			return nil, err
		}
		u.notices = nil
	}
	for i := range imports { // all but the last have been superseded since
		record, err := readRecord(u, imports[i].ID)
		if err != nil {
			return nil, err
		}
		imports[i].Record = record
	}
	return imports, nil
}

// importNext makes a version its task's next handoff.
func (s Handover) importNext(u *unit, v fileVersion) (Imported, error) {
	chain, h, err := s.draft(u, v.packet, v.Source)
	if err != nil {
		return Imported{}, err
	}
	var imported Imported
	var previous *model.Handoff
	for _, other := range chain.Handoffs {
		if other != h && other.Source == v.Source && (v.Source != "" || v.dated && other.ID == h.ID-1 && other.Created == h.Created) {
			previous = other
			if chain.Supersede(other, h); other.Ending != nil && other.Ending.Next == h.ID {
				imported.Superseded = other.ID
			}
		}
	}
	v.Handoff = h.ID
	u.notice(v.notices...)
	if err := cmp.Or(joinLedger(u, *h, v.packet), u.AddReading(v.Reading)); err != nil {
		return Imported{}, err
	}
	if imported.Receipt, err = u.receipt(h.ID); err != nil || previous == nil {
		return imported, err
	}
	before, err := u.Packet(previous.Latest())
	imported.Vanished = vanish.Between(before, v.packet)
	return imported, err
}

// Vanished lists the risks, decisions and open items of the task's previous handoff that this one no longer mentions.
func (s Reports) Vanished(ctx context.Context, id model.ID) ([]vanish.Item, error) {
	return read(ctx, s.core, func(tx Tx) ([]vanish.Item, error) {
		now, err := readRecord(tx, id)
		if err != nil || now.Previous == 0 || now.Purged {
			return nil, err
		}
		before, err := readRecord(tx, now.Previous)
		return vanish.Between(before.Packet, now.Packet), err
	})
}
