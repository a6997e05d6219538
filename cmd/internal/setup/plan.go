package setup

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"baton/model/secret"
)

// Options says what to set up, and where.
type Options struct {
	Agent Agent
	// Root is the top of the project, and Private the folder of Baton's own files for it.
	Root, Private string
	Remove        bool
}

// Action is what a plan does to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	Keep   Action = "keep"
)

// Change is what a plan does to one file.
type Change struct {
	Path   string `json:"path"`
	Role   Role   `json:"role"`
	Action Action `json:"action"`
	Note   string `json:"note,omitempty"`
	// Diff has its secrets masked, since the lines around an MCP entry often hold tokens.
	Diff string `json:"diff,omitempty"`

	file file
	text string
}

// Plan is all that setup would do. Making one writes nothing.
type Plan struct {
	Agent   Agent    `json:"agent"`
	Changes []Change `json:"files"`
	// Approvals is what the user must still do.
	Approvals []string `json:"approvals"`

	undo *undoNotes
}

// NewPlan reads every file of the agent, and fails if it could not change one of them.
func NewPlan(o Options) (Plan, error) {
	plan := Plan{Agent: o.Agent, Approvals: []string{}, undo: readUndoNotes(o.Private)}
	if !o.Remove {
		plan.Approvals = o.Agent.approvals()
	}
	for _, p := range o.Agent.parts(o.Root) {
		f, err := p.read(o.Root)
		if err != nil {
			return Plan{}, invalid("%w; no file was changed", err)
		}
		change := Change{Path: p.path, Role: p.role, Action: Keep, file: f, text: f.text}
		switch {
		case slices.ContainsFunc(plan.Changes, func(c Change) bool { return c.file.target == f.target }):
			continue
		case o.Remove:
			plan.takeOut(p, &change, o)
		default:
			plan.putIn(p, &change)
		}
		if change.Action != Keep && f.mode&0o200 == 0 {
			return Plan{}, invalid("%s is read-only, so no file was changed; make it writable first", p.path)
		}
		if f.target != f.place {
			change.Note = cmp.Or(change.Note, "a link to "+f.target)
		}
		change.Diff = secret.Mask(udiff.Unified(p.path, p.path, f.text, change.text))
		plan.Changes = append(plan.Changes, change)
	}
	return plan, nil
}

func (plan Plan) putIn(p part, c *Change) {
	if c.text = p.add(c.file.text); c.text == c.file.text {
		return
	}
	if c.Action = Update; !c.file.exists {
		c.Action = Create
	}
	if p.remove(c.file.text) == c.file.text {
		plan.undo.note(c.file, p.remove(c.text))
	}
}

func (plan Plan) takeOut(p part, c *Change, o Options) {
	if other := o.sharing(c.file); other != "" && p.in(c.text) {
		c.Note = string(other) + " still reads it"
		return
	}
	bare := p.remove(c.text)
	if p.in(bare) {
		c.Note = "it has a Baton entry that setup did not write; remove that yourself"
	}
	if bare == c.text {
		return
	}
	var existed bool
	c.Action = Update
	switch c.text, existed = plan.undo.restore(c.file, bare); {
	case existed || c.text != "":
	case c.file.target == c.file.place:
		c.Action = Delete
	case filepath.Ext(c.Path) == ".json": // a link is never left dangling
		c.text = "{}\n"
	}
}

// sharing names another agent that is set up and takes its instructions from the same file.
func (o Options) sharing(f file) Agent {
	for _, other := range Agents() {
		reads := func(p part) bool {
			theirs, err := readFile(o.Root, p.path)
			return err == nil && p.role == Instructions && theirs.target == f.target
		}
		if other != o.Agent && slices.ContainsFunc(other.parts(o.Root), reads) && slices.Contains(Examine(o.Root, other).Present, Server) {
			return other
		}
	}
	return ""
}

// Changed reports whether the plan has anything to do.
func (plan Plan) Changed() bool {
	return slices.ContainsFunc(plan.Changes, func(c Change) bool { return c.Action != Keep })
}
