package outputschema_test

import (
	"strings"
	"testing"

	"baton/model/outputschema"
)

func TestUnusableSchemasAreRefusedWithTheCause(t *testing.T) {
	for schema, cause := range map[string]string{
		`{"required": "id"}`:                         "a JSON string",
		`{"properties": {"id": {"type": "int"}}}`:    `"int" is not one of the types`,
		`{"$ref": "#"}`:                              "leads back to itself",
		`{"$ref": "https://schemas.invalid/a.json"}`: "remote references are not followed",
	} {
		if _, err := outputschema.Read([]byte(schema)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", schema, err, cause)
		}
	}
}

func TestOutputIsHeldToARecursiveSchemaOfAnyDraft(t *testing.T) {
	for _, draft := range []string{"", "http://json-schema.org/draft-04/schema#", "https://json-schema.org/draft/2019-09/schema"} {
		schema, err := outputschema.Read([]byte(`{"$schema": "` + draft + `", "required": ["id"], "properties": {"child": {"$ref": "#"}}}`))
		if err != nil {
			t.Fatalf("%q: %v", draft, err)
		}
		for output, fits := range map[string]bool{`{"id": 1, "child": {"id": 2}}`: true, `{"id": 1, "child": {}}`: false, `{"id":`: false} {
			if err := schema.Check([]byte(output)); (err == nil) != fits {
				t.Errorf("%q, %s: got %v", draft, output, err)
			}
		}
	}
}
