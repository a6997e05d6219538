package model

// EventPurged is the type of Purged.
const EventPurged EventType = "purged"

func init() { register[Purged](EventPurged) }

// Purged records that text was removed for good.
type Purged struct {
	// Target is the id of the handoff, ledger entry, trace or delegation.
	Target string `json:"target"`
}

// Type implements Change.
func (Purged) Type() EventType { return EventPurged }

// Describe implements Change.
func (c Purged) Describe() string { return "purged the text of " + c.Target }
