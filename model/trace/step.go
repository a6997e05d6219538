package trace

import "time"

// StepID numbers a run's steps from 1, in the order they happened. Zero is no step.
type StepID int

// Step is one thing that was said or done.
type Step struct {
	ID    StepID    `json:"id"`
	Kind  StepKind  `json:"kind"`
	Agent AgentID   `json:"agent"` // who acted, or for StepUser and StepBrief who was addressed
	At    time.Time `json:"at,omitzero"`
	Text  string    `json:"text,omitempty"`
	Call  *Call     `json:"call,omitempty"` // set exactly when Kind is StepCall
}

// StepKind says what a step is.
type StepKind string

// The kinds of step.
const (
	StepUser         StepKind = "user"     // a person's words
	StepBrief        StepKind = "brief"    // another agent's brief or follow-up, as received
	StepMessage      StepKind = "message"  // the agent's own words
	StepThinking     StepKind = "thinking" // the agent's reasoning
	StepCall         StepKind = "call"     // a tool call with its result
	StepSummary      StepKind = "summary"  // what replaced the history at a compaction
	StepNotice       StepKind = "notice"   // the harness speaking: a notification, a state change
	StepInterruption StepKind = "interruption"
	StepError        StepKind = "error" // the model or the harness failed
)

// Call is a tool call and what came of it. Long input and output keep their two ends.
type Call struct {
	Tool   string `json:"tool"` // as the log names it
	Action Action `json:"action"`
	// Paths are the files read or written, or the place searched, as the log gives them.
	Paths []string `json:"paths,omitempty"`
	// Command is the shell command. Several run by one call are on separate lines.
	Command string `json:"command,omitempty"`
	// Input is the arguments that Paths, Command and Todos do not already give.
	Input  string     `json:"input,omitempty"`
	Output string     `json:"output,omitempty"`
	Status CallStatus `json:"status"`
	Exit   *int       `json:"exit,omitempty"` // nil unless the log gives a shell's exit status
	// Hosted marks what the model's provider did within a reply, under no call id.
	Hosted bool `json:"hosted,omitempty"`
	// Todos is the agent's whole to-do list as this call left it.
	Todos []Todo `json:"todos,omitempty"`
}

// Action is what a tool does, whatever its framework calls it.
type Action string

// The actions.
const (
	ActionRead    Action = "read"
	ActionWrite   Action = "write"
	ActionShell   Action = "shell"
	ActionSearch  Action = "search"  // of files or of the web; also fetching a page
	ActionHandoff Action = "handoff" // starts, messages or waits for another agent
	ActionOther   Action = "other"
)

// CallStatus is how a call ended.
type CallStatus string

// The statuses of a call.
const (
	CallOK       CallStatus = "ok" // it returned, and the log marks no failure
	CallFailed   CallStatus = "failed"
	CallDenied   CallStatus = "denied"    // refused by the user or a rule, so it never ran
	CallNoResult CallStatus = "no_result" // no result is recorded, or it went on in the background
)

// Todo is one item of an agent's own plan.
type Todo struct {
	Text   string     `json:"text"`
	Status TodoStatus `json:"status"`
}

// TodoStatus is how far a to-do got.
type TodoStatus string

// The statuses of a to-do.
const (
	TodoPending    TodoStatus = "pending"
	TodoInProgress TodoStatus = "in_progress"
	TodoCompleted  TodoStatus = "completed"
)
