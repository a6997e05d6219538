package mcpserver

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
	"baton/model/guide"
)

// packetJSON is a packet as an agent sent it. The packet reader takes more forms than the schema advertises.
type packetJSON struct{ json.RawMessage }

func typeSchemas() map[reflect.Type]*jsonschema.Schema {
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[model.ID]():          {Type: "string"},
		reflect.TypeFor[model.EntryID]():     {Type: "string"},
		reflect.TypeFor[json.RawMessage]():   {Description: "Any JSON value."},
		reflect.TypeFor[packetJSON]():        packetSchema(),
		reflect.TypeFor[model.Outcome]():     enum(model.Outcomes()),
		reflect.TypeFor[model.StepStatus]():  enum(model.StepStatuses()),
		reflect.TypeFor[model.CheckStatus](): enum([]model.CheckStatus{model.Passed, model.Failed, model.NotRun}),
		reflect.TypeFor[model.EntryKind]():   enum(model.EntryKinds()),
		reflect.TypeFor[effectAction]():      enum(effectActions),
		reflect.TypeFor[memoryAction]():      enum(memoryActions),
	}
}

func enum[T ~string](values []T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// packetSchema asks for list items as the strings that a person would type, which costs an agent fewer tokens than objects.
func packetSchema() *jsonschema.Schema {
	text := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	texts := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "array", Items: text()} }
	yesNo := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "boolean"} }
	type properties = map[string]*jsonschema.Schema
	special := map[model.Field]*jsonschema.Schema{
		model.FieldKind:                 enum(model.Kinds()),
		model.FieldObjective:            enum(model.Objectives()),
		model.FieldExpectedOutputSchema: {Type: "object"},
		model.FieldAuthority:            {Type: "object", Properties: properties{"allowed_tools": texts(), "data_boundaries": texts(), "approval_required": yesNo()}},
		model.FieldMemory: {Type: "object", Properties: properties{
			"may_read": texts(), "may_write": yesNo(), "must_cite": yesNo(), "promoter": text(),
			"standing": enum([]model.Standing{model.Advisory, model.Authoritative}),
		}},
	}
	schema := &jsonschema.Schema{Type: "object", Properties: properties{}}
	for _, f := range model.Fields() {
		advice, field := guide.For(f), special[f]
		switch {
		case field != nil:
			field.Description = advice.Hint
		case f.IsList():
			field = texts()
			field.Description = advice.Hint + " An item: " + advice.Example
		default:
			field = text()
			field.Description = advice.Hint
		}
		schema.Properties[string(f)], schema.PropertyOrder = field, append(schema.PropertyOrder, string(f))
	}
	return schema
}

// simplify gives each value one type, where inference allows null too: some clients refuse a list of types.
func simplify(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	simplify(schema.Items)
	for _, property := range schema.Properties {
		simplify(property)
	}
}
