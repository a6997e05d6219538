package lint

import (
	"slices"

	"baton/model"
	"baton/model/guide"
	"baton/model/outputschema"
	"baton/model/packetfile"
	"baton/model/toolrule"
)

func checkValues(s *subject) {
	for _, problem := range s.doc.Problems {
		fix := "Correct the value, or remove it."
		if example := guide.For(problem.Field).Example; example != "" && !problem.Field.IsList() {
			fix = "Correct the value, as in: " + example
		}
		finding := s.report(problem.Field, whole, fix, "%s", problem.Message)
		finding.Line = max(problem.Line, s.firstLine())
	}
	checkOneOf(s, model.FieldKind, whole, "kind", s.Kind, model.Kinds())
	checkOneOf(s, model.FieldObjective, whole, "objective", s.Objective, model.Objectives())
	for i, step := range s.Progress {
		checkOneOf(s, model.FieldProgress, i, "status", step.Status, model.StepStatuses())
	}
	for i, check := range s.Verification {
		checkOneOf(s, model.FieldVerification, i, "status", check.Status, model.CheckStatuses())
	}
	for i, risk := range s.Risks {
		checkOneOf(s, model.FieldRisks, i, "kind of risk", risk.Kind, model.RiskKinds())
	}
	if s.Memory != nil {
		checkOneOf(s, model.FieldMemory, whole, "standing", s.Memory.Standing, model.Standings())
	}
	for _, rule := range s.AllowedTools() {
		if _, err := toolrule.Parse(rule); err != nil && !s.KindGuessed {
			s.report(model.FieldAuthority, whole, "Write a tool's name, or a rule such as Bash(go test:*).", "%v", err)
		}
	}
}

func checkOneOf[T ~string](s *subject, f model.Field, item int, what string, value T, allowed []T) {
	if value != "" && !slices.Contains(allowed, value) {
		s.report(f, item, "Use one of "+model.List(allowed)+".", "%s is not a known %s", s.quote(string(value)), what)
	}
}

func (s *subject) hasProblem(f model.Field) bool {
	return slices.ContainsFunc(s.doc.Problems, func(p packetfile.Problem) bool { return p.Field == f })
}

func checkSchema(s *subject) {
	if len(s.ExpectedOutputSchema) == 0 {
		return
	}
	if _, err := outputschema.Read(s.ExpectedOutputSchema); err != nil {
		s.report(model.FieldExpectedOutputSchema, whole, "Write a JSON Schema, such as "+guide.For(model.FieldExpectedOutputSchema).Example+".",
			"the output schema is invalid, so no result could satisfy it: %v", err)
	}
}

func checkDeadline(s *subject) {
	if !s.Deadline.IsZero() && s.Deadline.Before(s.env.Now) && !s.finished() {
		s.report(model.FieldDeadline, whole, "Set a deadline that the receiver can still meet.",
			"the deadline, %s, has already passed", s.Deadline.Format("2006-01-02 15:04 MST"))
	}
}
