package packetfile

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
	"baton/model/guide"
)

// Schema gives the JSON Schema of a packet's JSON form.
func Schema() (string, error) {
	schema, err := jsonschema.For[model.Packet](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time]():         {Type: "string", Format: "date-time"},
		reflect.TypeFor[json.RawMessage]():   {Types: []string{"object", "boolean"}},
		reflect.TypeFor[model.Kind]():        Enum(model.Kinds()),
		reflect.TypeFor[model.Objective]():   Enum(model.Objectives()),
		reflect.TypeFor[model.Field]():       Enum(model.Fields()),
		reflect.TypeFor[model.StepStatus]():  Enum(model.StepStatuses()),
		reflect.TypeFor[model.RiskKind]():    Enum(model.RiskKinds()),
		reflect.TypeFor[model.CheckStatus](): Enum(model.CheckStatuses()),
		reflect.TypeFor[model.Standing]():    Enum(model.Standings()),
	}})
	if err != nil {
		return "", model.Errorf(model.CodeFault, "build the schema: %w", err)
	}
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "Baton handoff packet"
	schema.Description = "A missing section is an absent key, and one declared as None is an empty list. Which fields are required depends on the kind; baton lint checks that."
	for _, f := range model.Fields() {
		schema.Properties[string(f)].Description = guide.For(f).Hint
	}
	schema.Properties["kind_guessed"].Description = "Set when the source named no kind."
	schema.Properties["inherited"].Description = "The fields carried forward from the task's previous handoff."
	forbidNull(schema)
	return indented(schema), nil
}

// forbidNull undoes the allowance made for Go's nil, which a packet writes as an absent key.
func forbidNull(schema *jsonschema.Schema) {
	if len(schema.Types) == 2 && schema.Types[0] == "null" {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	for _, property := range schema.Properties {
		forbidNull(property)
	}
}

// Enum is the schema of a string that has one of the values.
func Enum[T ~string](values []T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}
