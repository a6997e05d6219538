package mcpserver

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
	"baton/model/guide"
	"baton/model/packetfile"
)

func typeSchemas() map[reflect.Type]*jsonschema.Schema {
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[model.ID]():          {Type: "string"},
		reflect.TypeFor[model.EntryID]():     {Type: "string"},
		reflect.TypeFor[json.RawMessage]():   {Description: "Any JSON value."},
		reflect.TypeFor[packetJSON]():        packetSchema(),
		reflect.TypeFor[model.Outcome]():     packetfile.Enum(model.Outcomes()),
		reflect.TypeFor[model.StepStatus]():  packetfile.Enum(model.StepStatuses()),
		reflect.TypeFor[model.CheckStatus](): packetfile.Enum(model.CheckStatuses()),
		reflect.TypeFor[model.EntryKind]():   packetfile.Enum(model.EntryKinds()),
		reflect.TypeFor[effectAction]():      packetfile.Enum(effectActions),
		reflect.TypeFor[memoryAction]():      packetfile.Enum(memoryActions),
	}
}

// packetSchema asks for list items as the strings that a person would type, which costs an agent fewer tokens than objects.
func packetSchema() *jsonschema.Schema {
	text := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	texts := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "array", Items: text()} }
	yesNo := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "boolean"} }
	type properties = map[string]*jsonschema.Schema
	special := map[model.Field]*jsonschema.Schema{
		model.FieldKind:                 packetfile.Enum(model.Kinds()),
		model.FieldObjective:            packetfile.Enum(model.Objectives()),
		model.FieldExpectedOutputSchema: {Type: "object"},
		model.FieldAuthority:            {Type: "object", Properties: properties{"allowed_tools": texts(), "data_boundaries": texts(), "approval_required": yesNo()}},
		model.FieldMemory: {Type: "object", Properties: properties{
			"may_read": texts(), "may_write": yesNo(), "must_cite": yesNo(), "promoter": text(),
			"standing": packetfile.Enum(model.Standings()),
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
