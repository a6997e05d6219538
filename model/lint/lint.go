// Package lint says what is weak in a packet and how to mend it.
package lint

import (
	"time"

	"baton/model"
	"baton/model/packetfile"
)

// Env is what a packet is checked against. Every part may be left out.
type Env struct {
	Now time.Time
	// Files holds the repository's paths. It is nil outside one.
	Files []string
	// Disable holds the ids of rules that are switched off.
	Disable []string
}

// Rule is the stable id of a lint rule.
type Rule string

// Check lists a packet's weaknesses, most important first.
func Check(d packetfile.Document, _ Env) Findings {
	p := d.Packet
	p.GuessKind()
	if p.SaysNothing() {
		return Findings{{"empty-packet", Error, model.FieldGoal, packetfile.Whole, 1, "the packet says nothing", "Say where the work stands and what to do next."}}
	}
	found, severity := Findings{}, Error
	if p.KindGuessed {
		severity = Warning
	}
	for _, problem := range d.Problems {
		found = append(found, Finding{"invalid-value", Error, problem.Field, packetfile.Whole, problem.Line, problem.Message, "Correct the value."})
	}
	for _, f := range p.Kind.Required() {
		if !p.Meets(f) {
			found = append(found, Finding{"missing-field", severity, f, packetfile.Whole, max(d.Line(f, packetfile.Whole), 1), f.Label() + " is missing", "Add it."})
		}
	}
	return found
}
