package conduct

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/gate"
)

// Site is where a call is made. Its paths are absolute, with forward slashes and no symlinks.
type Site struct {
	// Dir is the agent's working folder, and Root the top of its worktree.
	Dir, Root, Home string
	// Scratch holds the folders of temporary files and of the agent's own notes.
	Scratch []string
	// Resolve follows the symlinks in an absolute path, which need not exist.
	Resolve func(string) string
}

// file is a path that a call names.
type file struct {
	absolute string
	// relative is its path in the worktree at root, or empty if it lies in none.
	root, relative string
}

func (f file) String() string {
	if f.relative == "" {
		return f.absolute
	}
	return f.relative
}

// locate places a path in the agent's worktree or in the one where it accepted the work.
func (j *judge) locate(name string) file {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		name = path.Join(j.Site.Home, rest)
	}
	if !path.IsAbs(name) {
		name = path.Join(j.Site.Dir, name)
	}
	f := file{absolute: j.Site.Resolve(path.Clean(name)), root: j.Site.Root}
	for _, root := range []string{j.Site.Root, j.acceptedIn()} {
		// One worktree may lie inside the other.
		if relative, inside := strings.CutPrefix(f.absolute, root+"/"); inside && (f.relative == "" || len(relative) < len(f.relative)) {
			f.root, f.relative = root, relative
		}
	}
	return f
}

func (j *judge) acceptedIn() string {
	if b := j.Handoff.Acceptance.Baseline; b != nil && b.Worktree != "" {
		return b.Worktree
	}
	return j.Site.Root
}

// checkScope reports whether the file may be written.
func (j *judge) checkScope(name string) bool {
	f := j.locate(name)
	if f.relative == "" && j.Site.isScratch(f.absolute) {
		return true
	}
	place, entry := gate.BoundsOf(j.Packet, j.acceptedIn()).Place(f.String())
	switch {
	case place == gate.Excluded:
		j.breach(model.FieldOutOfScope, f.String(), f.String()+" is out of scope ("+entry+")")
	// A pattern such as ** speaks only of the project.
	case place == gate.Outside, f.relative == "" && entry != "" && !path.IsAbs(strings.TrimLeft(entry, "`")):
		j.breach(model.FieldScope, f.String(), f.String()+" is outside the scope ("+strings.Join(j.Packet.Scope, ", ")+")")
	default:
		return true
	}
	return false
}

// isScratch leaves out the neighbours of a project that itself lies in a temporary folder.
func (s Site) isScratch(absolute string) bool {
	return slices.ContainsFunc(s.Scratch, func(folder string) bool {
		rest, inside := strings.CutPrefix(absolute, folder+"/")
		top, _, _ := strings.Cut(rest, "/")
		return inside && !strings.HasPrefix(s.Root, folder+"/"+top+"/")
	})
}
