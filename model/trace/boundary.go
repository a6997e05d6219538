package trace

// Boundary is a point at which the work changed hands.
type Boundary struct {
	// Key is unique in the run, and stays the same as its log grows.
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	From string `json:"from"`
	To   string `json:"to"`
	// Title is the giver's own short name for the work.
	Title string `json:"title,omitempty"`

	Giver    AgentID `json:"giver"`
	Receiver AgentID `json:"receiver"`
	// Start is the step that handed over; End, if any, the one that took the work back or on.
	Start StepID `json:"start"`
	End   StepID `json:"end,omitempty"`
	// Steps are the receiver's own while it held the work, without its children's.
	Steps []StepID `json:"steps,omitempty"`
	// StepsRecorded is false when the receiver's work is missing from the log, wholly
	// or in part, so that a step not found in Steps may still have happened.
	StepsRecorded bool `json:"steps_recorded"`

	Outcome    Outcome `json:"outcome"`
	Background bool    `json:"background,omitempty"`
	Brief      Brief   `json:"brief"`
	// Report is set only when the outcome is Returned. Whatever else the receiver
	// said last, or the error that ended it, is LastWords.
	Report    Quote `json:"report,omitzero"`
	LastWords Quote `json:"last_words,omitzero"`
	// Answer is the receiver's explicit reply to the brief, in formats that have one.
	Answer     Answer `json:"answer,omitempty"`
	AnswerStep StepID `json:"answer_step,omitempty"`

	// AllowedTools is nil where the log does not record them.
	AllowedTools []string `json:"allowed_tools,omitzero"`
	// Policy is the recorded permission mode or sandbox, such as "plan" or "read-only".
	Policy string `json:"policy,omitempty"`
}

// Kind says how the work changed hands.
type Kind string

// The kinds of boundary.
const (
	Transfer   Kind = "transfer"   // control moves, and need not come back
	Delegation Kind = "delegation" // a child works and reports to its caller
	Compaction Kind = "compaction" // an agent's history is replaced by a summary
)

// Outcome is what became of the receiver. After a transfer or a compaction,
// Returned means that it went on to a reply or to the next boundary.
type Outcome string

// The outcomes.
const (
	Returned       Outcome = "returned"
	Killed         Outcome = "killed"
	Errored        Outcome = "errored"
	NeverReturned  Outcome = "never_returned"
	OutcomeUnknown Outcome = "unknown"
)

// Unfinished reports whether the receiver is known not to have come back.
func (o Outcome) Unfinished() bool { return o == Killed || o == Errored || o == NeverReturned }

// Brief is what was handed over. At a compaction it is the summary.
type Brief struct {
	Status BriefStatus `json:"status"`
	Quote
	// WithHistory is set when the receiver also got the giver's conversation.
	WithHistory bool `json:"with_history,omitempty"`
}

// BriefStatus says whether a brief can be read.
type BriefStatus string

// The statuses of a brief.
const (
	BriefPresent     BriefStatus = "present"
	BriefEmpty       BriefStatus = "empty"
	BriefEncrypted   BriefStatus = "encrypted"
	BriefNotRecorded BriefStatus = "not_recorded"
)

// Answer is a receiver's explicit reply to a brief.
type Answer string

// The answers.
const (
	AnswerAccepted Answer = "accepted"
	AnswerAsked    Answer = "asked" // it needs input or authorisation
	AnswerRejected Answer = "rejected"
)
