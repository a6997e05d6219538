package lint

import (
	"slices"

	"baton/model"
)

var (
	allFinished = phrasesOf(`all|everything * done|complete|completed|finished|merged|shipped|delivered|implemented|resolved|closed
		is|are|was|been now|fully|all? done|complete|completed|finished|merged|shipped|released|deployed|delivered|implemented
		status|verdict|outcome|result|state is? done|complete|completed|finished|merged|shipped|closed|success|approved|approve|pass|passed
		^ done|complete|completed|finished|merged|shipped|released
		work|task|feature|migration|implementation|milestone|phase|project|fix NUMBER|NAME? done|complete|completed|finished|merged|shipped`)
	wholeFinished = phrasesOf(`^ the|this|all deliverables|work|task|tasks * is|are done|complete|finished|implemented|merged`)
	nothingLeft   = phrasesOf(`nothing is? left|remains|remaining|outstanding|pending|further|more
		no further|more|remaining|outstanding|follow|open|next up? work|action|actions|steps|tasks|items|changes`)
	unfinished = phrasesOf(`not|isn't|aren't * done|complete|completed|finished|merged|started|yet|working|implemented
		half|halfway|partly|partially|mostly|almost|nearly|unfinished|incomplete|wip|todo|blocked|paused|pending|awaiting|except|but
		remaining|remains|remain|failing|fails|broken
		in progress
		still needs|need|to|open|missing|has`)
)

func (s *subject) readsAsFinished() bool {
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
	if s.KindGuessed && (s.concludes() || s.hasEndTime() || s.says(wholeFinished, model.FieldCurrentState)) {
		return true
	}
	if s.says(unfinished, summary...) {
		return false
	}
	return s.says(allFinished, summary...) || s.KindGuessed && slices.ContainsFunc(s.Progress, isDone)
}

// hasEndTime spots the record that an agent writes once its task is over, such as a decisions file.
func (s *subject) hasEndTime() bool {
	return slices.ContainsFunc(s.Notes, func(n model.Note) bool { return n.Heading == "completed_at" })
}

func isDone(step model.Step) bool {
	return step.Status == model.StepDone || step.Status == model.StepVerified
}

var (
	verdictHeadings = phrasesOf(`verdict|conclusion|conclusions`)
	statusHeadings  = phrasesOf(`status|outcome|summary|result`)
)

// concludes reports whether a note gives the verdict that a report ends with.
func (s *subject) concludes() bool {
	return slices.ContainsFunc(s.in(model.FieldNotes), func(p passage) bool {
		return len(p.sentences) > 1 && (verdictHeadings.in(p.sentences[0]) ||
			statusHeadings.in(p.sentences[0]) && allFinished.inAny(p.sentences) && !unfinished.inAny(p.sentences))
	})
}
