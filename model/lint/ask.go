package lint

import (
	"slices"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/plain"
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
	usual before planned changes change accordingly appropriate appropriately issue issues problem bug best think right`)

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

var (
	alternatives = phrasesOf(`^ or|alternatively|either|maybe|perhaps|possibly
		^ option|approach|alternative|idea|candidate|possibility|fix|solution NUMBER|a|b|c|d|e|one|two|three
		^ we|you|one|it? could|might
		^ another|one|a|other second|third|possible? option|way|idea|approach|possibility|fix
		^ try|consider`)
	choices = phrasesOf(`either * or
		or maybe|perhaps|else|alternatively|possibly|instead
		^ or|alternatively
		^ option NUMBER|a|b
		whichever|whatever you * prefer|like|want
		up to you
		your call|choice
		pick one|any`)
	preference = phrasesOf(`recommended|recommend|preferred|prefer|chosen|chose|decided
		start|go with`)
	additions = phrasesOf(`and|but also|separately|additionally
		^ also|separately|additionally|plus|unrelated
		oh and
		on top of that
		at the same time $`)
)

func checkCompetingAsks(s *subject) {
	const fix = "Choose one. Put the rest in order after it, or hand them over as tasks of their own."
	for _, p := range s.judged(model.FieldGoal, model.FieldNextAction) {
		const brief = 60
		switch words := p.whole().words; {
		case len(words) > brief:
		case p.field == model.FieldNextAction && choices.inAny(p.sentences) && !preference.inAny(p.sentences):
			s.reportText(p, p.text, fix, "%s leaves the receiver to choose between asks")
		case additions.inAny(p.sentences) && separateJobs(p.text) >= 2, p.field == model.FieldGoal && len(p.sentences) == 1 && separateJobs(p.text) >= 3:
			s.reportText(p, p.text, fix, "%s asks for several things that compete")
		}
	}
	const many = 3
	if questions := countFunc(s.OpenQuestions, func(q string) bool { return !strings.HasSuffix(q, ":") }); s.Kind != model.Dispatch && (questions >= many || questions > 1 && s.FirstAction() == "") {
		finding := s.report(model.FieldOpenQuestions, 1, "Keep the one that the receiver must resolve first. Move the rest to risks or notes.",
			"%d open questions compete for the receiver's attention", questions)
		s.softenIfGuessed(finding)
	}
}

// separateJobs counts the instructions in text that share no subject with an earlier one.
func separateJobs(text string) (jobs int) {
	var seen []string
	joints := strings.NewReplacer(", ", "\n", "; ", "\n", " and ", "\n", " plus ", "\n")
	for _, clause := range sentencesOf(joints.Replace(text)) {
		words := slices.DeleteFunc(clause.words, func(word string) bool {
			return slices.Contains([]string{"and", "also", "separately", "additionally", "please"}, word)
		})
		if len(words) < 2 || !instructs(words) {
			continue
		}
		object := sentence{words: words[1:]}.content()
		follows := func(word string) bool { return slices.Contains(seen, word) || followUps.has(word) }
		if len(object) > 0 && (jobs == 0 || !slices.ContainsFunc(object, follows) && !followUps.has(words[0])) {
			jobs++
		}
		seen = append(seen, object...)
	}
	return jobs
}

// followUps belong to whatever job comes before them.
var followUps = wordsOf(`test tests verify confirm check run return keep report commit push document`)

var optionHeadings = phrasesOf(`possible|potential|candidate|alternative|suggested fixes|solutions|approaches|remedies
	^ options|alternatives|ideas $
	things|ideas|options to try`)

func checkCandidates(s *subject) {
	const many, fix = 3, "Pick one and say why. Record the others under “Not tried”."
	for _, f := range []model.Field{model.FieldRequiredChange, model.FieldNextAction, model.FieldCurrentState} {
		passages, count := s.judged(f), 0
		for _, p := range passages {
			for _, one := range p.sentences {
				if alternatives.in(one) && (s.strict() || !one.has("consider")) {
					count += 1 + strings.Count(one.text, ", or ")
				} else if f != model.FieldCurrentState && strings.Count(one.text, " or ") >= many-1 && !one.concrete() {
					count += 1 + strings.Count(one.text, " or ")
				}
			}
		}
		if count > 1 && f != model.FieldCurrentState && !alternatives.in(passages[0].sentences[0]) {
			count++ // the fix to which the others are alternatives
		}
		// A free-form file that recommends one of a few options has made its choice.
		chosen := s.KindGuessed && count < 2*many && s.says(preference, model.FieldRequiredChange, model.FieldNextAction, f)
		if count >= many && !chosen {
			s.report(f, whole, fix, "%d candidate fixes are offered, so the receiver has to do the deciding", count)
		}
	}
	for _, p := range s.judged(model.FieldNotes) {
		if count := listItems(p.text); count >= many && optionHeadings.in(p.sentences[0]) {
			s.report(p.field, p.item, fix, "%s lists %d candidate fixes where the receiver needs one", s.quote(p.sentences[0].text), count)
		}
	}
}

// listItems leaves out nested items.
func listItems(text string) int {
	return countFunc(strings.Split(text, "\n"), func(line string) bool {
		marker, _ := plain.CutBullet(line)
		return marker != "" && !unicode.IsSpace(rune(marker[0]))
	})
}

var invitations = phrasesOf(`while|since|whilst you're|youre|we're at|in? here|there|it
	while|since|whilst you|we are at|in? here|there|it
	while you're|in * the|that file|area|code|neighbourhood|neighborhood
	while at it
	while|since|as|once you|you'll|you're * in there|here anyway|already
	modernise|modernize|tidy|refactor|clean|polish up? the rest of
	feel free to also|just? refactor|clean|improve|fix|change|tidy|rewrite|reorganise|reorganize|modernise|modernize|update|add|make|touch|explore
	anything|whatever|everything else? that? you * see|find|notice|spot|think|want|like|feel|across|fit
	anything|whatever else? that? looks|seems|needs|catches|stands|smells
	fix|clean|improve|tidy|refactor up? any|whatever other|else
	any other|related * you * see|find|notice|spot|across
	as you see fit
	if you have|get|find the|some|extra|spare|a? time|chance
	if you feel like
	if time permits|allows
	clean|tidy|refactor|improve|polish|cleanup * along the way
	clean|tidy|refactor|improve|polish|cleanup * as you go
	clean|tidy|refactor|improve|polish * as|where|wherever needed|necessary|appropriate|possible
	clean|tidy this|things|stuff up
	general|other|misc|miscellaneous|opportunistic cleanup|cleanups|tidying|refactoring as|is|are|where|welcome
	any other|further|additional cleanup|cleanups|tidying|refactoring|refactors|improvements
	clean|tidy|refactor|improve|polish|fix up? anything|whatever else|nearby|related|around|adjacent
	do whatever|anything else
	look around for
	bonus points
	go wild|nuts
	leave * better|cleaner than`)

func checkWandering(s *subject) {
	s.reportPhrases(invitations, "Remove it, or name the exact change and put its files in scope.", "%s invites the receiver to wander",
		model.FieldGoal, model.FieldWhyNow, model.FieldScope, model.FieldConstraints, model.FieldDoneCriteria, model.FieldCurrentState,
		model.FieldRequiredChange, model.FieldNextAction, model.FieldOpenQuestions, model.FieldNotes)
}

var chatPointers = phrasesOf(`as|like we|i|you? previously|already|just? discussed|agreed|talked
	as|like we|i|you said|mentioned|explained|described|told $
	as|like we|i|you? said|mentioned|explained|described|noted earlier|before|previously|yesterday
	like|as i|we said|mentioned|told|explained
	we|i|you already|just? discussed|talked|chatted|spoke about|earlier|before|yesterday|above
	approach|plan|thing|fix|way|one|idea|option|design|what|change|changes|bug|issue that? we|you|i discussed|agreed|talked|mentioned|suggested
	see|read|check|per|from|in|to our|my|the? earlier|previous|last|prior|above chat|conversation|discussion|thread|messages
	see|read|per|in|from my|your earlier|previous|last message|reply|answer
	bug|issue|problem|approach|plan|fix|thing|error mentioned|discussed earlier|before|yesterday|previously
	see|read|check|per|from|in|to our chat|conversation|discussion|call|thread
	context|fix|plan|approach|idea|one from earlier|before $
	you proposed|suggested|described|mentioned earlier|before|above|previously
	catch up there
	catch up on|from|in the chat|conversation|thread|transcript
	see|read|check|per|reread the? full|whole? chat|conversation|transcript|scrollback history|log? above|for|and
	see|read|check|per|reread the? full|whole? chat|conversation|transcript|scrollback history|log? $
	refer to the chat|conversation|transcript|thread
	is|are|it's all? in the chat|conversation|transcript|thread|scrollback history|log|above? $
	chat|conversation|thread|messages|discussion above
	earlier|above in the|this|our chat|conversation|thread
	^ scroll up|back $
	scroll up|back for|to * details|context|see|read|error|history|plan
	you know the|what|which one|i|we|drill
	you'll|you will? recall|remember`)

var barePointers = phrasesOf(`^ see|as above|before|earlier $`)

func checkChatPointers(s *subject) {
	const fix, format = "Write out what was said or agreed.", "%s points at a conversation that the receiver never saw"
	s.reportPhrases(chatPointers, fix, format, model.Fields()...)
	for _, p := range s.in(model.FieldGoal, model.FieldCurrentState, model.FieldRequiredChange, model.FieldNextAction) {
		if barePointers.in(p.whole()) {
			s.reportText(p, p.text, fix, format)
		}
	}
}

// reportPhrases reports each sentence that has one of the phrases and does not forbid it.
func (s *subject) reportPhrases(ps phrases, fix, format string, fields ...model.Field) {
	for _, p := range s.in(fields...) {
		for _, one := range p.sentences {
			if at := ps.index(one); at >= 0 && !one.negatedAt(at) && !forbids.in(one) && !pointsAtText.in(one) && !one.foreign() {
				s.reportText(p, one.from(at), fix, format)
			}
		}
	}
}

// pointsAtText is a reference to something that the receiver can read.
var pointsAtText = phrasesOf(`as discussed|agreed above|below
	as discussed|agreed in NAME|section|issue|pr|adr`)

var forbids = phrasesOf(`do not
	don't|never
	check|confirm|verify it|this|that while
	note|report|list it|them * but|instead`)

// from gives the text from the word at a position on, if a quotation of the
// whole sentence would be cut off before it.
func (s sentence) from(position int) string {
	const early = 5
	rest := s.text
	for seen := 0; position > early && seen < position && rest != ""; {
		var token string
		token, rest = plain.CutWord(rest)
		seen += len(appendWords(nil, token))
	}
	return rest
}
