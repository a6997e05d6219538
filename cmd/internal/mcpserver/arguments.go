package mcpserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
)

// Caller is part of every tool's arguments, because subagents share one connection.
type Caller struct {
	As       string `json:"as" jsonschema:"Your own name, such as planner or executor. Use the same one on every call."`
	Run      string `json:"run,omitempty" jsonschema:"Your session or run id, if you know it."`
	Worktree string `json:"worktree,omitempty" jsonschema:"The absolute path of your git worktree, if it is not the project's main folder."`
}

func (c Caller) caller() Caller { return c }

type arguments interface{ caller() Caller }

// Target is part of the arguments of every tool that acts on one handoff.
type Target struct {
	ID model.ID `json:"id" jsonschema:"The handoff, such as H-12."`
}

func decode[In arguments](raw json.RawMessage, in *In, schema *jsonschema.Schema) error {
	if len(raw) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(in)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := cmp.Or(mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:], "arguments")
		if list := schema.Properties[name]; list != nil && list.Items != nil && mistyped.Type.Kind() != reflect.Slice {
			name = "each item of " + name
		}
		return model.Errorf(model.CodeUsage, "%s must be %s, not %s", name, typeInWords(mistyped.Type), mistyped.Value)
	}
	if err != nil && model.CodeOf(err) == model.CodeFault {
		return model.Errorf(model.CodeUsage, "%s; this tool takes %s", strings.TrimPrefix(err.Error(), "json: "), model.List(schema.PropertyOrder))
	}
	return err
}

func typeInWords(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[model.ID]():
		return `a string such as "H-12"`
	case t.Kind() == reflect.Slice:
		return "an array"
	case t.Kind() == reflect.Int:
		return "a whole number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Struct:
		return "an object"
	}
	return "a string"
}
