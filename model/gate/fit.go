package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"baton/model"
	"baton/model/outputschema"
	"baton/model/plain"
	"baton/model/readback"
)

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
		// A tool's argument that has no declared type often arrives as JSON inside a string.
		var inner string
		if json.Unmarshal(r.Output, &inner) == nil && schema.Check([]byte(inner)) == nil {
			r.Output = json.RawMessage(inner)
			r, err = tidy(r)
			return r, nil, err
		}
	}
	if r.Output == nil || r.Output[0] == '"' && schema.Schema().Type != "string" {
		const why = "this is an ambiguous completion: the packet requires output that fits its expected_output_schema, and the result has only commentary"
		return r, &model.ResultRefused{Ambiguous: true, Result: r, Why: why}, nil
	}
	const longestReason = 400
	why := plain.Clip(err.Error(), longestReason)
	return r, &model.ResultRefused{Result: r, Why: "the output does not fit the packet's expected_output_schema: " + why}, nil
}
