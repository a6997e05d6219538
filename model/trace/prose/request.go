package prose

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/trace/activity"
)

// Request is a check that a brief asks for. With neither Kind nor Command it is asked for in words alone.
type Request struct {
	Text    string
	Kind    activity.Kind
	Command string
	// Optional is set when the brief makes it depend on something.
	Optional bool
}

var (
	orders       = plain.Pattern(`\b(?:run|re-?run|running|execute|verify|validate|confirm|ensure|make sure|(?:check|test)(?: \w+){0,2} (?:with|using|that)|to (?:check|test)|must|should|until|done when|acceptance|verification)\b`)
	checkHeading = plain.Pattern(`verif|validat|checks?\b|testing|criteri|accept|done when|definition of|\brun\b|before (?:you|report|finish)|afterwards|when (?:you(?:'re| are) )?(?:done|finished)`)
	declines     = plain.Pattern(`(?:n't|\bnot|\bnever|\bno need to|\bwithout|\bskip|\bavoid)\b(?: \w+){0,2} (?:run|running|execute|test|build)|` +
		`\b(?:i|we)(?:'ll| will| ran| have)\b|\bhow (?:to|do|the|they)\b|\b(?:which|what) command|\b(?:was|were) (?:an?|run)\b|\b(?:will|already|when you|whenever you) (?:run|ran)\b`)
	// insists is an order put as a double negative.
	insists = plain.Pattern(`\b(?:do not|don't|never) (?:forget to|skip\b|[\w ]+ without)`)
	// sequel is what to do once a check has run, which makes the check no less required.
	sequel   = plain.Pattern(`\b(?:and|then) (?:tell|report|let me know|fix|say|paste|include|share)\b.*|[;,] if (?:any|they|it|some)\w* fails?\b.*`)
	optional = plain.Pattern(`\b(?:if|optional\w*|you (?:can|may)|feel free|e\.g\.|for example|such as|or)\b`)

	asksTests = plain.Pattern(`\b(?:run|re-?run|(?:by|without) running|execute)(?: [\w-]+){0,4} (?:tests|specs|suite)\b|` +
		`\b(?:ensure|make sure|verify|confirm|check|until|done when|done means)\b.*\b(?:tests|suite|pytest|jest|vitest|rspec)\b.*\b(?:pass|green)|\b(?:ensure|make sure)(?: that)? no(?: \w+)? tests (?:break|fail)|\b(?:keep|get)(?: \w+){0,3} (?:tests|suite) (?:to )?(?:pass|green)|` +
		`\b(?:tests|suite) (?:must|should|needs? to|ha(?:ve|s) to)(?: all| still)? (?:pass|(?:be|stay|remain) (?:green|passing))`)
	asksBuild = plain.Pattern(`\brun the build\b|\b(?:ensure|make sure|verify|confirm)(?: that)? (?:it|the \w+|everything)(?: still)? (?:builds|compiles)\b`)
	asksLint  = plain.Pattern(`\brun(?: \w+,?){0,5} (?:lint|linters?)\b`)
	asksTypes = plain.Pattern(`\brun(?: \w+,?){0,5} type[ -]?check`)
	asksWords = plain.Pattern(`(?:^|please |then |and |, )(?:verify|double-check|cross-check|validate|confirm)\b|\bto (?:verify|confirm) (?:your|the)\b|^(?:then |please )?test your\b`)

	drafts = plain.Pattern(`^(?:please )?(?:draft|design|plan|propose|outline|describe|explain|document|summari[sz]e|research|explore|(?:write|create) an? (?:\w+ )?(?:plan|spec|proposal))\b`)
	finds  = plain.Pattern(`^(?:please )?(?:find|list|count|search|look|locate|read|show|grep|get|fetch|identify|what|which|where|how many)\b`)
	alters = plain.Pattern(`(?:^|\band |\bthen |, )(?:fix|edit|write|implement|refactor|delete|remove|rename|replace|update|add|create|change|run|apply|commit|deploy)\b`)
)

// Requests lists the checks that a brief asks its receiver to make.
func (t Text) Requests() []Request {
	var requests []Request
	for _, s := range t {
		for _, request := range s.requests() {
			request.Text, request.Optional = s.Text, optional().MatchString(sequel().ReplaceAllString(s.lower, ""))
			if !slices.ContainsFunc(requests, func(r Request) bool { return r.Kind == request.Kind && r.Command == request.Command }) {
				requests = append(requests, request)
			}
		}
	}
	all := slices.Clone(requests)
	return slices.DeleteFunc(requests, func(r Request) bool {
		return r.Command == "" && slices.ContainsFunc(all, func(o Request) bool { return o.Command != "" && o.Kind == r.Kind || r.Kind == "" && o.Kind != "" })
	})
}

func (s Sentence) requests() []Request {
	listed := s.Under != "" && checkHeading().MatchString(s.Under) && !declines().MatchString(s.Under)
	if s.Code {
		if !listed {
			return nil
		}
		return commandRequests([]string{s.Text})
	}
	if !listed && !s.has("run", "execute", "verif", "valid", "confirm", "sure", "check", "test", "must", "should", "until", "done when", "accept", "green") {
		return nil
	}
	if declines().MatchString(insists().ReplaceAllString(s.lower, "")) || len(s.checkClaims()) > 0 {
		return nil
	}
	if listed || orders().MatchString(s.lower) {
		if requests := append(commandRequests(append(plain.CodeSpans(s.Text), s.bareCommands()...)), s.ownCommands()...); requests != nil {
			return requests
		}
	}
	var requests []Request
	kinds := []activity.Kind{activity.Tests, activity.Build, activity.Lint, activity.Types, ""}
	for i, asked := range []bool{
		asksTests().MatchString(s.lower), asksBuild().MatchString(s.lower), asksLint().MatchString(s.lower),
		asksTypes().MatchString(s.lower), asksWords().MatchString(s.lower),
	} {
		if asked {
			requests = append(requests, Request{Kind: kinds[i]})
		}
	}
	return requests
}

var bareCommand = plain.Pattern(`\b(?:[Rr]un|with|and):? ((?:(?:go|cargo|mix|dotnet|make|npm run|npm|pnpm|yarn) [\w:-]+|pytest|jest|vitest|rspec|tsc|mypy|eslint|ruff check)(?: (?:-[\w=-]+|\S*/(?:\.\.\.|\S*[\w/])?))*)`)

// bareCommands finds commands written with no backticks.
func (s Sentence) bareCommands() []string {
	var commands []string
	if !s.has("test", "build", "lint", "vet", "check", "jest", "spec", "tsc", "mypy", "clippy") {
		return nil
	}
	for _, match := range bareCommand().FindAllStringSubmatch(s.Text, -1) {
		commands = append(commands, match[1])
	}
	return commands
}

var ownCommand = plain.Pattern("^(?:(?:Then|Please|Finally|Afterwards|Always),? r|R)un `?((?:make|just|(?:npm|pnpm|yarn) run) [\\w:-]+|(?:\\./|scripts/|bin/)[\\w./-]*\\w)")

// ownCommands finds an order to run a project's own script or task, whose name does not say what it checks.
func (s Sentence) ownCommands() []Request {
	if match := ownCommand().FindStringSubmatch(s.Text); match != nil && commandRequests(match[1:]) == nil && !strings.HasSuffix(match[1], " sure") {
		return []Request{{Command: match[1]}}
	}
	return nil
}

var fileName = plain.Pattern(`^[^.\s]\S*[./]\S*$`)

func commandRequests(lines []string) []Request {
	var requests []Request
	for _, line := range lines {
		for _, asked := range activity.Parse(line) {
			if asked.Kind != "" && !fileName().MatchString(line) {
				requests = append(requests, Request{Kind: asked.Kind, Command: asked.Text})
			}
		}
	}
	return requests
}

// AsksForWriting reports whether the brief opens by asking for a plan or an account, in which checks are only subject matter.
func (t Text) AsksForWriting() bool { return len(t) > 0 && drafts().MatchString(t[0].lower) }

// AsksForLookUp reports whether the brief asks only for something to be found.
func (t Text) AsksForLookUp() bool {
	return len(t) > 0 && finds().MatchString(t[0].lower) && !t.AsksForChange()
}

// AsksForChange reports whether the brief orders anything to be altered or run.
func (t Text) AsksForChange() bool {
	return slices.ContainsFunc(t, func(s Sentence) bool { return alters().MatchString(s.lower) })
}

// Orders lists the sentences that tell the receiver to alter something.
func (t Text) Orders() []string {
	var orders []string
	for _, s := range t {
		if at := alters().FindStringIndex(s.lower); at != nil && at[0] == 0 && len(s.requests()) == 0 {
			orders = append(orders, s.Text)
		}
	}
	return orders
}

var cannotStart = plain.Pattern(`\b(?:i (?:need|do not have|don't have) (?:more|enough|additional) (?:information|context|details?)|(?:could|can) you (?:please )?(?:clarify|provide|specify)|please (?:clarify|provide|specify))\b`)

// AsksBack finds a sentence in which a receiver asks for what the brief lacked.
func (t Text) AsksBack() (sentence string, found bool) {
	for _, s := range t {
		if s.has("i need", "t have", "clarify", "provide", "specify") && cannotStart().MatchString(s.lower) {
			return s.Text, true
		}
	}
	return "", false
}
