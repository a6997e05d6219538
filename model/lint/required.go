package lint

import (
	"slices"

	"baton/model"
	"baton/model/guide"
)

func checkEmpty(s *subject) {
	if s.SaysNothing() {
		s.report(model.FieldGoal, whole, "Say where the work stands and what to do next.", "the packet says nothing")
	}
}

func checkRequired(s *subject) {
	for _, f := range s.Kind.Required() {
		if s.Meets(f) || s.hasProblem(f) || f == model.FieldNextAction && s.finished() || s.KindGuessed && s.excused(f) {
			continue
		}
		finding := s.report(f, whole, s.addFix(f), "%s", s.absence(f))
		if s.KindGuessed {
			finding.Severity = Warning
		}
	}
}

// excused reports whether a free-form file, which was not written to a kind's list, can do without a field.
func (s *subject) excused(f model.Field) bool {
	switch f {
	case s.actionField():
		return s.finished() || s.delegates() || s.onlyObserves() // observations-only says it better
	case model.FieldCurrentState:
		return s.Filled(model.FieldEvidence) || s.Filled(model.FieldFacts) || s.delegates() || s.hasEndTime()
	case model.FieldVerification:
		return slices.ContainsFunc(s.in(model.FieldDoneCriteria), func(p passage) bool { return p.whole().has(aName) && passTalk.count(p.whole().words) > 0 })
	}
	return false
}

// delegates spots a work packet: new work, stated by its result, that has no past to report.
func (s *subject) delegates() bool {
	return s.Goal != "" && (s.Postcondition != "" || len(s.ExpectedOutputSchema) > 0)
}

func (s *subject) leftEmpty(f model.Field) bool { return s.Has(f) || s.doc.Line(f, whole) > 0 }

func (s *subject) absence(f model.Field) string {
	what := "no " + name(f)
	switch {
	case s.leftEmpty(f):
		what = "“" + f.Label() + "” is empty"
	case f == model.FieldCurrentState:
		what = "no current state or progress"
	case f == model.FieldOutOfScope:
		what = "nothing is put out of scope"
	case f == model.FieldFrom:
		what = "no giver is named"
	case f == model.FieldTo:
		what = "no receiver is named"
	}
	if cost, known := costOfAbsence(f); known {
		return what + ", so " + cost
	}
	return what + ", which a " + string(s.Kind) + " packet needs"
}

func costOfAbsence(f model.Field) (string, bool) {
	cost, known := map[model.Field]string{
		model.FieldGoal:           "the receiver must guess what the work is for",
		model.FieldScope:          "any file may be changed",
		model.FieldOutOfScope:     "every side quest is open",
		model.FieldRequiredChange: "the receiver must plan the work again",
		model.FieldVerification:   "nobody can show that the work is right",
		model.FieldDoneCriteria:   "the receiver decides when to stop",
		model.FieldNextAction:     "the receiver must guess where to begin",
		model.FieldCurrentState:   "the receiver must find out where the work stands",
	}[f]
	return cost, known
}

func (s *subject) addFix(f model.Field) string {
	if s.leftEmpty(f) {
		return "Fill it in. " + guide.For(f).Hint
	}
	if f.Group() == model.GroupIdentity {
		return "Add “" + string(f) + ":” to the front matter. " + guide.For(f).Hint
	}
	return "Add “" + f.Label() + "”. " + guide.For(f).Hint
}

func checkRecommended(s *subject) {
	absent := s.absentRecommended()
	if len(absent) == 0 {
		return
	}
	names := make([]string, len(absent))
	for i, f := range absent {
		names[i] = name(f)
		if f == model.FieldWhyNow {
			names[i] = "“why now”"
		}
	}
	fix := "Add what the receiver would otherwise have to ask. Under a list, “None” is an answer."
	if len(absent) == 1 {
		fix = s.addFix(absent[0])
	}
	s.report(absent[0], whole, fix, "no %s, which a %s packet usually has", series(names, "or"), s.Kind)
}

func (s *subject) absentRecommended() []model.Field {
	finished := s.finished()
	return slices.DeleteFunc(s.Kind.Recommended(), func(f model.Field) bool {
		looksAhead := f == model.FieldNextAction || f == model.FieldOpenQuestions || f == model.FieldDoneCriteria
		return s.Meets(f) || s.hasProblem(f) || finished && looksAhead || f == model.FieldDoneCriteria && s.Postcondition != ""
	})
}

// The next three rules are the checklist for passing reasoning downstream.

func checkDecisionsRecorded(s *subject) {
	if !s.Filled(model.FieldDecisions) {
		s.reportUnrecorded(model.FieldDecisions, "no decision is recorded, so the receiver may reopen what you settled")
	}
}

func checkConstraintsRecorded(s *subject) {
	if !s.Has(model.FieldConstraints) && !s.Filled(model.FieldOutOfScope) {
		s.reportUnrecorded(model.FieldConstraints, "no constraints are recorded, so the limits you worked under do not travel")
	}
}

func checkNotTriedRecorded(s *subject) {
	if !s.Has(model.FieldNotTried) {
		s.reportUnrecorded(model.FieldNotTried, "nothing says what was not tried, so the receiver cannot tell ruled out from overlooked")
	}
}

func (s *subject) reportUnrecorded(f model.Field, message string) {
	if slices.Contains(s.absentRecommended(), f) {
		return
	}
	if finding := s.report(f, whole, s.addFix(f), "%s", message); s.Kind == model.Governed {
		finding.Severity = Warning
	}
}
