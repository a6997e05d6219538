// Package trace is the one shape that every agent log is read into: a run of
// steps, and the boundaries at which the work changed hands.
package trace

import (
	"slices"
	"time"
)

// Format names the kind of log that a run was read from, such as "claude-code".
type Format string

// Run is one recorded session, with the sessions that it started.
type Run struct {
	Format Format `json:"format"`
	// Key names the run within its format, and stays the same as its log grows.
	Key    string `json:"key"`
	Source string `json:"source"` // the log's path
	Title  string `json:"title,omitempty"`
	Dir    string `json:"dir,omitempty"` // the working directory
	Branch string `json:"branch,omitempty"`

	Started time.Time `json:"started,omitzero"`
	Ended   time.Time `json:"ended,omitzero"`

	// Ask is the user's first request. Later ones are steps of kind StepUser.
	Ask           Quote    `json:"ask"`
	Interruptions []StepID `json:"interruptions,omitempty"`
	Ending        Ending   `json:"ending"`
	Label         *Label   `json:"label,omitempty"`

	Agents     []Agent    `json:"agents"`
	Steps      []Step     `json:"steps,omitempty"`
	Boundaries []Boundary `json:"boundaries"` // in trace order
	Aborted    []Aborted  `json:"aborted,omitempty"`

	Unrecorded []Aspect  `json:"unrecorded,omitempty"`
	Warnings   []Warning `json:"warnings,omitempty"`
}

// Quote is some text of the run, with the step that holds it.
type Quote struct {
	Text string `json:"text,omitempty"`
	Step StepID `json:"step,omitempty"`
}

// Aborted is a delegation whose call ended in an error, and so is no boundary, though its agent had started work.
type Aborted struct {
	To      string  `json:"to"`
	Outcome Outcome `json:"outcome"`
	Quote           // the error, at the call
}

// AgentID is an index into Run.Agents.
type AgentID int

// Agent is one participant. Parallel children often share a name, never a key.
type Agent struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// Ending is how the log stops.
type Ending struct {
	State EndState `json:"state"`
	Quote          // the last words, or the error
}

// EndState classes an Ending. It says nothing of whether the work was right.
type EndState string

// The ways a run ends.
const (
	EndFinished    EndState = "finished"    // the agent gave a final reply
	EndInterrupted EndState = "interrupted" // the user stopped it
	EndErrored     EndState = "errored"
	EndWaiting     EndState = "waiting"    // it asked for input
	EndUnfinished  EndState = "unfinished" // the log stops in the middle of work
	EndUnknown     EndState = "unknown"
)

// Label is the mistake that a data set's authors marked in a failed run.
type Label struct {
	Agent    string `json:"agent"`
	Step     StepID `json:"step,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Expected string `json:"expected,omitempty"` // the right answer
}

// Aspect is something that a log may fail to record, so that its absence proves nothing.
type Aspect string

// The aspects.
const (
	AspectTimes        Aspect = "times"
	AspectMessages     Aspect = "messages"
	AspectToolCalls    Aspect = "tool calls"
	AspectAllowedTools Aspect = "allowed tools"
)

// Step gives the step with that number, or nil if there is none.
func (r *Run) Step(id StepID) *Step {
	if id < 1 || int(id) > len(r.Steps) {
		return nil
	}
	return &r.Steps[id-1]
}

// Name gives an agent's name.
func (r *Run) Name(id AgentID) string { return r.Agents[id].Name }

// Records reports whether the log holds that aspect of the run.
func (r *Run) Records(aspect Aspect) bool { return !slices.Contains(r.Unrecorded, aspect) }

// ToolCalls counts the distinct tool calls of every agent, apart from hosted ones.
func (r *Run) ToolCalls() int {
	count := 0
	for i := range r.Steps {
		if call := r.Steps[i].Call; call != nil && !call.Hosted {
			count++
		}
	}
	return count
}
