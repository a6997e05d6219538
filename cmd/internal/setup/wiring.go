package setup

import "slices"

// Wiring is how much of Baton an agent's files hold.
type Wiring struct {
	Present, Missing []Role
	// Err says why a file could not be read.
	Err error
}

// Begun reports whether the agent has more than instructions, which may be another's.
func (w Wiring) Begun() bool {
	return slices.Contains(w.Present, Server) || slices.Contains(w.Present, Hooks)
}

// Examine reads an agent's files in the project at root.
func Examine(root string, a Agent) Wiring {
	var w Wiring
	complete := map[Role]bool{}
	for _, p := range a.parts(root) {
		f, err := p.read(root)
		if err != nil {
			return Wiring{Err: err}
		}
		// Of two files with one role, the agent reads the later.
		complete[p.role] = p.in(f.text) && (p.role == Instructions || p.add(f.text) == f.text)
	}
	for _, role := range []Role{Server, Hooks, Instructions} {
		if done, wanted := complete[role]; done {
			w.Present = append(w.Present, role)
		} else if wanted {
			w.Missing = append(w.Missing, role)
		}
	}
	return w
}

// Hooked reports whether the project's own files run Baton's hook.
func Hooked(root string) bool {
	for _, path := range []string{".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json"} {
		p := part{claudeHooks(), Hooks, path}
		if f, err := p.read(root); err == nil && p.in(f.text) {
			return true
		}
	}
	return false
}
