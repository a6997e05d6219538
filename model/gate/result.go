package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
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
	var fields map[string]json.RawMessage
	var status string
	_ = json.Unmarshal(data, &fields) // anything but an object is bare output, and has no fields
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

func onlyResultKeys(fields map[string]json.RawMessage) bool {
	return len(fields) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool {
		return !slices.Contains([]string{"status", "summary", "output", "checks"}, key)
	})
}

// tidy refuses a result that no packet could accept, and puts it in its stored form.
func tidy(r model.Result) (model.Result, error) {
	if len(r.Summary)+len(r.Output) > readback.MaxBytes {
		return r, errTooLarge()
	}
	var err error
	if r.Status, err = model.OneOf("status", string(cmp.Or(r.Status, model.Success)), model.Outcomes()); err != nil {
		return r, model.Errorf(model.CodeResult, "%w", err)
	}
	r.Checks = append([]model.Check(nil), r.Checks...)
	for i, check := range r.Checks {
		if r.Checks[i].Status, err = model.OneOf("status of a check", string(cmp.Or(check.Status, model.NotRun)), model.CheckStatuses()); err != nil {
			return r, model.Errorf(model.CodeResult, "%w", err)
		}
	}
	if output := bytes.TrimSpace(r.Output); len(output) == 0 || string(output) == "null" {
		r.Output = nil
	} else if r.Output, err = json.Marshal(r.Output); err != nil {
		return r, model.Errorf(model.CodeInvalid, "the output is not JSON: %w", errors.Unwrap(err))
	}
	return r, nil
}

// Fit holds a result against the packet's schema. It gives the result to store, or the refusal
// to record. A failure needs no output. The error is for a result or schema that cannot be read.
func Fit(schemaText json.RawMessage, r model.Result) (model.Result, *model.ResultRefused, error) {
	r, err := tidy(r)
	if err != nil || len(schemaText) == 0 || r.Output == nil && r.Status == model.Failure {
		return r, nil, err
	}
	schema, err := outputschema.Read(schemaText)
	if err != nil {
		return r, nil, model.Errorf(model.CodeInvalid, "the packet's expected_output_schema cannot be used: %s; its giver must mend it", plain.Line(err.Error()))
	}
	if r.Output != nil {
		if err = schema.Check(r.Output); err == nil {
			return r, nil, nil
		}
	}
	if r.Output == nil || r.Output[0] == '"' && schema.Schema().Type != "string" {
		const why = "this is an ambiguous completion: the packet requires output that fits its expected_output_schema, and the result has only commentary"
		return r, &model.ResultRefused{Ambiguous: true, Result: r, Why: why}, nil
	}
	const longestReason = 400
	why := plain.Clip(strings.TrimPrefix(err.Error(), "validating root: "), longestReason)
	return r, &model.ResultRefused{Result: r, Why: "the output does not fit the packet's expected_output_schema: " + why}, nil
}
