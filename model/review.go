package model

import "strings"

// EventReviewed is the type of Reviewed.
const EventReviewed EventType = "reviewed"

func init() { register[Reviewed](EventReviewed) }

// Reviewed records that somebody changed the review of a handoff's audit.
type Reviewed struct {
	Changes []string `json:"changes" baton:"text"`
}

// Type implements Change.
func (Reviewed) Type() EventType { return EventReviewed }

// Describe implements Change.
func (c Reviewed) Describe() string { return joined("reviewed the audit", ": ", c.searchText()) }

func (c Reviewed) searchText() string { return strings.Join(c.Changes, "; ") }
