package model

import (
	"cmp"
	"strings"
	"time"

	"baton/model/plain"
)

// DelegationID names an observed delegation, written D-7.
type DelegationID int64

// ParseDelegationID reads a delegation's id.
func ParseDelegationID(text string) (DelegationID, error) {
	return ParseNumbered[DelegationID]("delegation", "D-", text)
}

func (id DelegationID) String() string { return Numbered("D-", id) }

// MarshalText gives the written form.
func (id DelegationID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the written form.
func (id *DelegationID) UnmarshalText(text []byte) error {
	return unmarshalNumbered(id, ParseDelegationID, text)
}

// DelegationOutcome is what a hook saw become of a subagent.
type DelegationOutcome string

// The outcomes. A subagent that was killed, or never let start, stays unfinished.
const (
	DelegationUnfinished DelegationOutcome = "unfinished"
	DelegationReturned   DelegationOutcome = "returned"
	DelegationErrored    DelegationOutcome = "errored"
)

// Delegation is work that an agent was seen to give to a subagent. It is an
// observation and not a handoff: nobody owns it, and it waits on nobody.
type Delegation struct {
	ID      DelegationID `json:"id"`
	Session string       `json:"session"`
	// Call and Subagent are the agent program's ids for the tool call and for the child.
	Call     string `json:"call,omitempty"`
	Subagent string `json:"subagent,omitempty"`
	Giver    string `json:"from"`
	// Receiver is the subagent's type, such as Explore.
	Receiver string `json:"to,omitempty"`
	// During is the handoff that the giver held.
	During  ID                `json:"during,omitzero"`
	Started time.Time         `json:"started"`
	Ended   time.Time         `json:"ended,omitzero"`
	Outcome DelegationOutcome `json:"outcome"`

	Title string `json:"title,omitempty"`
	Brief string `json:"brief,omitempty"`
	// Report is what the subagent handed back, or the error that ended it.
	Report string `json:"report,omitempty"`
	// HandedBack is set if the report came by a tool made for it, and so outranks any last message.
	HandedBack bool `json:"handed_back,omitempty"`
	Purged     bool `json:"purged,omitempty"`
}

// With adds what a later hook saw of the same delegation. Purged text does not come back.
func (d Delegation) With(later Delegation) Delegation {
	d.Call, d.Subagent = cmp.Or(d.Call, later.Call), cmp.Or(later.Subagent, d.Subagent)
	d.Receiver = cmp.Or(d.Receiver, later.Receiver)
	d.Title, d.Brief = cmp.Or(d.Title, later.Title), cmp.Or(d.Brief, later.Brief)
	if later.Outcome != DelegationUnfinished {
		d.Outcome, d.Ended = later.Outcome, later.Ended
	}
	if later.Report != "" && (later.HandedBack || !d.HandedBack) {
		d.Report, d.HandedBack = later.Report, later.HandedBack
	}
	if d.Purged {
		return d.Blank()
	}
	return d
}

// Blank is the delegation with its text purged.
func (d Delegation) Blank() Delegation {
	d.Title, d.Brief, d.Report, d.Purged = "", "", "", true
	return d
}

// Heading names the work in a line.
func (d Delegation) Heading() string {
	const longest = 80
	if d.Purged {
		return "(purged)"
	}
	return plain.Clip(cmp.Or(d.Title, d.Brief, d.Report, "(brief not seen)"), longest)
}

// Parties says who gave the work to whom.
func (d Delegation) Parties() string { return d.Giver + " → " + cmp.Or(d.Receiver, "subagent") }

// Text is the whole observation, for a person to read.
func (d Delegation) Text() string {
	facts := []string{d.Parties(), string(d.Outcome)}
	if !d.Ended.IsZero() {
		facts[1] += " after " + plain.Age(d.Ended.Sub(d.Started))
	}
	if d.During != 0 {
		facts = append(facts, "during "+d.During.String())
	}
	text := strings.Join(append(facts, "session "+d.Session), " · ") + "\n"
	if d.Purged {
		return text + "\nIts text was purged.\n"
	}
	return text + "\nBRIEF\n" + cmp.Or(d.Brief, "Not seen.") + "\n\nREPORT, in the subagent's own words\n" + cmp.Or(d.Report, "None seen.") + "\n"
}
