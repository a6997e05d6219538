package model

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Event is one thing that happened. Events are only ever appended, and
// replaying them in order gives the state.
type Event struct {
	Seq int64
	Stamp
	// Handoff and Task are empty for an event that concerns only a context, or none.
	Handoff ID
	Task    string
	Context string
	Change  Change
	// Purged is set once the event's text has been removed.
	Purged bool
}

// EventType is the stable name of a sort of event.
type EventType string

// Change is what an event says. It is a struct whose fields tagged
// `baton:"text"` hold what people and agents wrote; those are stored apart, so
// that they can be purged. The other fields must be enough to replay the change.
type Change interface {
	Type() EventType
	// Describe completes a sentence whose subject is the actor: "offered rev 2 to executor".
	Describe() string
}

// handoffChange is a change to the event's handoff. It reads nothing but the
// handoff and the event, so one handoff can be replayed alone.
type handoffChange interface{ applyTo(h *Handoff, e Event) }

// taskChange is a change to the event's task.
type taskChange interface{ applyToTask(t *Task, e Event) }

// SearchText is what full-text search knows of the event.
func (e Event) SearchText() string {
	if searchable, ok := e.Change.(interface{ searchText() string }); ok {
		return searchable.searchText()
	}
	return ""
}

type changeDecoder func(parts ...[]byte) (Change, error)

var changeDecoders = map[EventType]changeDecoder{}

// register makes stored events of the given types decode as T.
func register[T Change](types ...EventType) {
	for _, eventType := range types {
		changeDecoders[eventType] = decodeChange[T]
	}
}

// EventTypes lists every type of event.
func EventTypes() []EventType { return slices.Sorted(maps.Keys(changeDecoders)) }

func decodeChange[T Change](parts ...[]byte) (Change, error) {
	var change T
	for _, part := range parts {
		if len(part) == 0 {
			continue
		}
		if err := Decode(part, &change); err != nil {
			return nil, err
		}
	}
	return change, nil
}

// DecodeChange is the inverse of EncodeChange. The text is empty once purged.
func DecodeChange(eventType EventType, facts, text []byte) (Change, error) {
	decode, known := changeDecoders[eventType]
	if !known {
		return nil, Errorf(CodeFault, "the store holds a %q event, which this Baton does not know; upgrade Baton", eventType)
	}
	return decode(facts, text)
}

// EncodeChange gives a change's stored form, two JSON objects: the facts, and
// the text, which is nil when there is none.
func EncodeChange(change Change) (facts, text []byte, err error) {
	whole, err := json.Marshal(change)
	if err != nil {
		return nil, nil, err
	}
	var kept map[string]json.RawMessage
	if err := json.Unmarshal(whole, &kept); err != nil {
		return nil, nil, err
	}
	apart := map[string]json.RawMessage{}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(change)) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if value, stated := kept[key]; stated && field.Tag.Get("baton") == "text" {
			apart[key] = value
			delete(kept, key)
		}
	}
	if len(apart) == 0 {
		return whole, nil, nil
	}
	if facts, err = json.Marshal(kept); err != nil {
		return nil, nil, err
	}
	text, err = json.Marshal(apart)
	return facts, text, err
}
