package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/scope"
	"baton/model/terms"
)

var (
	guesses = phrasesOf(`probably|presumably|perhaps|maybe|possibly|likely|apparently|supposedly|somehow|hunch
		i|we think|guess|suspect|believe|bet|reckon|feel|imagine
		my|our|best guess|theory|gut|suspicion|feeling|hypothesis
		might|may|could well? be|have a|an|the|some|something|caused|related|due|because|why|to|broken|failing|wrong
		seems|seem|appears|feels|smells like|to|that|weird|off|wrong|broken|flaky|related|odd
		looks|sounds like
		must be something|a|some
		pretty|fairly|not sure
		something|something's * wrong|off|weird|odd|funky|fishy`)
	observations = phrasesOf(`reproduced|reproduces|observed|measured|saw|ran|confirmed|verified|traced|bisected|profiled|inspected|checked|tested
		trace|log|logs|output|test|tests|profile|query * shows|show|points|says|reports|fails|fail|pass|passes|cover`)
	citations = phrasesOf(`see|per|source|evidence|cf|ref
		according to
		documented|stated|shown|seen|found|reported|recorded in|by|at|on`)
	assumptionMarks = phrasesOf(`assume|assumed|assuming|assumption|unverified|unconfirmed|untested|hypothesis
		not yet? verified|confirmed|checked`)
)

func checkTheory(s *subject) {
	const fix = "Say what you ran and what you saw. Move the guess to “Assumptions”."
	for _, p := range s.judged(model.FieldCurrentState, model.FieldEvidence, model.FieldFacts) {
		at := slices.IndexFunc(p.sentences, isGuess)
		if at < 0 || p.field == model.FieldFacts && (s.Facts[p.item].Evidence != "" || !s.assertsFacts()) {
			continue
		}
		// A likely cause is welcome beside the observations that point to it.
		supported := slices.ContainsFunc(p.sentences, func(other sentence) bool {
			return other.reportsObservation() || !guesses.in(other) && other.concrete()
		})
		if !supported && (p.field != model.FieldCurrentState || !s.Filled(model.FieldEvidence)) {
			s.reportText(p, p.sentences[at].text, fix, "%s is theory, with no observation behind it")
		}
	}
}

func (s sentence) reportsObservation() bool {
	at := observations.index(s)
	return at >= 0 && !s.negatedAt(at)
}

func isGuess(s sentence) bool { return guesses.in(s) && !assumptionMarks.in(s) }

// assertsFacts tells a list that its author called facts from the tips and
// background that a free-form file's reader puts in the same field.
func (s *subject) assertsFacts() bool {
	return !s.KindGuessed || slices.ContainsFunc(s.doc.Sections, func(section packetfile.Section) bool {
		return section.Field == model.FieldFacts && strings.Contains(strings.ToLower(section.Heading), "fact")
	})
}

func checkFacts(s *subject) {
	const most = 200
	facts := s.judged(model.FieldFacts)
	if len(facts) == 0 || !s.assertsFacts() || len(facts)+len(s.Evidence) > most {
		return
	}
	backing := terms.Read(strings.Join(slices.Concat(s.Evidence, s.Assumptions), "\n"))
	for _, p := range facts {
		fact, about := p.whole(), terms.Read(p.text)
		cited := s.Facts[p.item].Evidence != "" || citations.in(fact) || fact.reportsObservation() || len(about.Only(terms.Path)) > 0 || strings.Contains(p.text, "://")
		if cited || assumptionMarks.in(fact) || isGuess(fact) || len(about.Subject().In(backing)) > 0 {
			continue
		}
		s.softenIfGuessed(s.reportText(p, p.text, "Add “— evidence:” and where it can be checked, or move it to “Assumptions”.",
			"%s is given as fact, with no evidence"))
	}
}

var (
	// ownVersion is a version, commit or date within an artifact's name.
	ownVersion = plain.Pattern(`\bv?\d+\.\d+|\bv\d+\b|\b[0-9a-f]{7,64}\b|\d{4}-\d\d-\d\d|(?i:\b(?:rev|revision|version)\W*\d)`)
	removal    = phrasesOf(`deleted|removed|renamed|moved`)
)

func checkArtifacts(s *subject) {
	artifacts := s.in(model.FieldArtifacts)
	for _, p := range artifacts[:min(len(artifacts), maxPaths)] {
		artifact := s.Artifacts[p.item]
		if artifact.Version != "" || p.unfilled || s.canPin(artifact.Name) || removal.inAny(p.sentences) || ownVersion().MatchString(p.text) {
			continue
		}
		if s.KindGuessed && s.env.Files == nil {
			continue // a free-form list of files, with no repository to hold it to
		}
		fix := "Write it as name@version, or give a file's path from the repository's root."
		if near := s.repo.namesake(artifact.Name); near != "" {
			fix = "Did you mean " + near + "? If not, write it as name@version."
		}
		s.softenIfGuessed(s.reportText(p, artifact.Name, fix, "%s has no version and is not a file that Baton can pin"))
	}
}

func (s *subject) canPin(name string) bool {
	paths := scope.Paths(name)
	if s.env.Files == nil {
		return len(paths) > 0 && strings.ContainsAny(name, "/.") && !scope.IsGlob(name) && !strings.HasSuffix(name, "/")
	}
	return s.repo.has(name) || all(paths, s.repo.has)
}

var (
	reasons = phrasesOf(`because|since|so|given|due|otherwise|why|reason|rationale|therefore|hence|thus|per
		avoids|avoid|avoiding|prevents|keeps|allows|lets|enables|ensures|saves|means|needs|requires|required|matches|reduces|makes|gives
		as the|it|it's|they|we|there|this|that|no|nobody|agreed|requested|decided
		as * is|are|was|were|has|have|does|do|can|cannot|can't|would|will
		to keep|prevent|allow|ensure|reduce|make|match|support|simplify|save|stay|preserve|get|stop|let
		for speed|simplicity|safety|performance|consistency|compatibility|clarity|security|now
		simpler|faster|cheaper|safer|smaller|easier|lighter|overkill|too
		user|owner|customer|client * chose|asked|wants|wanted|requested|prefers|decision|decided`)
	failures = phrasesOf(`but|broke|breaks|crashed|crashes|caused|causes|lost|loses|leaked|leaks|deadlocked|deadlocks|hangs|hung|error|errors
		slow|slower|unsupported|incompatible|deprecated|lacks|cannot|can't|only|still|timed|flaky
		fails|failed on|with|when|under|at|in|to
		doesn't|not support|scale|handle|exist|survive`)
	// aside is punctuation that sets an explanation apart.
	aside = plain.Pattern(`(?:[—–→;]|\s--?\s|[-=]>|:\s|\(|\.\s|\n|\|)\W*\w\S*\s+\S+`)
	// topicLabel is the "Database:" of "Database: use Postgres".
	topicLabel = plain.Pattern(`^\W*\w+\W*:\W*(?i:use|using|keep|chose|go with|went with)\b`)
	// noExplanation is an aside that only repeats the verdict.
	noExplanation = plain.Pattern(`(?i)\W+(?:but )?(?:it |that |this )?(?:did ?n.t|did not|does ?n.t|does not) (?:work|help)(?: out)?\W*$|\W+no (?:luck|good)\W*$`)
)

func checkDecisionReasons(s *subject) {
	for _, p := range s.judged(model.FieldDecisions) {
		if d := s.Decisions[p.item]; d.Reason == "" && !explains(d.Choice, reasons) {
			s.reportText(p, d.Choice, "Add “— because …”.", "the decision %s has no reason, so it will be reopened")
		}
	}
}

func checkDeadEndReasons(s *subject) {
	for _, p := range s.judged(model.FieldDeadEnds) {
		d := s.DeadEnds[p.item]
		if reason := noExplanation().ReplaceAllString(" "+d.Reason, ""); strings.TrimSpace(reason) == "" && !explains(d.Text, reasons, failures) {
			s.reportText(p, d.Text, "Add “— because …” and what went wrong.", "the dead end %s does not say why it failed, so it will be tried again")
		}
	}
}

func explains(text string, signs ...phrases) bool {
	const selfExplaining = 400
	if len(text) > selfExplaining || strings.HasSuffix(strings.TrimRight(text, "*"), ":") {
		return true
	}
	text = topicLabel().ReplaceAllString(noExplanation().ReplaceAllString(text, ""), "")
	sentences := sentencesOf(text)
	return aside().MatchString(plain.CodeSpan().ReplaceAllString(text, "code")) || slices.ContainsFunc(signs, func(ps phrases) bool { return ps.inAny(sentences) })
}
