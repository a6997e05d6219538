package trace

import "baton/model/plain"

// Warning counts one kind of fault in a log.
type Warning struct {
	Kind  WarningKind `json:"kind"`
	Count int         `json:"count"`
	// First says where the first one is, or names it.
	First string `json:"first,omitempty"`
}

// WarningKind is the stable name of a fault in a log.
type WarningKind string

// The faults that a reader survives.
const (
	WarnCutOff       WarningKind = "cut_off"
	WarnDamaged      WarningKind = "damaged_record"
	WarnUnknownType  WarningKind = "unknown_record_type"
	WarnMissingChild WarningKind = "missing_child"
	WarnOutside      WarningKind = "reference_outside_folder"
	WarnCycle        WarningKind = "reference_cycle"
)

func (w Warning) String() string {
	var text string
	switch w.Kind {
	case WarnCutOff:
		text = plain.Count(w.Count, "file") + " cut off in mid-record"
	case WarnDamaged:
		text = plain.Count(w.Count, "damaged record") + " skipped"
	case WarnUnknownType:
		text = plain.Count(w.Count, "record") + " of unknown type skipped"
	case WarnMissingChild:
		text = plain.Count(w.Count, "child log") + " not found"
	case WarnOutside:
		text = plain.Count(w.Count, "reference") + " leaving the log folder not followed"
	case WarnCycle:
		text = plain.Count(w.Count, "circular reference") + " not followed"
	}
	switch {
	case w.First == "":
		return text
	case w.Count == 1:
		return text + " (" + plain.Line(w.First) + ")"
	}
	return text + " (first: " + plain.Line(w.First) + ")"
}
