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
		if s.Meets(f) || s.hasProblem(f) || f == model.FieldNextAction && s.finished() {
			continue
		}
		if s.KindGuessed && f == s.actionField() && s.onlyObserves() {
			continue // observations-only says it better
		}
		finding := s.report(f, whole, addFix(f), "%s", s.absence(f))
		if s.KindGuessed {
			finding.Severity = Warning
		}
	}
}

func (s *subject) absence(f model.Field) string {
	what := "no " + name(f)
	switch {
	case s.Has(f) || s.doc.Line(f, whole) > 0:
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

func addFix(f model.Field) string {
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
		fix = addFix(absent[0])
	}
	s.report(absent[0], whole, fix, "no %s, which a %s packet usually has", series(names, "or"), s.Kind)
}

func (s *subject) absentRecommended() []model.Field {
	finished := s.finished()
	return slices.DeleteFunc(s.Kind.Recommended(), func(f model.Field) bool {
		looksAhead := f == model.FieldNextAction || f == model.FieldOpenQuestions || f == model.FieldDoneCriteria
		return s.Meets(f) || s.hasProblem(f) || finished && looksAhead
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
	if finding := s.report(f, whole, addFix(f), "%s", message); s.Kind == model.Governed {
		finding.Severity = Warning
	}
}

var (
	allFinished = phrasesOf(`all|everything * done|complete|completed|finished|merged|shipped|delivered|implemented|resolved|closed
		is|are|was|been now|fully|all? done|complete|completed|finished|merged|shipped|released|deployed|delivered
		status|verdict|outcome|result|state is? done|complete|completed|finished|merged|shipped|closed|success|approved|approve|pass|passed
		^ done|complete|completed|finished|merged|shipped|released
		work|task|feature|migration|implementation|milestone|phase|project|fix NUMBER|NAME? done|complete|completed|finished|merged|shipped`)
	nothingLeft = phrasesOf(`nothing is? left|remains|remaining|outstanding|pending|further|more
		no further|more|remaining|outstanding|follow|open|next up? work|action|actions|steps|tasks|items|changes`)
	unfinished = phrasesOf(`not|isn't|aren't * done|complete|completed|finished|merged|started|yet|working|implemented
		half|halfway|partly|partially|mostly|almost|nearly|unfinished|incomplete|wip|todo|blocked|paused|pending|awaiting|except|but
		remaining|remains|remain|failing|fails|broken
		in progress
		still needs|need|to|open|missing|has`)
)

// finished reports whether the packet is a report on work that is over.
func (s *subject) finished() bool {
	open := func(step model.Step) bool {
		return step.Status == model.StepInProgress || step.Status == model.StepUntouched
	}
	if s.FirstAction() != "" || slices.ContainsFunc(s.Progress, open) {
		return false
	}
	summary := []model.Field{model.FieldTitle, model.FieldCurrentState}
	if s.Has(model.FieldRequiredChange) && s.Filled(model.FieldProgress) || s.says(nothingLeft, append(summary, model.FieldNotes)...) {
		return true
	}
	if s.says(unfinished, summary...) {
		return false
	}
	return s.says(allFinished, summary...) || s.KindGuessed && (all(s.Progress, isDone) || s.statusNoteSaysFinished())
}

func isDone(step model.Step) bool {
	return step.Status == model.StepDone || step.Status == model.StepVerified
}

var verdictHeadings = phrasesOf(`status|verdict|conclusion|outcome|summary|result`)

func (s *subject) statusNoteSaysFinished() bool {
	return slices.ContainsFunc(s.in(model.FieldNotes), func(p passage) bool {
		return verdictHeadings.inAny(p.sentences[:min(len(p.sentences), 1)]) && allFinished.inAny(p.sentences) && !unfinished.inAny(p.sentences)
	})
}
