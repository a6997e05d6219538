package lint

import (
	"slices"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/plain"
)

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
					count += 1 + alternativesIn(one.text)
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

// alternativesIn counts the options after the first in "an index, a cache, or a queue".
func alternativesIn(text string) int {
	if before, _, found := strings.Cut(text, ", or "); found {
		return strings.Count(before, ", a ") + strings.Count(before, ", an ") + strings.Count(text, ", or ")
	}
	return 0
}

// listItems leaves out nested items.
func listItems(text string) int {
	return countFunc(strings.Split(text, "\n"), func(line string) bool {
		marker, _ := plain.CutBullet(line)
		return marker != "" && !unicode.IsSpace(rune(marker[0]))
	})
}
