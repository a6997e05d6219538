package lint

import (
	"strings"

	"baton/model"
)

// actionField is where the packet's kind expects to be told what to do.
func (s *subject) actionField() model.Field {
	if s.Kind == model.Dispatch {
		return model.FieldRequiredChange
	}
	return model.FieldNextAction
}

// onlyObserves reports whether the packet has findings and draws nothing from them.
func (s *subject) onlyObserves() bool {
	observes := s.Filled(model.FieldCurrentState) || s.Filled(model.FieldFacts) || s.Filled(model.FieldEvidence)
	return observes && s.FirstAction() == "" && (s.Goal == "" || !s.KindGuessed) && !s.Filled(model.FieldDecisions) && !s.Filled(model.FieldOpenQuestions) && !s.finished()
}

var (
	descriptions = phrasesOf(`^ the|there|it|this|these|some|our|i|we * is|are|was|were|has|have|seems|seem|looks|appears|noticed|saw|found
		^ noticed|observed|saw|found|apparently|currently`)
	statements  = phrasesOf(`^ * is|are|was|were`)
	obligations = phrasesOf(`should|must|need|needs|to|please|next|will|can|so|then`)
)

func (s sentence) describes() bool {
	return descriptions.in(s) || !instructs(s.words) && statements.in(s)
}

func checkObservations(s *subject) {
	const fix = "Say what follows from them: what you decided, or the next action."
	if s.onlyObserves() && (s.KindGuessed || s.Kind == model.Governed) {
		s.report(s.actionField(), whole, fix, "it says how things stand, but gives no decision and no next action")
	}
	asks := s.in(model.FieldRequiredChange, model.FieldNextAction)
	describes := func(p passage) bool {
		return all(p.sentences, func(one sentence) bool { return one.describes() && !obligations.in(one) })
	}
	if s.english && all(asks, describes) {
		s.reportText(asks[0], asks[0].text, "Start with a verb: what should the receiver do about it?", "%s is an observation, not an action")
	}
}

// carryingOn is all that is left of an action that names nothing to do.
var carryingOn = wordsOf(`continue keep going carry proceed resume pick where left off finish wrap complete fix sort figure handle make work working
	works rest remaining things stuff everything whatever what needed necessary needs next steps step task tasks implementation
	usual before planned changes change accordingly appropriate appropriately issue issues problem bug best think right
	see takes`)

func checkAction(s *subject) {
	actions := s.judged(model.FieldNextAction)
	if s.NextAction == "" && len(s.RequiredChange) == 1 {
		actions = s.judged(model.FieldRequiredChange)
	}
	for _, p := range actions {
		if content := p.whole().content(); len(content) > 0 && carryingOn.count(content) == len(content) && !strings.Contains(p.text, "\n") {
			s.reportText(p, p.text, "Name the first concrete step: which file to change, or which command to run.", "%s does not say what to do")
		}
	}
}

var stopSigns = phrasesOf(`stop|halt|pause|abort and|if|when|after|before|once|at|immediately
	escalate
	ask|check with? * before|first
	give up|back
	and|then stop|ask`)

func checkStop(s *subject) {
	stated := s.Filled(model.FieldStopConditions) || s.Filled(model.FieldFailureExit) || s.Kind == model.Dispatch && s.Filled(model.FieldOpenQuestions)
	// A governed packet is already refused for having no failure exit.
	if stated || s.Kind == model.Governed || s.Kind == model.Continuation && (s.KindGuessed || s.Filled(model.FieldOpenQuestions)) || s.finished() ||
		s.says(stopSigns, model.FieldConstraints, model.FieldOutOfScope, model.FieldRequiredChange, model.FieldNextAction, model.FieldRisks, model.FieldNotes) {
		return
	}
	finding := s.report(model.FieldStopConditions, whole, "Add “Stop conditions”, such as: stop and ask if the fix needs a file outside the scope.",
		"no stop condition, so a receiver in trouble will improvise")
	if s.Kind == model.Continuation {
		finding.Severity = Note
	}
}
