// Package outputschema reads a packet's expected_output_schema, and holds output against it.
package outputschema

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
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
	return Schema{resolved}, err
}

// Check says why the output does not fit, or is nil if it does.
func (s Schema) Check(output []byte) error {
	var value any
	if err := json.Unmarshal(output, &value); err != nil {
		return err
	}
	return s.Validate(value)
}
