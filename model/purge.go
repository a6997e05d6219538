package model

import "strings"

// EventPurged is the type of Purged.
const EventPurged EventType = "purged"

func init() { register[Purged](EventPurged) }

// Purged records that text was removed for good.
type Purged struct {
	// Target is the id of the handoff, ledger entry or trace.
	Target string `json:"target"`
}

// Type implements Change.
func (Purged) Type() EventType { return EventPurged }

// Describe implements Change.
func (c Purged) Describe() string { return "purged the text of " + c.Target }

// KeyDigest is what a purge leaves of an effect's or a memory's key. It is its own digest, so
// keys that are compared through it still match once one of them has been purged.
func KeyDigest(key string) string {
	const mark, digits = "purged-", 12
	if digest, marked := strings.CutPrefix(key, mark); marked && len(digest) == digits {
		return key
	}
	return mark + Fingerprint(key)[:digits]
}
