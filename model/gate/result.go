package gate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"baton/model"
	"baton/model/outputschema"
	"baton/model/plain"
	"baton/model/readback"
)

var (
	wholeFence  = plain.Pattern("(?s)^```\\w*\\s*\n(.*)\n\\s*```$")
	statusLine  = plain.Pattern(`(?im)^\W*status\W*:`)
	failureWord = plain.Pattern(`(?i)^(?:fail|error)`)
)

// ReadResult reads a result as a receiver sent it: the result object, the bare
// output as JSON, a chat reply that holds a result, or else commentary, which
// becomes the summary. Its status is empty if the text names none.
func ReadResult(text string, schema json.RawMessage) (model.Result, error) {
	if len(text) > readback.MaxBytes {
		return model.Result{}, errTooLarge()
	}
	text = strings.TrimSpace(text)
	if block := wholeFence().FindStringSubmatch(text); block != nil && json.Valid([]byte(block[1])) {
		text = block[1]
	}
	if json.Valid([]byte(text)) {
		return resultFromJSON([]byte(text), schema)
	}
	switch reply, err := readback.Find(text); {
	case text == "":
		return model.Result{}, model.Errorf(model.CodeInvalid, "it is empty; send the result, or leave the file out")
	case err == nil && reply.Result != nil:
		return *reply.Result, nil
	case text[0] == '{':
		return model.Result{}, model.Errorf(model.CodeInvalid, "the result starts as JSON but cannot be read: %w", json.Unmarshal([]byte(text), new(any)))
	case err != nil && statusLine().MatchString(text) && len(schema) == 0:
		return model.Result{}, err // or an unreadable report of failure would pass for commentary on a success
	}
	return model.Result{Summary: text}, nil
}

func errTooLarge() error {
	return model.Errorf(model.CodeInvalid, "the result is over %d MB; keep large output in a file and name that", readback.MaxBytes>>20)
}

// resultFromJSON tells the result object from bare output, which may have a status or a summary of its own.
func resultFromJSON(data []byte, schemaText json.RawMessage) (model.Result, error) {
	fields := fieldsOf(data)
	var status string
	_ = json.Unmarshal(fields["status"], &status)
	outcome, _ := model.OneOf("status", status, model.Outcomes())
	if failureWord().MatchString(status) {
		outcome = model.Failure
	}
	wrapped := outcome != "" && fields["output"] != nil
	schema, err := outputschema.Read(schemaText)
	hasSchema := err == nil
	if !wrapped && hasSchema && schema.Check(data) == nil && (len(schema.Schema().Required) > 0 || !onlyResultKeys(fields)) {
		return model.Result{Status: outcome, Output: data}, nil
	}
	switch {
	case wrapped || onlyResultKeys(fields):
	case hasSchema && outcome == model.Failure:
		return model.Result{Status: outcome, Summary: string(data)}, nil
	case hasSchema:
		return model.Result{Status: outcome, Output: data}, nil
	default:
		return model.Result{Status: cmp.Or(outcome, model.Outcome(status)), Output: data}, nil
	}
	var result model.Result
	if err := json.Unmarshal(data, &result); err != nil {
		// The reply reader takes looser forms, such as checks written as lines.
		if reply, _ := readback.Find(string(data)); reply.Result != nil {
			return *reply.Result, nil
		}
		return result, model.Errorf(model.CodeInvalid, `the result cannot be read (%w); send {"status", "summary", "output", "checks": [{"command", "status"}]}`, err)
	}
	result.Status = cmp.Or(outcome, result.Status)
	return result, nil
}

// fieldsOf gives an object's members by their names in lower case. Anything else is bare output, and has none.
func fieldsOf(data []byte) map[string]json.RawMessage {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(data, &members)
	fields := map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		fields[strings.ToLower(name)] = members[name]
	}
	return fields
}

func onlyResultKeys(fields map[string]json.RawMessage) bool {
	return len(fields) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool {
		return !slices.Contains([]string{"status", "summary", "output", "checks"}, key)
	})
}
