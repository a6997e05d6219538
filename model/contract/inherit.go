// Package contract carries a task's contract from one handoff to the next, and
// tells when a later packet loosens it.
package contract

import (
	"slices"

	"baton/model"
)

// carried lists the fields that hold for a whole task unless they are restated.
var carried = []model.Field{
	model.FieldGoal, model.FieldScope, model.FieldOutOfScope, model.FieldDoneCriteria, model.FieldAuthority, model.FieldMemory,
}

// checks carry forward too when an agent hands over to itself, since its work is still the same.
var checks = []model.Field{model.FieldVerification, model.FieldPostcondition, model.FieldExpectedOutputSchema}

// Inherit fills what p does not restate from the task's earlier packet, and marks it as inherited.
func Inherit(p, earlier model.Packet, toSelf bool) model.Packet {
	// Exclusions belong to the scope that they were cut from.
	newScope := p.Has(model.FieldScope)
	fields := carried
	if toSelf {
		fields = slices.Concat(carried, checks)
	}
	for _, f := range fields {
		if !p.Has(f) && earlier.Has(f) && (f != model.FieldOutOfScope || !newScope) {
			p.Take(f, earlier)
			p.Inherited = append(p.Inherited, f)
		}
	}
	return p
}

// KeepInherited gives a revision the inherited fields of the one before it:
// a field stays inherited until it is restated in other words.
func KeepInherited(p, before model.Packet) model.Packet {
	p.Inherited = nil
	for _, f := range before.Inherited {
		if !p.Has(f) || slices.Equal(p.Lines(f), before.Lines(f)) {
			p.Take(f, before)
			p.Inherited = append(p.Inherited, f)
		}
	}
	return p
}
