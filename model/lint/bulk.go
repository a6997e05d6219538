package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/scope"
)

var (
	tourHeadings = phrasesOf(`repo|repository|project|codebase|directory|folder|file|code|system overview|structure|layout|summary|tour|map|tree
		^ architecture overview? $
		tech|technology stack
		about this|the repo|repository|project|codebase
		what this|the repo|repository|project|codebase|app is|does`)
	tourOpenings = phrasesOf(`^ this|the|our repo|repository|codebase|project|monorepo is|contains|consists|has|uses a|an|of|organised|organized|structured|built|split|written|several|NUMBER`)
)

func checkRepoSummary(s *subject) {
	const treeLines = 12
	long := 150
	if s.Kind != model.Continuation {
		long = 60
	}
	for _, p := range s.in(model.FieldWhyNow, model.FieldCurrentState, model.FieldFacts, model.FieldInputs, model.FieldNotes) {
		isTree := strings.Count(p.text, "├─")+strings.Count(p.text, "|--") >= treeLines && !strings.Contains(p.text, "--|") && !strings.Contains(p.text, "┤")
		isTour := len(p.sentences) > 0 && (p.field == model.FieldNotes && tourHeadings.in(p.sentences[0]) || tourOpenings.inAny(p.sentences[:min(2, len(p.sentences))]))
		if isTree || isTour && readingWords(p.text) > long {
			s.softenIfGuessed(s.report(p.field, p.item, "Move it to the README and point to it. Keep only what this task turns on.",
				"%s tours the repository, which the receiver can read for itself", s.heading(p)))
		}
	}
}

// rationale is a stated reason, reduced to the starts of its words.
type rationale struct {
	from  passage
	roots []string
}

func checkRepetition(s *subject) {
	rationales := s.rationales()
	for _, p := range s.judged(model.FieldWhyNow, model.FieldCurrentState, model.FieldConstraints, model.FieldDecisions, model.FieldRequiredChange, model.FieldNextAction, model.FieldNotes) {
		for _, one := range p.sentences {
			if len(rationales) == 0 {
				return
			}
			said := roots(one.content())
			at := slices.IndexFunc(rationales, func(r rationale) bool {
				shared := countFunc(r.roots, func(root string) bool { return slices.Contains(said, root) })
				return r.from.field != p.field && shared*5 >= len(r.roots)*4
			})
			if at < 0 {
				continue
			}
			origin := rationales[at].from
			s.softenIfGuessed(s.reportText(p, one.text, "Give each reason once.", "%s repeats the reasoning in %s", s.heading(origin)))
			rationales = slices.DeleteFunc(rationales, func(r rationale) bool { return r.from.field == origin.field || r.from.field == p.field })
		}
	}
}

func (s *subject) rationales() (found []rationale) {
	const most, fewestWords = 20, 5
	for _, p := range s.judged(model.FieldGoal, model.FieldWhyNow, model.FieldCurrentState, model.FieldDecisions, model.FieldRequiredChange) {
		for i, one := range p.sentences {
			at := slices.Index(one.words, "because")
			isReason := p.field == model.FieldWhyNow || p.field == model.FieldDecisions && i > 0 && s.Decisions[p.item].Reason != ""
			if len(found) == most || at < 0 && !isReason {
				continue
			}
			if r := roots(sentence{words: one.words[at+1:]}.content()); len(r) >= fewestWords {
				found = append(found, rationale{p, r})
			}
		}
	}
	return found
}

// roots keeps the first letters of each distinct word, which is stemming enough to spot a repeat.
func roots(words []string) (roots []string) {
	const letters, most = 5, 60
	for _, word := range words[:min(len(words), most)] {
		if root := word[:min(len(word), letters)]; word != aName && word != aNumber && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

func checkLength(s *subject) {
	const wordsPerMinute, limit = 240, 320
	total, words := 0, map[model.Field]int{}
	longest := model.FieldGoal
	for _, p := range s.passages {
		inContract := p.field.Group() == model.GroupContract && p.field != model.FieldExpectedOutputSchema
		if inContract || s.Kind == model.Dispatch && (p.field.Group() == model.GroupAsk || p.field == model.FieldCurrentState) {
			count := readingWords(p.text)
			total += count
			if words[p.field] += count; words[p.field] > words[longest] {
				longest = p.field
			}
		}
	}
	if total > limit {
		s.report(longest, whole, "Cut it to about a minute's reading, starting with “"+longest.Label()+"”. Move background to notes or inputs.",
			"the contract runs to %d words, or %.1f minutes' reading", total, float64(total)/wordsPerMinute)
	}
}

var trifles = phrasesOf(`typo|typos|misspelling|misspelled|misspelt|whitespace|trivial
	spelling mistake|error
	fix|correct the|a? spelling|punctuation|indentation
	one|single line|word|character change|fix|edit
	one liner
	bump|update|change the? copyright|version year|number|string
	bump the? version
	rename a|the|one local? variable
	add|remove|update|fix|delete a|the|one missing|unused|stale|trailing? comment|comma|semicolon|newline|import`)

func checkTrivial(s *subject) {
	const brief = 16
	narrow := len(s.Scope) <= 1 && !slices.ContainsFunc(s.Scope, scope.IsGlob) && len(s.RequiredChange) <= 1
	if !narrow || s.Kind == model.Governed || s.Filled(model.FieldRisks) || s.Filled(model.FieldDeadEnds) || len(s.Progress) > 1 {
		return
	}
	// The goal speaks for the task: a small next step may belong to a large one.
	if asks := s.judged(model.FieldGoal, model.FieldRequiredChange, model.FieldNextAction); len(asks) > 0 {
		if ask := asks[0].whole(); len(ask.words) <= brief && (trifles.in(ask) || s.Kind == model.Dispatch && s.says(trifles, model.FieldRequiredChange)) {
			s.reportText(asks[0], asks[0].text, "Consider doing it yourself.", "%s looks quicker to do than to hand over")
		}
	}
}
