package packetfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"baton/model"
	"baton/model/plain"
)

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
