package gate_test

import (
	"strings"
	"testing"

	"baton/model"
	"baton/model/gate"
)

const (
	needsID      = `{"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}`
	needsSummary = `{"type": "object", "required": ["summary"], "properties": {"summary": {"type": "string"}}, "additionalProperties": false}`
	tree         = `{"type": "object", "properties": {"children": {"type": "array", "items": {"$ref": "#"}}}}`
)

// submit says in a word or two what becomes of a result.
func submit(text, schema string) string {
	result, err := gate.ReadResult(text, []byte(schema))
	if err != nil {
		return "error: " + err.Error()
	}
	switch result, refused, err := gate.Fit([]byte(schema), result); {
	case err != nil:
		return "error: " + err.Error()
	case refused == nil:
		return strings.TrimSpace(string(result.Status) + " " + string(result.Output))
	case refused.Ambiguous:
		return "ambiguous"
	}
	return "misfit"
}

func TestResults(t *testing.T) {
	for _, c := range []struct{ text, schema, want string }{
		{`{"status": "Partial", "output": {"id": "a"}}`, needsID, `partial {"id":"a"}`},
		{`{"id": "a"}`, needsID, `success {"id":"a"}`},
		{"```json\n{\"id\": \"a\"}\n```", needsID, `success {"id":"a"}`},
		{"All set.\n\nRESULT\nStatus: success\nOutput: {\"id\": \"a\"}", needsID, `success {"id":"a"}`},
		{`{"id": "a", "status": "shipped"}`, needsID, `success {"id":"a","status":"shipped"}`},
		{`{"summary": "short"}`, needsSummary, `success {"summary":"short"}`},
		{`{"children": [{"children": []}]}`, tree, `success {"children":[{"children":[]}]}`},
		{`{"status": "failure", "summary": "no access"}`, needsID, "failure"},
		{`{"status": "failed", "error": "no access"}`, needsID, "failure"},
		{`{"status": "success", "checks": ["go test ./...: passed"]}`, "", "success"},
		{`{"Status": "Failure", "Summary": "no access"}`, "", "failure"},
		{`{"status": "success", "output": "{\"id\": \"a\"}"}`, needsID, `success {"id":"a"}`},
		{"It should work now.", "", "success"},

		{"It should work now.", needsID, "ambiguous"},
		{"It should work now.", needsSummary, "ambiguous"},
		{"Status: looks fine to me", needsID, "ambiguous"},
		{`{"status": "success", "summary": "done"}`, needsID, "ambiguous"},
		{`{"status": "success", "summary": "done"}`, `{"type": "object"}`, "ambiguous"},
		{`{"status": "partial", "output": "mostly done"}`, needsID, "ambiguous"},
		{`{"id": 7}`, needsID, "misfit"},
		{`{"status": "failure", "output": []}`, needsID, "misfit"},
		{`[]`, `{"$schema": "http://json-schema.org/draft-04/schema#", "type": "object"}`, "misfit"},
		{`[]`, `{"$schema": "https://json-schema.org/draft/2019-09/schema", "type": "array"}`, "success []"},
	} {
		if got := submit(c.text, c.schema); got != c.want {
			t.Errorf("%s against %s: got %s, want %s", c.text, c.schema, got, c.want)
		}
	}
}

func TestUnreadableResultsAndSchemas(t *testing.T) {
	const loop = "leads back to itself"
	for _, c := range []struct{ text, schema, cause string }{
		{" \n", "", "empty"},
		{`{"status": "success", "summ`, "", "cannot be read"},
		{`{"status": "blocked", "reason": "no access"}`, "", `unknown status "blocked"`},
		{"RESULT\nStatus: blocked\nSummary: no access", "", "use one of"},
		{strings.Repeat("x", 2<<20), "", "over 1 MB"},
		{`{}`, `{"$ref": "https://example.com/schema.json"}`, "remote references"},
		{`{}`, `{"$ref": "file:///schema.json"}`, "remote references"},
		{`{}`, `{"$ref": "#"}`, loop},
		{`{}`, `{"$defs": {"a b": {"anyOf": [{"$ref": "#/$defs/a%20b"}]}}, "$ref": "#/$defs/a%20b"}`, loop},
		{`{}`, `{"$anchor": "top", "not": {"$ref": "#top"}}`, loop},
		{`{}`, `{"$id": "https://example.com/a.json", "allOf": [{"$ref": "a.json"}]}`, loop},
	} {
		if got := submit(c.text, c.schema); !strings.HasPrefix(got, "error") || !strings.Contains(got, c.cause) {
			t.Errorf("%.60s against %s: got %s, want %s", c.text, c.schema, got, c.cause)
		}
	}
}

func TestBounds(t *testing.T) {
	bounds := gate.BoundsOf(model.Packet{
		Scope:      []string{"/src/shop/billing/", "orders/api.go", "Do not touch billing/keys/"},
		OutOfScope: []string{"billing/legacy/**", "Everything else in orders/", "No new dependencies"},
	}, "/src/shop")
	for path, want := range map[string]gate.Place{
		"billing/a.go": gate.InScope, "orders/api.go": gate.InScope, "go.mod": gate.Outside,
		"billing/keys/live": gate.Excluded, "billing/legacy/a.go": gate.Excluded, "orders/db.go": gate.Excluded,
	} {
		if got, _ := bounds.Place(path); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	onlyExclusions := gate.BoundsOf(model.Packet{Scope: []string{"The billing code"}, OutOfScope: []string{"vendor/"}}, "")
	if got, _ := onlyExclusions.Place("a.go"); got != gate.InScope {
		t.Errorf("with no path in scope, a.go is %s", got)
	}
}
