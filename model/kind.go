package model

import "slices"

// Kind says what a packet is for, and so what lint requires of it.
type Kind string

// The kinds of packet, least strict first.
const (
	Continuation Kind = "continuation"
	Dispatch     Kind = "dispatch"
	Governed     Kind = "governed"
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{Continuation, Dispatch, Governed} }

// Required lists the fields whose absence is an error. A continuation's two
// can also be met by their stand-ins; see Packet.Meets.
func (k Kind) Required() []Field {
	switch k {
	case Dispatch:
		return []Field{FieldGoal, FieldScope, FieldOutOfScope, FieldRequiredChange, FieldVerification, FieldDoneCriteria}
	case Governed:
		return []Field{
			FieldFrom, FieldTo, FieldGoal, FieldObjective, FieldDoneCriteria, FieldFailureExit, FieldDeadline, FieldInputs,
			FieldProgress, FieldArtifacts, FieldFacts, FieldEvidence, FieldRisks, FieldVerification, FieldAuthority, FieldMemory,
		}
	default:
		return []Field{FieldNextAction, FieldCurrentState}
	}
}

// Recommended lists the kind's other fields, whose absence makes one warning together.
func (k Kind) Recommended() []Field {
	switch k {
	case Dispatch:
		return []Field{FieldWhyNow, FieldCurrentState, FieldOpenQuestions}
	case Governed:
		return []Field{FieldTask, FieldConstraints, FieldNextAction, FieldPostcondition, FieldExpectedOutputSchema}
	default:
		return []Field{FieldGoal, FieldDoneCriteria, FieldDecisions, FieldDeadEnds, FieldOpenQuestions}
	}
}

// Lacks lists those of the fields that the packet does not meet.
func (p Packet) Lacks(fields []Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), p.Meets)
}

// Meets reports whether the packet answers what the field asks, itself or
// through a field that stands in for it.
func (p Packet) Meets(f Field) bool {
	switch f {
	case FieldNextAction:
		return p.FirstAction() != ""
	case FieldRequiredChange:
		return p.Filled(f) || p.Filled(FieldNextAction)
	case FieldCurrentState:
		return p.Filled(f) || p.Filled(FieldProgress)
	case FieldOpenQuestions:
		return p.Has(f) || p.Has(FieldStopConditions)
	case FieldScope, FieldVerification, FieldDoneCriteria:
		// "None" is an answer for risks or dead ends, but leaves a contract empty.
		return p.Filled(f)
	}
	return p.Filled(f) || f.IsList() && p.Has(f)
}

// GuessKind gives a packet that names no kind the one that it looks like.
func (p *Packet) GuessKind() {
	if p.Kind != "" && !p.KindGuessed {
		return
	}
	signs := 0
	for _, f := range []Field{FieldScope, FieldOutOfScope, FieldDoneCriteria} {
		if p.Has(f) && !slices.Contains(p.Inherited, f) {
			signs++
		}
	}
	p.Kind, p.KindGuessed = Continuation, true
	if signs >= 2 {
		p.Kind = Dispatch
	}
}
