package gate

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/scope"
)

// Place is where a changed file lies with respect to the scope.
type Place string

// The places, from best to worst.
const (
	InScope Place = "in_scope"
	// Shared is in the scope of another handoff at work in the same worktree, whose change it is taken to be.
	Shared   Place = "other_handoff"
	Outside  Place = "outside_scope"
	Excluded Place = "out_of_scope"
)

// Breaks reports whether a change in this place breaks the contract.
func (p Place) Breaks() bool { return p == Outside || p == Excluded }

// Bounds is a packet's scope and exclusions, ready for matching.
type Bounds struct {
	in, out scope.Set
	// rest holds the exclusions that yield to the scope, such as "Everything else in billing/".
	rest scope.Set
}

// BoundsOf reads a packet's scope for the worktree at root, since agents often write absolute paths.
func BoundsOf(p model.Packet, root string) Bounds {
	var in, out, rest []string
	for i, entry := range slices.Concat(p.Scope, p.OutOfScope) {
		if len(root) > 1 {
			entry = strings.ReplaceAll(entry, root+"/", "./")
		}
		switch {
		case i < len(p.Scope) && !scope.Forbids(entry):
			in = append(in, entry)
		case scope.HasExceptions(entry):
			rest = append(rest, entry)
		default:
			out = append(out, entry)
		}
	}
	return Bounds{in: scope.Allowed(in), out: scope.New(out), rest: scope.New(rest)}
}

// Limited reports whether only the files that the scope names may change.
func (b Bounds) Limited() bool { return b.in.HasPaths() }

// Paths lists the paths and globs that the packet names, in scope or out of it.
func (b Bounds) Paths() []string { return slices.Concat(b.in.Paths(), b.out.Paths(), b.rest.Paths()) }

// bounded reports whether the packet names any file, in scope or out of it.
func (b Bounds) bounded() bool { return b.Limited() || b.out.HasPaths() || b.rest.HasPaths() }

// Place says where a file lies, and by which entry. An exclusion outranks the scope,
// and a scope that names no path allows whatever is not excluded.
func (b Bounds) Place(path string) (Place, string) {
	if entry, excluded := b.out.Covering(path); excluded {
		return Excluded, entry
	}
	if entry, covered := b.in.Covering(path); covered {
		return InScope, entry
	}
	if entry, excluded := b.rest.Covering(path); excluded {
		return Excluded, entry
	}
	if b.Limited() {
		return Outside, ""
	}
	return InScope, ""
}
