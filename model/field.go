package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Field names one part of a packet by its JSON key.
type Field string

// The fields of a packet.
const (
	FieldTitle    Field = "title"
	FieldKind     Field = "kind"
	FieldTask     Field = "task"
	FieldContext  Field = "context"
	FieldFrom     Field = "from"
	FieldTo       Field = "to"
	FieldDeadline Field = "deadline"

	FieldGoal                 Field = "goal"
	FieldObjective            Field = "objective"
	FieldWhyNow               Field = "why_now"
	FieldScope                Field = "scope"
	FieldOutOfScope           Field = "out_of_scope"
	FieldConstraints          Field = "constraints"
	FieldDoneCriteria         Field = "done_criteria"
	FieldPostcondition        Field = "postcondition"
	FieldFailureExit          Field = "failure_exit"
	FieldExpectedOutputSchema Field = "expected_output_schema"

	FieldCurrentState Field = "current_state"
	FieldProgress     Field = "progress"
	FieldArtifacts    Field = "artifacts"
	FieldInputs       Field = "inputs"

	FieldFacts       Field = "facts"
	FieldEvidence    Field = "evidence"
	FieldAssumptions Field = "assumptions"
	FieldRisks       Field = "risks"

	FieldDecisions Field = "decisions"
	FieldDeadEnds  Field = "dead_ends"
	FieldNotTried  Field = "not_tried"

	FieldRequiredChange Field = "required_change"
	FieldNextAction     Field = "next_action"
	FieldVerification   Field = "verification"
	FieldOpenQuestions  Field = "open_questions"
	FieldStopConditions Field = "stop_conditions"

	FieldAuthority Field = "authority"
	FieldMemory    Field = "memory"

	FieldNotes Field = "notes"
)

// Group is a family of related fields.
type Group string

// The groups, in reading order.
const (
	GroupIdentity Group = "Identity"
	GroupContract Group = "Contract"
	GroupState    Group = "State"
	GroupBelief   Group = "Belief"
	GroupWhy      Group = "Why"
	GroupAsk      Group = "Ask"
	GroupRights   Group = "Rights"
	GroupRest     Group = "Rest"
)

type fieldSpec struct {
	field Field
	group Group
	label string
	access
}

// access reaches one field of a packet whatever its Go type.
type access struct {
	isList bool
	lines  func(*Packet) []string
	assign func(to, from *Packet)
}

var fieldSpecs = []fieldSpec{
	{FieldTitle, GroupIdentity, "Title", text(func(p *Packet) *string { return &p.Title })},
	{FieldKind, GroupIdentity, "Kind", text(func(p *Packet) *Kind { return &p.Kind })},
	{FieldTask, GroupIdentity, "Task", text(func(p *Packet) *string { return &p.Task })},
	{FieldContext, GroupIdentity, "Context", text(func(p *Packet) *string { return &p.Context })},
	{FieldFrom, GroupIdentity, "From", text(func(p *Packet) *string { return &p.From })},
	{FieldTo, GroupIdentity, "To", text(func(p *Packet) *string { return &p.To })},
	{FieldDeadline, GroupIdentity, "Deadline", value(func(p *Packet) *time.Time { return &p.Deadline }, deadlineLines)},

	{FieldGoal, GroupContract, "Goal", text(func(p *Packet) *string { return &p.Goal })},
	{FieldObjective, GroupContract, "Objective", text(func(p *Packet) *Objective { return &p.Objective })},
	{FieldWhyNow, GroupContract, "Why now", text(func(p *Packet) *string { return &p.WhyNow })},
	{FieldScope, GroupContract, "Files in scope", list(func(p *Packet) *[]string { return &p.Scope })},
	{FieldOutOfScope, GroupContract, "Out of scope", list(func(p *Packet) *[]string { return &p.OutOfScope })},
	{FieldConstraints, GroupContract, "Constraints", list(func(p *Packet) *[]string { return &p.Constraints })},
	{FieldDoneCriteria, GroupContract, "Done criteria", list(func(p *Packet) *[]string { return &p.DoneCriteria })},
	{FieldPostcondition, GroupContract, "Postcondition", text(func(p *Packet) *string { return &p.Postcondition })},
	{FieldFailureExit, GroupContract, "Failure exit", text(func(p *Packet) *string { return &p.FailureExit })},
	{FieldExpectedOutputSchema, GroupContract, "Expected output schema", value(func(p *Packet) *json.RawMessage { return &p.ExpectedOutputSchema }, schemaLines)},

	{FieldCurrentState, GroupState, "Current state", text(func(p *Packet) *string { return &p.CurrentState })},
	{FieldProgress, GroupState, "Progress", list(func(p *Packet) *[]Step { return &p.Progress })},
	{FieldArtifacts, GroupState, "Artifacts", list(func(p *Packet) *[]Artifact { return &p.Artifacts })},
	{FieldInputs, GroupState, "Inputs", list(func(p *Packet) *[]Input { return &p.Inputs })},

	{FieldFacts, GroupBelief, "Facts", list(func(p *Packet) *[]Fact { return &p.Facts })},
	{FieldEvidence, GroupBelief, "Evidence", list(func(p *Packet) *[]string { return &p.Evidence })},
	{FieldAssumptions, GroupBelief, "Assumptions", list(func(p *Packet) *[]string { return &p.Assumptions })},
	{FieldRisks, GroupBelief, "Risks", list(func(p *Packet) *[]Risk { return &p.Risks })},

	{FieldDecisions, GroupWhy, "Decisions", list(func(p *Packet) *[]Decision { return &p.Decisions })},
	{FieldDeadEnds, GroupWhy, "Dead ends", list(func(p *Packet) *[]Approach { return &p.DeadEnds })},
	{FieldNotTried, GroupWhy, "Not tried", list(func(p *Packet) *[]Approach { return &p.NotTried })},

	{FieldRequiredChange, GroupAsk, "Required change", list(func(p *Packet) *[]string { return &p.RequiredChange })},
	{FieldNextAction, GroupAsk, "Next action", text(func(p *Packet) *string { return &p.NextAction })},
	{FieldVerification, GroupAsk, "Verification", list(func(p *Packet) *[]Check { return &p.Verification })},
	{FieldOpenQuestions, GroupAsk, "Open questions", list(func(p *Packet) *[]string { return &p.OpenQuestions })},
	{FieldStopConditions, GroupAsk, "Stop conditions", list(func(p *Packet) *[]string { return &p.StopConditions })},

	{FieldAuthority, GroupRights, "Authority", value(func(p *Packet) **Authority { return &p.Authority }, (*Authority).lines)},
	{FieldMemory, GroupRights, "Memory", value(func(p *Packet) **MemoryRights { return &p.Memory }, (*MemoryRights).lines)},

	{FieldNotes, GroupRest, "Notes", list(func(p *Packet) *[]Note { return &p.Notes })},
}

// Fields lists every field in reading order.
func Fields() []Field {
	fields := make([]Field, len(fieldSpecs))
	for i, spec := range fieldSpecs {
		fields[i] = spec.field
	}
	return fields
}

// ParseField finds a field by its key or its label.
func ParseField(name string) (Field, error) {
	key := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
	for _, spec := range fieldSpecs {
		if key == string(spec.field) || strings.EqualFold(name, spec.label) {
			return spec.field, nil
		}
	}
	return "", Errorf(CodeUsage, "a packet has no field %q; use one of %s", name, List(Fields()))
}

// ParseFields finds several fields.
func ParseFields(names []string) ([]Field, error) {
	var fields []Field
	for _, name := range names {
		field, err := ParseField(name)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func (f Field) spec() fieldSpec {
	for _, spec := range fieldSpecs {
		if spec.field == f {
			return spec
		}
	}
	return fieldSpec{f, GroupRest, string(f), access{
		lines:  func(*Packet) []string { return nil },
		assign: func(_, _ *Packet) {},
	}}
}

// Label is the field's heading in the written form.
func (f Field) Label() string { return f.spec().label }

// Group is the family that the field belongs to.
func (f Field) Group() Group { return f.spec().group }

// IsList reports whether the field holds items rather than one value.
func (f Field) IsList() bool { return f.spec().isList }

// Lines gives a field for display, one string per item. It is nil for a
// missing field and empty for one declared as "None".
func (p Packet) Lines(f Field) []string { return f.spec().lines(&p) }

// Has reports whether the field is stated, even if only as "None".
func (p Packet) Has(f Field) bool { return p.Lines(f) != nil }

// Filled reports whether the field says something.
func (p Packet) Filled(f Field) bool {
	return slices.ContainsFunc(p.Lines(f), func(line string) bool { return strings.TrimSpace(line) != "" })
}

// Take replaces one field with another packet's.
func (p *Packet) Take(f Field, from Packet) { f.spec().assign(p, &from) }

// With gives the packet with every field that changes states replaced. A guessed kind states nothing.
func (p Packet) With(changes Packet) Packet {
	for _, f := range Fields() {
		if changes.Has(f) && (f != FieldKind || !changes.KindGuessed) {
			p.Take(f, changes)
			p.KindGuessed = p.KindGuessed && f != FieldKind
		}
	}
	return p
}

func value[T any](at func(*Packet) *T, lines func(T) []string) access {
	return access{
		lines:  func(p *Packet) []string { return lines(*at(p)) },
		assign: func(to, from *Packet) { *at(to) = *at(from) },
	}
}

func text[T ~string](at func(*Packet) *T) access {
	return value(at, func(text T) []string { return oneLine(string(text)) })
}

func list[T any](at func(*Packet) *[]T) access {
	field := value(at, func(items []T) []string {
		if items == nil {
			return nil
		}
		lines := make([]string, len(items))
		for i, item := range items {
			lines[i] = fmt.Sprint(item)
		}
		return lines
	})
	field.isList = true
	return field
}

func deadlineLines(deadline time.Time) []string {
	if deadline.IsZero() {
		return nil
	}
	return []string{deadline.Format(time.RFC3339)}
}

func schemaLines(schema json.RawMessage) []string { return oneLine(string(schema)) }

func oneLine(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}
