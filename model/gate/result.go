package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"baton/model"
	"baton/model/plain"
	"baton/model/readback"
)

// ReadResult reads a result as a receiver sent it: the result object, the bare
// output as JSON, a chat reply that holds a result, or else commentary, which
// becomes the summary. Its status is empty if the text names none.
func ReadResult(text string) (model.Result, error) {
	if len(text) > readback.MaxBytes {
		return model.Result{}, errTooLarge()
	}
	text = strings.TrimSpace(text)
	if block := wholeFence().FindStringSubmatch(text); block != nil && json.Valid([]byte(block[1])) {
		text = block[1]
	}
	if json.Valid([]byte(text)) {
		return resultFromJSON([]byte(text))
	}
	if strings.HasPrefix(text, `{`) {
		return model.Result{}, model.Errorf(model.CodeInvalid, "the result starts as JSON but cannot be read: %w", json.Unmarshal([]byte(text), new(any)))
	}
	switch reply, err := readback.Find(text); {
	case err == nil && reply.Result != nil:
		return *reply.Result, nil
	case err != nil && statusLine().MatchString(text):
		return model.Result{}, err // or an unreadable report of failure would pass for commentary on a success
	}
	return model.Result{Summary: text}, nil
}

var (
	wholeFence = plain.Pattern("(?s)^```\\w*\\s*\n(.*)\n\\s*```$")
	statusLine = plain.Pattern(`(?im)^\W*status\W*:`)
)

func errTooLarge() error {
	return model.Errorf(model.CodeInvalid, "the result is over %d MB; keep large output in a file and name that", readback.MaxBytes>>20)
}

// resultFromJSON tells the result object from bare output by its keys.
func resultFromJSON(data []byte) (model.Result, error) {
	var fields map[string]json.RawMessage
	var status string
	_ = json.Unmarshal(data, &fields) // anything but an object is bare output, and has no fields
	_ = json.Unmarshal(fields["status"], &status)
	outcome, err := model.OneOf("status", status, model.Outcomes())
	onlyOwnKeys := len(fields) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool {
		return !slices.Contains([]string{"status", "summary", "output", "checks"}, key)
	})
	if isResult := onlyOwnKeys || err == nil && fields["output"] != nil; !isResult {
		return model.Result{Status: outcome, Output: data}, nil
	}
	var result model.Result
	if err := json.Unmarshal(data, &result); err != nil {
		return result, model.Errorf(model.CodeInvalid, `the result cannot be read (%w); send {"status", "summary", "output", "checks": [{"command", "status"}]}`, err)
	}
	result.Status = cmp.Or(outcome, result.Status)
	return result, nil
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
		statuses := []model.CheckStatus{model.Passed, model.Failed, model.NotRun}
		if r.Checks[i].Status, err = model.OneOf("status of a check", string(cmp.Or(check.Status, model.NotRun)), statuses); err != nil {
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

// Fit holds a result against the packet's schema. It gives the result to store, or the
// refusal to record. A failure needs no output. The error is for a result or schema that cannot be read.
func Fit(schema json.RawMessage, r model.Result) (model.Result, *model.ResultRefused, error) {
	r, err := tidy(r)
	if err != nil || len(schema) == 0 || r.Output == nil && r.Status == model.Failure {
		return r, nil, err
	}
	resolved, err := resolve(schema)
	if err != nil {
		return r, nil, model.Errorf(model.CodeInvalid, "the packet's expected_output_schema cannot be used: %s; its giver must mend it", plain.Line(err.Error()))
	}
	if r.Output == nil {
		// A schema may ask for just the keys that a result has.
		if whole, _ := json.Marshal(r); len(resolved.Schema().Required) > 0 && validate(resolved, whole) == nil {
			r.Output = whole
			return r, nil, nil
		}
	} else if err = validate(resolved, r.Output); err == nil {
		return r, nil, nil
	}
	if r.Output == nil || r.Output[0] == '"' && resolved.Schema().Type != "string" {
		return r, &model.ResultRefused{Ambiguous: true, Result: r, Why: "this is an ambiguous completion: the packet requires output that fits its expected_output_schema, and the result has only commentary"}, nil
	}
	const longestReason = 400
	why := strings.TrimPrefix(err.Error(), "validating root: ")
	return r, &model.ResultRefused{Result: r, Why: "the output does not fit the packet's expected_output_schema: " + plain.Clip(why, longestReason)}, nil
}

func resolve(text json.RawMessage) (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(&jsonschema.ResolveOptions{Loader: func(*url.URL) (*jsonschema.Schema, error) {
		return nil, errors.New("remote references are not followed")
	}})
}

func validate(schema *jsonschema.Resolved, output []byte) error {
	var value any
	if err := json.Unmarshal(output, &value); err != nil {
		return err
	}
	return schema.Validate(value)
}
