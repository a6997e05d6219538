// Package outputschema reads a packet's expected_output_schema, and holds output against it.
package outputschema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
)

// Schema is a JSON Schema that can be used safely.
type Schema struct{ *jsonschema.Resolved }

// Read refuses a schema that is malformed, refers to anything outside itself, or loops.
func Read(text json.RawMessage) (Schema, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("it has a JSON %s where a schema cannot", mistyped.Value)
		}
		return Schema{}, err
	}
	// The validator knows two drafts, each by one exact address. Any other is read as the nearer of them.
	if strings.Contains(schema.Schema, "draft-0") {
		schema.Schema = "http://json-schema.org/draft-07/schema#"
	} else {
		schema.Schema = ""
	}
	if hasLoop(text) {
		return Schema{}, errors.New("a $ref leads back to itself")
	}
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{Loader: func(*url.URL) (*jsonschema.Schema, error) {
		return nil, errors.New("remote references are not followed")
	}})
	if err == nil {
		err = validateTypes(&schema)
	}
	return Schema{resolved}, err
}

// validateTypes finds misspelt type names, which the library lets through.
func validateTypes(schema *jsonschema.Schema) error {
	if schema == nil {
		return nil
	}
	known := []string{"object", "array", "string", "number", "integer", "boolean", "null"}
	for _, name := range append([]string{schema.Type}, schema.Types...) {
		if name != "" && !slices.Contains(known, name) {
			return fmt.Errorf("%q is not one of the types %s", name, model.List(known))
		}
	}
	children := slices.Concat([]*jsonschema.Schema{schema.Items, schema.AdditionalProperties, schema.Not},
		schema.AllOf, schema.AnyOf, schema.OneOf, schema.PrefixItems)
	for _, named := range []map[string]*jsonschema.Schema{schema.Properties, schema.Defs, schema.Definitions} {
		for _, key := range slices.Sorted(maps.Keys(named)) {
			children = append(children, named[key])
		}
	}
	for _, child := range children {
		if err := validateTypes(child); err != nil {
			return err
		}
	}
	return nil
}

// Check says why the output does not fit, or is nil if it does.
func (s Schema) Check(output []byte) error {
	var value any
	if err := json.Unmarshal(output, &value); err != nil {
		return err
	}
	if err := s.Validate(value); err != nil {
		return errors.New(strings.NewReplacer("validating root: ", "", "<invalid reflect.Value>", "null").Replace(err.Error()))
	}
	return nil
}
