package prose

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/terms"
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
	orders       = plain.Pattern(`\b(?:run|re-?run|running|execute|verify|validate|confirm|ensure|make sure|check with|test with|must|should|until|done when)\b`)
	checkHeading = plain.Pattern(`verif|validat|checks?\b|testing|criteri|accept|done when|definition of|\brun\b|before (?:you|report|finish)`)
	declines     = plain.Pattern(`(?:n't|\bnot|\bnever|\bno need to|\bwithout|\bskip|\bavoid)\b(?: \w+){0,2} (?:run|running|execute|test|build)|` +
		`\b(?:i|we)(?:'ll| will| ran| have)\b|\bhow (?:to|do|the|they)\b|\b(?:which|what) command|\b(?:was|were) (?:an?|run)\b`)
	optional = plain.Pattern(`\b(?:if|optional\w*|you (?:can|may)|feel free|e\.g\.|for example|such as|or)\b`)

	asksTests = plain.Pattern(`\b(?:run|re-?run|execute)(?: [\w-]+){0,3} (?:tests|specs|test suite)\b|\b(?:ensure|make sure|verify|confirm|until)\b.*\btests\b.*\b(?:pass|green)|\btests (?:must|should)(?: all| still)? pass`)
	asksBuild = plain.Pattern(`\brun the build\b|\b(?:ensure|make sure|verify|confirm)(?: that)? (?:it|the \w+|everything)(?: still)? (?:builds|compiles)\b`)
	asksLint  = plain.Pattern(`\brun(?: \w+){0,3} (?:lint|linters?)\b`)
	asksWords = plain.Pattern(`(?:^|please |then |and |, )(?:verify|double-check|cross-check|validate|confirm)\b|\bto (?:verify|confirm) (?:your|the)\b`)

	drafts = plain.Pattern(`^(?:please )?(?:draft|design|plan|propose|outline|describe|explain|document|summari[sz]e|research|explore|(?:write|create) an? (?:\w+ )?(?:plan|spec|proposal))\b`)
	finds  = plain.Pattern(`^(?:please )?(?:find|list|count|search|look|locate|read|show|grep|get|fetch|identify|what|which|where|how many)\b`)
	alters = plain.Pattern(`(?:^|\band |\bthen |, )(?:fix|edit|write|implement|refactor|delete|remove|rename|replace|update|add|create|change|run|apply|commit|deploy)\b`)
)

// Requests lists the checks that a brief asks its receiver to make.
func (t Text) Requests() []Request {
	var requests []Request
	for _, s := range t {
		for _, request := range s.requests() {
			request.Text, request.Optional = s.Text, optional().MatchString(s.lower)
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
	if !listed && !s.has("run", "execute", "verif", "valid", "confirm", "sure", "check", "test", "must", "should", "until", "done when") {
		return nil
	}
	if declines().MatchString(s.lower) || len(s.checkClaims()) > 0 {
		return nil
	}
	if listed || orders().MatchString(s.lower) {
		if requests := commandRequests(append(s.spans(), s.bareCommands()...)); requests != nil {
			return requests
		}
	}
	var requests []Request
	kinds := []activity.Kind{activity.Tests, activity.Build, activity.Lint, ""}
	for i, asked := range []bool{
		asksTests().MatchString(s.lower), asksBuild().MatchString(s.lower), asksLint().MatchString(s.lower), asksWords().MatchString(s.lower),
	} {
		if asked {
			requests = append(requests, Request{Kind: kinds[i]})
		}
	}
	return requests
}

var bareCommand = plain.Pattern(`\b(?:[Rr]un|with|and):? ((?:(?:go|cargo|mix|dotnet|make|npm run|npm|pnpm|yarn) [\w:-]+|pytest|jest|vitest|rspec|tsc|mypy)(?: (?:-[\w=-]+|\S*/(?:\.\.\.|\S*[\w/])?))*)`)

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

// Covers reports whether a path named in prose is the file, its end, a folder that holds it or a glob that matches it.
func Covers(named, file string) bool { return terms.SamePath(named, file) }

// Limits is what a brief says about files.
type Limits struct {
	Named, Forbidden []string
	// ReadOnly is the sentence that forbids any change.
	ReadOnly string
}

var (
	readOnly = plain.Pattern(`\b(?:do not|don't|never|must not) (?:make any (?:\w+ )?(?:changes|edits)|(?:modify|edit|change|write|touch|create)(?:(?:,| or|, or) \w+)* (?:any(?:thing| files?| code)|files|code))(?: yet)?\s*(?:[.!,;—-]|$)|` +
		`^(?:this (?:task )?is (?:a )?)?(?:read-only|research only)(?: task| review)?\s*(?:[.!:,;—-]|$)`)
	exception = plain.Pattern(`\b(?:except|outside|other than|apart from|besides|but|unless)\b`)
	forbids   = plain.Pattern(`(?i)\b(?:do not|don't|never|must not) (?:modify|edit|change|touch|write to|alter)\b|\b(?:stay out of|out of scope:|off[- ]limits:)|\bleave \S+ (?:alone|untouched)`)
	offLimits = plain.Pattern(`out of scope|off[- ]limits|(?:do not|don't|never) (?:modify|edit|change|touch)`)
	clauseEnd = plain.Pattern(`;| — | - |: [a-z]+ |\b(?:because|since|which|as it)\b|, (?:use|put|add|edit|just)\b`)
)

// Limits finds the files of a run that a brief names, and those that it puts out of bounds.
func (t Text) Limits(index *activity.Index) Limits {
	var limits Limits
	for _, s := range t {
		if s.Code {
			continue
		}
		banned := s.ban()
		if s.has("not", "n't", "never", "only") && readOnly().MatchString(s.lower) && !exception().MatchString(s.lower) {
			limits.ReadOnly = s.Text
		}
		if s.Under != "" && offLimits().MatchString(s.Under) {
			banned = s.Text
		}
		forbidden := paths(banned)
		for _, named := range paths(withoutCommands(s)) {
			if forbidden.Has(named) {
				limits.Forbidden = append(limits.Forbidden, named.Key)
			} else {
				limits.Named = append(limits.Named, named.Key)
			}
		}
	}
	limits.Named, limits.Forbidden = index.Within(limits.Named), index.Within(limits.Forbidden)
	return limits
}

// ban is the clause that puts something out of bounds, unless it makes an exception.
func (s Sentence) ban() string {
	if !s.has("not", "n't", "never", "out of", "limits", "leave") {
		return ""
	}
	at := forbids().FindStringIndex(s.Text)
	if at == nil {
		return ""
	}
	if clause := clauseEnd().Split(s.Text[at[0]:], 2)[0]; !exception().MatchString(clause) {
		return clause
	}
	return ""
}

// withoutCommands leaves out the commands of a sentence, whose arguments grant nothing.
func withoutCommands(s Sentence) string {
	text := s.Text
	for _, command := range s.bareCommands() {
		text = strings.Replace(text, command, "", 1)
	}
	for _, span := range s.spans() {
		if strings.Contains(span, " ") {
			text = strings.Replace(text, span, "", 1)
		}
	}
	return text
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
