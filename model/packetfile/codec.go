package packetfile

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"baton/model"
)

// codec reaches a field's items as text. A field that is not a list has at most one.
type codec interface {
	count(p *model.Packet) int
	// text gives an item as add reads it back: as people type it if that is exact, else as a literal.
	text(p *model.Packet, i int) string
	literal(p *model.Packet, i int) string
	add(p *model.Packet, text string) error
	// decode adds an item that is in exactly the packet's own JSON form.
	decode(p *model.Packet, raw []byte) bool
	declare(p *model.Packet)
	remove(p *model.Packet, i int)
}

func codecOf(f model.Field) codec { return codecs()[f] }

var codecs = sync.OnceValue(func() map[model.Field]codec {
	type P = model.Packet
	return map[model.Field]codec{
		model.FieldTitle:    textValue(func(p *P) *string { return &p.Title }),
		model.FieldKind:     choice("kind", model.Kinds(), func(p *P) *model.Kind { return &p.Kind }),
		model.FieldTask:     textValue(func(p *P) *string { return &p.Task }),
		model.FieldContext:  textValue(func(p *P) *string { return &p.Context }),
		model.FieldFrom:     textValue(func(p *P) *string { return &p.From }),
		model.FieldTo:       textValue(func(p *P) *string { return &p.To }),
		model.FieldDeadline: single[time.Time]{func(p *P) *time.Time { return &p.Deadline }, parseDeadline, formatDeadline},

		model.FieldGoal:          textValue(func(p *P) *string { return &p.Goal }),
		model.FieldObjective:     choice("objective", model.Objectives(), func(p *P) *model.Objective { return &p.Objective }),
		model.FieldWhyNow:        textValue(func(p *P) *string { return &p.WhyNow }),
		model.FieldScope:         textList(func(p *P) *[]string { return &p.Scope }),
		model.FieldOutOfScope:    textList(func(p *P) *[]string { return &p.OutOfScope }),
		model.FieldConstraints:   textList(func(p *P) *[]string { return &p.Constraints }),
		model.FieldDoneCriteria:  textList(func(p *P) *[]string { return &p.DoneCriteria }),
		model.FieldPostcondition: textValue(func(p *P) *string { return &p.Postcondition }),
		model.FieldFailureExit:   textValue(func(p *P) *string { return &p.FailureExit }),
		model.FieldExpectedOutputSchema: single[json.RawMessage]{
			func(p *P) *json.RawMessage { return &p.ExpectedOutputSchema }, parseSchema, formatSchema,
		},

		model.FieldCurrentState: textValue(func(p *P) *string { return &p.CurrentState }),
		model.FieldProgress:     list[model.Step]{func(p *P) *[]model.Step { return &p.Progress }, parseStep, model.Step.String},
		model.FieldArtifacts:    list[model.Artifact]{func(p *P) *[]model.Artifact { return &p.Artifacts }, parseArtifact, model.Artifact.String},
		model.FieldInputs:       list[model.Input]{func(p *P) *[]model.Input { return &p.Inputs }, parseInput, model.Input.String},

		model.FieldFacts:       list[model.Fact]{func(p *P) *[]model.Fact { return &p.Facts }, parseFact, model.Fact.String},
		model.FieldEvidence:    textList(func(p *P) *[]string { return &p.Evidence }),
		model.FieldAssumptions: textList(func(p *P) *[]string { return &p.Assumptions }),
		model.FieldRisks:       list[model.Risk]{func(p *P) *[]model.Risk { return &p.Risks }, parseRisk, model.Risk.String},

		model.FieldDecisions: list[model.Decision]{func(p *P) *[]model.Decision { return &p.Decisions }, parseDecision, model.Decision.String},
		model.FieldDeadEnds:  list[model.Approach]{func(p *P) *[]model.Approach { return &p.DeadEnds }, parseApproach, model.Approach.String},
		model.FieldNotTried:  list[model.Approach]{func(p *P) *[]model.Approach { return &p.NotTried }, parseApproach, model.Approach.String},

		model.FieldRequiredChange: textList(func(p *P) *[]string { return &p.RequiredChange }),
		model.FieldNextAction:     textValue(func(p *P) *string { return &p.NextAction }),
		model.FieldVerification:   list[model.Check]{func(p *P) *[]model.Check { return &p.Verification }, parseCheck, formatCheck},
		model.FieldOpenQuestions:  textList(func(p *P) *[]string { return &p.OpenQuestions }),
		model.FieldStopConditions: textList(func(p *P) *[]string { return &p.StopConditions }),

		model.FieldAuthority: single[*model.Authority]{func(p *P) **model.Authority { return &p.Authority }, parseAuthority, formatAuthority},
		model.FieldMemory:    single[*model.MemoryRights]{func(p *P) **model.MemoryRights { return &p.Memory }, parseMemory, formatMemory},

		model.FieldNotes: list[model.Note]{func(p *P) *[]model.Note { return &p.Notes }, parseNote, formatNote},
	}
})

type list[T comparable] struct {
	at     func(*model.Packet) *[]T
	parse  func(string) T
	format func(T) string
}

func textList(at func(*model.Packet) *[]string) list[string] {
	return list[string]{at, strings.Clone, strings.Clone}
}

func (l list[T]) count(p *model.Packet) int             { return len(*l.at(p)) }
func (l list[T]) literal(p *model.Packet, i int) string { return literal((*l.at(p))[i]) }

func (l list[T]) text(p *model.Packet, i int) string {
	item := (*l.at(p))[i]
	if text := l.format(item); !isLiteral(text) && l.parse(text) == item {
		return text
	}
	return literal(item)
}

func (l list[T]) add(p *model.Packet, text string) error {
	if !isLiteral(text) || !l.decode(p, []byte(text[len(literalMark):])) {
		*l.at(p) = append(*l.at(p), l.parse(text))
	}
	return nil
}

func (l list[T]) decode(p *model.Packet, raw []byte) bool {
	item, ok := decodeExactly[T](raw)
	if ok {
		*l.at(p) = append(*l.at(p), item)
	}
	return ok
}

func (l list[T]) declare(p *model.Packet) {
	if *l.at(p) == nil {
		*l.at(p) = []T{}
	}
}

func (l list[T]) remove(p *model.Packet, i int) {
	if *l.at(p) = slices.Delete(slices.Clone(*l.at(p)), i, i+1); l.count(p) == 0 {
		*l.at(p) = nil
	}
}

type single[T any] struct {
	at     func(*model.Packet) *T
	parse  func(string) (T, error)
	format func(T) string
}

func textValue(at func(*model.Packet) *string) single[string] {
	return single[string]{at, func(text string) (string, error) { return text, nil }, strings.Clone}
}

func choice[T ~string](what string, allowed []T, at func(*model.Packet) *T) single[T] {
	parse := func(text string) (T, error) {
		value, err := model.OneOf(what, strings.Trim(norm.NFKC.String(text), "`*. "), allowed)
		if err != nil {
			return "", invalid("%v", err)
		}
		return value, nil
	}
	return single[T]{at, parse, func(value T) string { return string(value) }}
}

func (s single[T]) count(*model.Packet) int               { return 1 }
func (s single[T]) declare(*model.Packet)                 {}
func (s single[T]) remove(p *model.Packet, _ int)         { *s.at(p) = *new(T) }
func (s single[T]) literal(p *model.Packet, _ int) string { return literal(*s.at(p)) }

func (s single[T]) text(p *model.Packet, _ int) string {
	text := s.format(*s.at(p))
	if back, err := s.parse(text); err == nil && !isLiteral(text) && (reflect.DeepEqual(back, *s.at(p)) || literal(back) == literal(*s.at(p))) {
		return text
	}
	return literal(*s.at(p))
}

func (s single[T]) add(p *model.Packet, text string) error {
	if text == "" || isLiteral(text) && s.decode(p, []byte(text[len(literalMark):])) {
		return nil
	}
	value, err := s.parse(text)
	if err == nil {
		*s.at(p) = value
	}
	return err
}

func (s single[T]) decode(p *model.Packet, raw []byte) bool {
	value, ok := decodeExactly[T](raw)
	if ok {
		*s.at(p) = value
	}
	return ok
}
