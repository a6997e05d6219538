package lint

import (
	"baton/model"
	"baton/model/plain"
)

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
	per|from|in|on today's|yesterday's call|huddle|standup|chat|discussion
	per|from|see our|today's|yesterday's|this slack|teams|morning's|afternoon's thread|call|huddle|standup|chat|discussion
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
