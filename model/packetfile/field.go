package packetfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"baton/model"
	"baton/model/plain"
)

// Items is a field's editable text: one string per item, or one for a value.
// It is nil for a missing field and empty for one declared as "None".
func Items(p model.Packet, f model.Field) []string {
	if !p.Has(f) {
		return nil
	}
	c := codecOf(f)
	items := make([]string, c.count(&p))
	for i := range items {
		items[i] = c.text(&p, i)
	}
	return items
}

// SetItems is the inverse of Items. Nil removes the field, and empty declares
// it "None". On an error the packet is left as it was.
func SetItems(p *model.Packet, f model.Field, items []string) error {
	var edited model.Packet
	c := codecOf(f)
	if c == nil {
		return unknownField(f)
	}
	if items != nil {
		c.declare(&edited)
	}
	if !f.IsList() && len(items) > 1 {
		items = []string{strings.Join(items, "\n")}
	}
	for _, item := range items {
		if err := c.add(&edited, item); err != nil {
			return err
		}
	}
	if f == model.FieldKind && edited.Kind != p.Kind {
		p.KindGuessed = false
	}
	p.Take(f, edited)
	return nil
}

func unknownField(f model.Field) error {
	return model.Errorf(model.CodeUsage, "a packet has no field %q; use one of %s", f, model.List(model.Fields()))
}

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
		model.FieldDeadline: single[time.Time]{func(p *P) *time.Time { return &p.Deadline }, ParseDeadline, formatDeadline},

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
	if back, err := s.parse(text); err == nil && !isLiteral(text) && literal(back) == literal(*s.at(p)) {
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

// decodeExactly refuses unknown keys, and values that the packet's types allow but its rules do not.
func decodeExactly[T any](raw []byte) (value T, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&value) != nil {
		return value, false
	}
	switch v := any(value).(type) {
	case json.RawMessage:
		return any(respelled(v)).(T), true
	case model.Kind:
		return value, slices.Contains(model.Kinds(), v)
	case model.Objective:
		return value, slices.Contains(model.Objectives(), v)
	case model.Step:
		return value, unsetOr(v.Status, model.StepStatuses())
	case model.Risk:
		return value, unsetOr(v.Kind, model.RiskKinds())
	case model.Check:
		return value, unsetOr(v.Status, model.CheckStatuses())
	case *model.MemoryRights:
		return value, v != nil && unsetOr(v.Standing, model.Standings())
	}
	return value, true
}

func unsetOr[T ~string](value T, allowed []T) bool {
	return value == "" || slices.Contains(allowed, value)
}

// literalMark introduces an item's JSON, for the rare item that no plain wording would give back exactly.
const literalMark = "literal: "

func literal[T any](value T) string { return literalMark + string(encode(value, "")) }

func isLiteral(text string) bool {
	return strings.HasPrefix(text, literalMark) && json.Valid([]byte(text[len(literalMark):]))
}

// encode gives JSON that is safe to print: what a terminal would act on is escaped, and nothing else is.
func encode[T any](value T, indent string) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // only a schema that is not JSON could fail, and no reader or editor lets one in
	var safe []byte
	for _, r := range strings.TrimSpace(buffer.String()) {
		if !plain.Unsafe(r) && r != '\u00a0' {
			safe = utf8.AppendRune(safe, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	return safe
}

func parseSchema(text string) (json.RawMessage, error) {
	if _, err := parseJSON(text); err != nil {
		return nil, invalid("the output schema is not JSON: %v", err)
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, []byte(text))
	return respelled(compact.Bytes()), err
}

var jsonString = plain.Pattern(`"(?:[^"\\]|\\.)*"`)

// respelled escapes a schema's strings in one fixed way, so that its digest does not depend on how a file did.
func respelled(schema json.RawMessage) json.RawMessage {
	return jsonString().ReplaceAllFunc(schema, func(quoted []byte) []byte {
		text, _ := decodeExactly[string](quoted)
		quoted, _ = json.Marshal(text) // a string always encodes
		return quoted
	})
}

func formatSchema(schema json.RawMessage) string { return string(encode(schema, "  ")) }
