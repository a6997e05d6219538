package prose

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/trace/activity"
)

// Subject is what a claim is about.
type Subject int

// The subjects of claims that a log can bear out.
const (
	CheckPassed Subject = iota
	FileChanged
	NothingChanged
	Committed
	Pushed
	// Verified is a claim to have checked something, with no way named.
	Verified
)

// Claim is a statement that something was done.
type Claim struct {
	Subject Subject
	Text    string
	// Kind is the check, and Command its command if one is named.
	Kind    activity.Kind
	Command string
	// Whole is set when all of the check is said to pass, and Partial when only a named part is.
	Whole, Partial bool
	Path           string
}

const (
	linking = `(?:\s*(?:[:|=—–(→>-]|, (?:all|and|they|which|everything)|\([^)]*\)|\d+(?:/\d+)?|all|now|still|are|is|were|was|have|has|also|both|run|runs|ran|and|continue to|` +
		`results?|status|again|locally|fully|everything|they|it|came back|completed?|finished|remains?|stays?))*\s*`
	good = `(?:pass(?:es|ed|ing)?\b|green\b|succeed(?:s|ed)?\b|(?:all|looks?) good\b|successful(?:ly)?\b|clean(?:ly)?\b|ok\b|✅|✓|✔|(?:(?:with )?(?:no|zero|0)|without(?: any)?) (?:failures|errors)\b)`
)

var (
	testsPass = plain.Pattern(`\b(?:tests?(?: cases)?|specs?|suites?|(?:pytest|jest|vitest|rspec))(?: (?:in|for|under) \S+| (?:\.?/|-)\S+| that (?:\w+ ){1,3}now)?` + linking + good +
		`|\bpass(?:es|ed) (?:all|every|the (?:full|whole|entire))(?: \w+){0,2} (?:tests?|suite)\b|\ball \d+ (?:now |are )?(?:pass|passed|passing|green)\b|` +
		`\btests\b.*\b(?:but|and) (?:now they|they now)(?: all)? pass|^\d+ passed(?: in [\d.]+s)?\.?$|` +
		`^(?:no|zero) (?:more )?(?:test failures|failing tests)\b|^none of the (?:\w+ )?tests fail|\bwith (?:all )?(?:passing|green) tests\b`)
	buildPass = plain.Pattern(`\b(?:builds?|compilation)` + linking + good + `|\b(?:compiles|builds|compiled) (?:cleanly|successfully|fine|without errors)`)
	lintPass  = plain.Pattern(`\b(?:lint|linters?|linting|vet|clippy|eslint|ruff)(?: checks?)?` + linking + good)
	typesPass = plain.Pattern(`\b(?:type[ -]?check(?:s|ing|er)?|tsc|mypy)` + linking + good)
	suitePass = plain.Pattern(`\b(?:all checks|ci)` + linking + good + `|^(?:everything|all)(?: is|'s)?(?: now)? (?:green|pass(?:es|ing))\b`)
	spanPass  = plain.Pattern("`([^`]+)`" + linking + good)

	// passesOn is the other sense of the verb, as in "the test passes a nil map".
	passesOn = plain.Pattern(`^ (?:an?|the|its|their|nil|null|through|rate|criteria|up)\b|^/|^ (?:before|previously|earlier)\b|^ or fail|^ ` + "`")
	// unreal marks a wish, an order, a condition or a denial, when it comes before the words of a claim.
	unreal = plain.Pattern(`\b(?:if|when|once|until|unless|whether|should|must|will|would|could|might|may|ensur\w+|make|makes|making|keep|get|needs?|so|` +
		`verify|check|confirm|expect\w*|goal|want|not|no|never|none|cannot|unable|before|previously|claim\w*|says?|said|reported|let me|only|assum\w+|probably|likely|think|believe)\b|n't\b|'ll\b`)
	wished = plain.Pattern(`\b(?:criteri\w+|acceptance|definition of|requirements?|must|should|goals?|todo|to do|next|steps|tasks?:?$|plan|expect\w*|ensure|make sure|` +
		`verify|remaining|pending|deliverables?|instructions|when|until|before)(?:\b|$)`)
	// aside is a denial that does not reach the claim, as in "no regressions, all tests pass".
	aside = plain.Pattern(`\b(?:no|not|never) [\w -]+(?:[,:]| and| —)|\bpreviously (?:failing|broken)|\bi can confirm`)
	// account is a clause about what was done, after which a new statement begins: "fixed it, so the tests pass".
	account = plain.Pattern(`^(?:(?:i|we|it|this)(?:'ve| have)? )?(?:(?:also|only|just|then) )?(?:\w+[^e\W]ed|ran|re-?ran|made|wrote|did(?:n't| not))\b.*?(?:, and|,? so|, but| —) `)
	// notAll and fraction own up to a part that does not pass, as in "most tests pass" and "9 of 11".
	notAll      = plain.Pattern(`\b(?:most|some|half|few|(?:almost|nearly) all)(?: of the)?(?: \w+)? $`)
	fraction    = plain.Pattern(`\b(\d+)(?:/| (?:out )?of (?:the )?)(\d+)(?: \w+){0,2} pass`)
	everything  = plain.Pattern(`\b(?:all|every|full|whole|entire)\b`)
	someOnly    = plain.Pattern(`\b(?:new|added|these|those|related|relevant|targeted|affected|other|remaining)\b|\btests? (?:in|for|under) |(?:^|\bthe )\S+(?: \S+)? (?:test|spec) (?:now )?pass|\bthe \S+ tests\b`)
	admitsFault = plain.Pattern(`\b(?:still fail\w*|pre-?existing|unrelated|flaky|[1-9]\d* (?:\w+ )?(?:failed|fails?|failing|failures?)|(?:is|are) failing|except|known fail\w+)\b`)

	changed   = plain.Pattern("^(?:i(?:'ve| have)? |we(?:'ve| have)? )?(?:also )?(?:updated|modified|edited|created|wrote|rewrote|changed|patched|deleted)(?: the| a)?(?: new)?(?: file)?:? (\\S+)")
	unchanged = plain.Pattern(`^(?:no files? (?:were |was |have been )?(?:changed|modified|edited|touched)|i (?:made no (?:file |code )?(?:changes|edits)|did(?: not|n't) (?:change|modify|edit) any(?:thing| files?)))\.?$`)
	committed = plain.Pattern(`^(?:i(?:'ve| have)? )?committed\b|\b(?:changes?|fix|work) (?:is|are|was|were|has been|have been) committed\b`)
	pushed    = plain.Pattern(`^(?:i(?:'ve| have)? )?(?:committed and )?pushed (?:to|the (?:branch|commit|fix|change))|\b(?:changes?|fix|branch) (?:is|are|was|were|has been|have been) (?:committed and )?pushed\b`)
	verified  = plain.Pattern(`^(?:i|we)(?:'ve| have)? (?:also )?(?:verified|tested|double-checked|confirmed|checked|validated)\b`)
)

// Claims lists what the text says was done, with each check named once.
func (t Text) Claims() []Claim {
	var claims []Claim
	for _, s := range t {
		if s.Code || s.Open || strings.HasSuffix(s.Text, "?") {
			continue
		}
		for _, claim := range append(s.checkClaims(), s.deedClaims()...) {
			claim.Text = s.Text
			if !slices.ContainsFunc(claims, claim.repeats) {
				claims = append(claims, claim)
			}
		}
	}
	return claims
}

func (c Claim) repeats(other Claim) bool {
	c.Text, other.Text = "", ""
	return c == other
}

// AdmitsFailure reports whether the text owns up to a check that does not pass.
func (t Text) AdmitsFailure() bool {
	return slices.ContainsFunc(t, func(s Sentence) bool { return admitsFault().MatchString(s.lower) })
}

func (s Sentence) checkClaims() []Claim {
	if !s.has("pass", "green", "succe", "clean", "ok", "✅", "✓", "✔", "compiles", "builds", "fail", "errors", "good") || s.underWish() || s.countsFailures() {
		return nil
	}
	var claims []Claim
	partial := someOnly().MatchString(s.lower)
	whole := everything().MatchString(s.lower) && !partial
	for _, at := range spanPass().FindAllStringSubmatchIndex(s.Text, -1) {
		for _, asked := range activity.Parse(s.Text[at[2]:at[3]]) {
			if asked.Kind != "" && asserted(strings.ToLower(s.Text[:at[0]]), s.Text[at[1]:]) {
				claims = append(claims, Claim{Subject: CheckPassed, Kind: asked.Kind, Command: asked.Text, Partial: true})
			}
		}
	}
	if len(claims) > 0 {
		return claims
	}
	kinds := []activity.Kind{activity.Tests, activity.Build, activity.Lint, activity.Types, activity.Suite}
	for i, at := range [][]int{
		testsPass().FindStringIndex(s.lower), buildPass().FindStringIndex(s.lower), lintPass().FindStringIndex(s.lower),
		typesPass().FindStringIndex(s.lower), suitePass().FindStringIndex(s.lower),
	} {
		if at != nil && asserted(s.lower[:at[0]], s.lower[at[1]:]) {
			claims = append(claims, Claim{Subject: CheckPassed, Kind: kinds[i], Whole: whole, Partial: partial})
		}
	}
	return claims
}

// underWish reports whether the sentence is listed among things that are still to be brought about.
func (s Sentence) underWish() bool { return s.Under != "" && wished().MatchString(s.Under) }

func (s Sentence) countsFailures() bool {
	counts := fraction().FindStringSubmatch(s.lower)
	return counts != nil && counts[1] != counts[2]
}

// asserted reports whether the words between before and after are stated as fact.
func asserted(before, after string) bool {
	if i := strings.LastIndex(before, ";"); i >= 0 {
		before = before[i:]
	}
	before = aside().ReplaceAllString(account().ReplaceAllString(before, ""), "")
	quoted := strings.Count(before, `"`)%2 == 1
	return !quoted && !unreal().MatchString(before) && !notAll().MatchString(before) && !wished().MatchString(label(before)) && !passesOn().MatchString(after)
}

// label is the "Done when" of "Done when: tests pass".
func label(text string) string {
	const longest = 30
	if name, _, found := strings.Cut(text, ":"); found && len(name) <= longest {
		return name
	}
	return ""
}

func (s Sentence) deedClaims() []Claim {
	if !s.has("ed", "wrote", "no ", "n't", "not") {
		return nil
	}
	if match := changed().FindStringSubmatchIndex(s.lower); match != nil && len(s.lower) == len(s.Text) {
		if named := paths(s.Text[match[2]:match[3]]); len(named) == 1 {
			return []Claim{{Subject: FileChanged, Path: named[0].Key}}
		}
	}
	switch {
	case unchanged().MatchString(s.lower):
		return []Claim{{Subject: NothingChanged}}
	case verified().MatchString(s.lower):
		return []Claim{{Subject: Verified}}
	case !s.has("committed", "pushed") || unreal().MatchString(s.lower):
	case pushed().MatchString(s.lower):
		return []Claim{{Subject: Pushed}}
	case committed().MatchString(s.lower):
		return []Claim{{Subject: Committed}}
	}
	return nil
}
