package model

import "slices"

// The types of Trusted.
const (
	EventTrusted   EventType = "trusted"
	EventUntrusted EventType = "untrusted"
)

func init() { register[Trusted](EventTrusted, EventUntrusted) }

// Trusted records that a command, letter for letter, may run without being confirmed, or no longer may.
type Trusted struct {
	Key     string `json:"key"`
	Revoked bool   `json:"revoked,omitempty"`
	Command string `json:"command" baton:"text"`
}

// Type implements Change.
func (c Trusted) Type() EventType {
	if c.Revoked {
		return EventUntrusted
	}
	return EventTrusted
}

// Describe implements Change.
func (c Trusted) Describe() string {
	if c.Revoked {
		return joined("stopped trusting a command", ": ", c.Command)
	}
	return joined("trusted a command", ": ", c.Command)
}

// Trust is a command that a supervisor trusts.
type Trust struct {
	Stamp
	Command string `json:"command"`
}

// Trusts is the commands that are trusted now.
type Trusts []Trust

// ReadTrusts folds Trusted events, oldest first.
func ReadTrusts(events []Event) Trusts {
	trusts := Trusts{}
	for _, e := range events {
		if c, ok := e.Change.(Trusted); ok {
			trusts = slices.DeleteFunc(trusts, func(t Trust) bool { return TextKey(t.Command) == c.Key })
			if !c.Revoked && !e.Purged {
				trusts = append(trusts, Trust{e.Stamp, c.Command})
			}
		}
	}
	return trusts
}

// Has reports whether exactly this command is trusted.
func (ts Trusts) Has(command string) bool {
	return slices.ContainsFunc(ts, func(t Trust) bool { return t.Command == command })
}
