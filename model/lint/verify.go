package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/terms"
)

var (
	// hopes describe a result by how someone feels about it.
	hopes = phrasesOf(`works|work|working|functions|behaves|runs * correctly|properly|fine|well|ok|okay|right|expected|intended|before|usual|normally|smoothly|again|now
		works|working|functional $
		works|working end|everywhere|overall|locally|too
		all is? well|good
		blows|blow|blew up
		should|to|still|things|changes|they just|still|all? work $
		looks|look|seems|seem|feels|feel|is|are|be|it's|everything's all|much|more|now? good|fine|ok|okay|right|alright|great|nice|sane|solid|better|reasonable|sensible|acceptable
		is|are|be|it's correct $
		nothing|anything else? is|gets|got|was? breaks|broke|broken
		don't|doesn't|didn't|not|without to? break|breaking anything|things|stuff
		no obvious|new|major|more? regressions|bugs|issues|problems are|were? introduced|remain|left|found? $
		test|tested|testing|check|verify|review * thoroughly|carefully|properly|well|appropriate|needed|necessary
		thorough|thoroughly|proper|appropriate|adequate|sufficient test|testing|tested|tests
		eyeball|hopefully|hope
		click|poke|play around
		have|take a quick? look
		kick the tyres|tires
		give it|this a * try|go|spin|whirl|look|once
		use|trust your? best? judgement|judgment|me
		makes sense`)

	// testTalk is all that is left of a check that names nothing to do or see.
	testTalk = wordsOf(`make sure ensure verify verified confirm check checks checked double test tested testing validate try see review qa
		sanity smoke manual manually locally quick quickly usual standard normal necessary everything things stuff fix fixed change
		changes work works code feature result results behaviour behavior bug issue problem gone resolved solved done complete completed
		finished implemented functionality task yourself again once afterwards after before merging shipping when pushing committing quality ready ship well bit carefully n somehow whatever`)

	// observables are signs of a step to take or a result to see.
	observables = phrasesOf(`NUMBER
		returns|responds|shows|prints|displays|contains|equals|matches|appears|exits|lists|redirects|rejects|logs|receives|expect|emits
		passes|pass|passing|green|compiles|builds
		^ run|send|open|call|curl|replay|compare|query|submit|inspect`)

	bareWishes = phrasesOf(`^ run|open|try it|this|things|everything and|to see|check|make|verify|confirm * works|work|fine|ok|okay|good|right $
		^ run some|any|whatever|appropriate|relevant * tests|checks $
		^ run the? tests|checks as|if needed|necessary|appropriate`)
	// shortCommands would otherwise read as talk about testing.
	shortCommands = phrasesOf(`^ make|just|go|npm|yarn|pnpm|cargo|mvn|gradle check|test|verify|validate $`)

	// tastes are qualities that two reviewers would judge differently.
	tastes = phrasesOf(`cleaner|nicer|better|improved|elegant|readable|maintainable|robust|intuitive|polished|snappy|smooth|seamless|performant|scalable|tidy
		happy|satisfied|pleased|comfortable|confident
		is|are|be|feels|feel|looks|more|reasonably|sufficiently * fast|faster|quick|stable|reliable|secure|efficient|simple|simpler|modern|responsive|usable
		code|codebase|design|implementation|solution|architecture|api|everything * clean
		clean code|design|implementation
		good|high|acceptable|decent|great test? enough|quality|performance|coverage|shape|state|place|experience|ux
		quality|performance is high|good|acceptable
		fast|stable|well enough
		user friendly
		production ready|quality|grade
		best practices
		well tested|documented|structured|written|designed
		handled|handles|implemented|done * properly|correctly|gracefully|appropriately|well
		properly|gracefully|appropriately handled|implemented|tested`)
)

func checkVerification(s *subject) {
	wishes := slices.DeleteFunc(s.judged(model.FieldVerification), func(p passage) bool {
		check := s.Verification[p.item]
		return check.Command != "" || check.Status == model.NotRun || check.Status == model.Failed || !isWish(p)
	})
	for i, p := range wishes {
		finding := s.reportText(p, p.text, "Give a command in `backticks`, or a step to take and the result to expect.", "%s is a wish, not a check")
		if i == 0 && len(wishes) == len(s.Verification) {
			s.countsAsMissing(finding)
		}
	}
}

func isWish(p passage) bool {
	const detailed = 10
	check := p.whole()
	content := check.content()
	if bareWishes.in(check) || strings.EqualFold(strings.Trim(p.text, ". "), "n/a") {
		return true
	}
	if check.has(aName) || shortCommands.in(check) || observables.inAny(p.sentences) || len(content) > detailed {
		return false
	}
	return hopes.inAny(p.sentences) || tastes.in(check) || testTalk.count(content) == len(content)
}

func checkDoneCriteria(s *subject) {
	for _, p := range s.judged(model.FieldDoneCriteria) {
		if isWish(p) {
			s.reportText(p, p.text, "State a fact that a reviewer can find true or false: a count, an output, a file that exists.",
				"nobody can check the done criterion %s")
		}
	}
}

// passTalk is the wording of "the checks pass".
var passTalk = wordsOf(`run runs ran pass passes passing passed green succeed succeeds successfully exit exits test tests suite check checks
	verification verify confirm command commands steps above ci unit existing still cleanly clean`)

func checkDoneRepeats(s *subject) {
	const most = 20
	criteria, checks := s.judged(model.FieldDoneCriteria), s.in(model.FieldVerification)
	if len(checks) == 0 || len(criteria) != len(s.DoneCriteria) || len(criteria)+len(checks) > most {
		return
	}
	var checked terms.Terms
	for _, check := range checks {
		checked = append(checked, terms.Read(check.text)...)
	}
	repeats := func(p passage) bool {
		return all(terms.Read(p.text), func(t terms.Term) bool {
			return checked.Has(t) || t.Text == "0" || passTalk.has(strings.ToLower(t.Text))
		})
	}
	if all(criteria, repeats) {
		s.report(model.FieldDoneCriteria, 0, "Add what finished looks like beyond a green run: the behaviour that holds, and what has not changed.",
			"the done criteria only repeat the verification")
	}
}

var (
	omissions = phrasesOf(`not|never|haven't|hasn't|wasn't|weren't|didn't|couldn't|cannot|can't yet|been|be? run|ran|tested|test|verified|checked|executed
		untested|unverified|skipped|unrun
		all|every * were|was|been run
		needs|need|awaiting|requires * testing|verification`)
	codeChanges = phrasesOf(`implemented|fixed|refactored|rewrote|migrated|patched|upgraded
		^ added|wrote|changed|replaced|removed|built|implement|fix|refactor|add`)
	results = phrasesOf(`passed|passing|failed|failing|green|verified|tested|confirmed|ran|exited|succeeded|validated|reproduced
		tests|test|suite|checks|build|lint|ci|NUMBER|NAME|all * pass|passes|fail|fails|ok|clean|succeeds
		compiles|builds|compile cleanly|successfully`)
)

func checkNotRun(s *subject) {
	const fix = "Mark each check passed, failed or not run, and list the ones you skipped."
	reports := []model.Field{model.FieldVerification, model.FieldCurrentState, model.FieldProgress, model.FieldEvidence, model.FieldRisks, model.FieldNotes}
	has := func(status model.CheckStatus) int {
		return countFunc(s.Verification, func(c model.Check) bool { return c.Status == status })
	}
	if has(model.NotRun) > 0 || s.says(omissions, reports...) || s.Kind == model.Dispatch || !s.english {
		return
	}
	unmarked := slices.IndexFunc(s.Verification, func(c model.Check) bool { return c.Status == "" })
	switch governed := s.Kind == model.Governed; {
	case governed && unmarked >= 0:
		s.report(model.FieldVerification, unmarked, fix, "nothing says whether %s was run", s.quote(s.Verification[unmarked].String()))
	case governed && len(s.Verification) > 0:
		s.report(model.FieldVerification, whole, "List the checks that you skipped, or say that none were skipped.",
			"only checks that were run are listed").Severity = Note
	case !s.KindGuessed && unmarked >= 0 && has("") < len(s.Verification):
		s.report(model.FieldVerification, unmarked, fix, "nothing says whether %s was run", s.quote(s.Verification[unmarked].String()))
	case has("") == len(s.Verification) && s.claimsUncheckedWork() && !s.says(results, reports...):
		s.softenIfGuessed(s.report(model.FieldVerification, whole, fix, "work is reported as done, but nothing says which checks were run and which were not"))
	}
}

func (s *subject) claimsUncheckedWork() bool {
	verified := func(step model.Step) bool { return step.Status == model.StepVerified }
	return !slices.ContainsFunc(s.Progress, verified) && slices.ContainsFunc(s.in(model.FieldProgress), func(p passage) bool {
		return s.Progress[p.item].Status == model.StepDone && codeChanges.inAny(p.sentences)
	})
}
