package model

import "time"

// Door is the way by which an action reached Baton.
type Door string

// The doors.
const (
	DoorTUI  Door = "tui"
	DoorCLI  Door = "cli"
	DoorMCP  Door = "mcp"
	DoorHook Door = "hook"
)

// Supervisors is who a handoff waits on when any supervisor may act.
const Supervisors = "supervisor"

// Actor is whoever acts. Names are self-declared.
type Actor struct {
	Name string `json:"name"`
	// Run tells one run of an agent from the next, where that is known.
	Run  string `json:"run,omitempty"`
	Door Door   `json:"door,omitempty"`
	// RelayedBy is the person who passed on this agent's words.
	RelayedBy  string `json:"relayed_by,omitempty"`
	Supervisor bool   `json:"supervisor,omitempty"`
}

func (a Actor) String() string {
	if a.RelayedBy != "" {
		return a.Name + " (relayed by " + a.RelayedBy + ")"
	}
	return a.Name
}

// Relaying is the agent whose reply this actor passes on. It never has a supervisor's rights.
func (a Actor) Relaying(agent string) Actor {
	if agent == a.Name {
		return a
	}
	return Actor{Name: agent, Door: a.Door, RelayedBy: a.Name}
}

// asOwner is the actor's name and run.
func (a Actor) asOwner() Owner { return Owner{a.Name, a.Run} }

// Owner is who answers for a task: a name, and a run where one is known.
type Owner struct {
	Name string `json:"name"`
	Run  string `json:"run,omitempty"`
}

func (o Owner) String() string {
	if o.Run != "" {
		return o.Name + " (run " + o.Run + ")"
	}
	return o.Name
}

// Is reports whether the actor is this owner. An unknown run matches any.
func (o Owner) Is(a Actor) bool {
	return o.Name == a.Name && (o.Run == "" || a.Run == "" || o.Run == a.Run)
}

// Stamp says who did something, and when.
type Stamp struct {
	By Actor     `json:"by"`
	At time.Time `json:"at"`
}
