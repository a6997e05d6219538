package gate

import (
	"fmt"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// File is a changed file and where it lies.
type File struct {
	model.FileChange
	Place Place `json:"place"`
	// Entry is the packet's entry that covers or excludes it.
	Entry string `json:"entry,omitempty"`
	// Handoff is another handoff whose scope covers it.
	Handoff model.ID `json:"handoff,omitzero"`
}

// Verdict says in words where the file lies.
func (f File) Verdict() string {
	verdict := "outside scope"
	switch f.Place {
	case InScope:
		return "in scope"
	case Shared:
		return "in the scope of " + f.Handoff.String() + ", which shares this worktree"
	case Excluded:
		verdict = "out of scope (" + f.Entry + ")"
	}
	if f.Handoff != 0 {
		verdict += ", and in the scope of " + f.Handoff.String()
	}
	return verdict
}

// Neighbour is another handoff that may have changed files.
type Neighbour struct {
	ID model.ID
	Bounds
	SharesWorktree bool
}

func (e Evidence) place(bounds Bounds, path string) File {
	var file File
	if file.Place, file.Entry = bounds.Place(path); file.Place == InScope {
		return file
	}
	for _, n := range e.Neighbours {
		if place, entry := n.Place(path); place == InScope && entry != "" {
			if n.SharesWorktree {
				return File{Place: Shared, Handoff: n.ID}
			}
			file.Handoff = n.ID
		}
	}
	return file
}

// placeChanges fills in the report's files. Both ends of a rename count.
func (e Evidence) placeChanges(bounds Bounds, r *Report) {
	r.Upstream = e.Changes.Upstream
	for _, change := range e.Changes.Files {
		file := e.place(bounds, change.Path)
		if file.Place.Breaks() {
			r.OutsideScope = append(r.OutsideScope, change.Path)
		}
		if change.From != "" {
			if origin := e.place(bounds, change.From); origin.Place.Breaks() {
				file, r.OutsideScope = origin, append(r.OutsideScope, change.From)
			}
		}
		file.FileChange = change
		r.Files = append(r.Files, file)
	}
}

func (e Evidence) scopeGate(r *Report) Gate {
	h := e.Handoff
	g := Gate{ID: string(Scope), Kind: Scope, Status: NotApplicable, key: string(Scope)}
	switch {
	case h.Acceptance == nil:
		g.Status, g.Detail = model.NotRun, "nobody has accepted the work"
		return g
	case h.Acceptance.Baseline == nil:
		g.Detail = "not applicable: the receiver has no checkout"
		return g
	case h.Acceptance.Baseline.OutsideGit:
		g.Detail = "not applicable: the work is outside git"
		return g
	}
	bounds := BoundsOf(e.Packet, h.Acceptance.Baseline.Worktree)
	if e.Changes != nil {
		e.placeChanges(bounds, r)
	}
	found := e.Log.Scope
	switch {
	case !bounds.bounded():
		g.Detail = "not applicable: the packet's scope names no files"
		return g
	case e.Changes != nil:
		found = &model.ScopeChecked{Key: model.TextKey(r.OutsideScope...), Changed: len(r.Files), Outside: len(r.OutsideScope), Files: r.OutsideScope}
		r.scope = found
	case h.State.Open():
		g.Status, g.Detail = model.NotRun, e.Unreachable
		return g
	case found == nil:
		g.Status, g.Detail = model.NotRun, "it was never checked"
		return g
	default:
		r.OutsideScope = append(r.OutsideScope, found.Files...)
	}
	g.key = found.Key
	g.Status, g.Detail = model.Passed, plain.Count(found.Changed, "file")+" changed, none outside scope"
	if found.Outside > 0 {
		g.Status, g.Detail = model.Failed, fmt.Sprintf("%s outside scope: %s", plain.Count(found.Outside, "file"), model.Sample(found.Files))
	}
	g.Detail += neighbourNote(r.Files)
	return g
}

func neighbourNote(files []File) string {
	var notes []string
	covered := map[model.ID]int{}
	for _, file := range files {
		if file.Handoff != 0 {
			covered[file.Handoff]++
		}
	}
	for _, file := range files {
		if n := covered[file.Handoff]; n > 0 {
			notes = append(notes, fmt.Sprintf("; %s in the scope of %s", plain.Count(n, "file"), file.Handoff))
			delete(covered, file.Handoff)
		}
	}
	return strings.Join(notes, "")
}
