package readback

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"baton/model"
	"baton/model/plain"
	"baton/model/toolrule"
)

type form int

const (
	readBackForm form = iota + 1
	repairForm
	resultForm
)

// slot is one line of a form.
type slot struct {
	form form
	name string
}

var (
	revisionSlot  = slot{readBackForm, "revision"}
	goalSlot      = slot{readBackForm, "goal"}
	actionSlot    = slot{readBackForm, "next action"}
	artifactsSlot = slot{readBackForm, "artifacts"}
	risksSlot     = slot{readBackForm, "risks"}
	toolsSlot     = slot{readBackForm, "allowed tools"}
	approvalSlot  = slot{readBackForm, "approval required"}
	repairSlot    = slot{repairForm, "repair request"}
	whySlot       = slot{repairForm, "why"}
	fieldsSlot    = slot{repairForm, "fields"}
	statusSlot    = slot{resultForm, "status"}
	summarySlot   = slot{resultForm, "summary"}
	checksSlot    = slot{resultForm, "checks"}
	outputSlot    = slot{resultForm, "output"}
)

var slots = sync.OnceValue(func() map[string]slot {
	byLabel := map[string]slot{}
	for s, others := range map[slot]string{
		revisionSlot:  "rev, packet revision",
		goalSlot:      "my goal, the goal",
		actionSlot:    "next step, first action, first step, my next action",
		artifactsSlot: "artifact, artefacts, artifact version, artifact versions",
		risksSlot:     "risk, open risks, unresolved risks",
		toolsSlot:     "tools, tools allowed, authority, authority boundary",
		approvalSlot:  "approval, approval needed, requires approval, needs approval",
		repairSlot:    "repair, repair needed, request for repair",
		whySlot:       "reason",
		fieldsSlot:    "field",
		statusSlot:    "result, outcome",
		summarySlot:   "",
		checksSlot:    "verification",
		outputSlot:    "",
	} {
		for label := range strings.SplitSeq(s.name+","+others, ",") {
			byLabel[bare(label)] = s
		}
	}
	delete(byLabel, "")
	return byLabel
})

// slotNamed finds a slot by a label or a JSON key, in any spelling.
func slotNamed(label string) (slot, bool) {
	s, ok := slots()[bare(label)]
	return s, ok
}

func (s slot) isList() bool {
	return s == artifactsSlot || s == risksSlot || s == toolsSlot || s == fieldsSlot || s == checksSlot
}

func (s slot) isProse() bool {
	return slices.Contains([]slot{goalSlot, actionSlot, risksSlot, whySlot, repairSlot, summarySlot, outputSlot}, s)
}

// answer is one filled form, whether it came as JSON or as labelled text.
type answer struct {
	form   form
	line   int
	values map[slot][]string
	// unfilled is set if a placeholder was left in it.
	unfilled bool
	inJSON   bool
	output   json.RawMessage
	checks   []model.Check
}

func newAnswer(f form, line int) *answer {
	return &answer{form: f, line: line, values: map[slot][]string{}}
}

var placeholder = plain.Pattern(`^(<[^<>]*>|\.\.\.|…)$`)

func (a *answer) add(s slot, values ...string) {
	kept := a.values[s]
	for _, value := range values {
		if value = strings.TrimSpace(plain.Uncoloured(value)); placeholder().MatchString(value) {
			a.unfilled = true
		} else if value != "" {
			kept = append(kept, value)
		}
	}
	a.values[s] = kept
}

// extend adds a wrapped line to the last item.
func (a *answer) extend(s slot, value string) {
	if values := a.values[s]; len(values) > 0 && len(values[len(values)-1]) < longestPoint {
		values[len(values)-1] += " " + value
	} else {
		a.add(s, value)
	}
}

func (a answer) has(s slot) bool { return len(a.values[s]) > 0 }

// repeatedBy reports whether the answer already has the slot, filled or as part of a blank form.
func (a answer) repeatedBy(s slot) bool {
	_, seen := a.values[s]
	return a.has(s) || seen && a.unfilled
}

func (a answer) text(s slot) string { return strings.Join(a.values[s], " ") }

func (a answer) why() string {
	return strings.Join(stated(a.text(repairSlot), a.text(whySlot)), " ")
}

func (a answer) isEmpty() bool {
	switch a.form {
	case repairForm:
		_, titled := a.values[repairSlot]
		return a.why() == "" || !titled && !a.inJSON && !a.has(fieldsSlot)
	case resultForm:
		return !a.has(statusSlot) && a.output == nil && (!a.has(summarySlot) || !a.inJSON)
	}
	return a.filled() == 0 || a.filled() == 1 && a.has(revisionSlot) && (a.unfilled || !a.inJSON)
}

func (a answer) filled() int {
	filled := 0
	for s := range a.values {
		if a.has(s) {
			filled++
		}
	}
	return filled
}

// isClear tells an answer from a label or two that prose happens to use.
func (a answer) isClear() bool {
	switch a.form {
	case repairForm:
		return !a.isEmpty()
	case resultForm:
		_, known := outcome(a.text(statusSlot))
		return known
	}
	return a.filled() > 1 && (a.has(goalSlot) || a.has(revisionSlot))
}

func (a answer) reply() (Reply, error) {
	switch a.form {
	case repairForm:
		return Reply{Repair: a.repair()}, nil
	case resultForm:
		result, err := a.result()
		return Reply{Result: result}, err
	}
	said, err := a.readBack()
	return Reply{ReadBack: said}, err
}

var revisionNumber = plain.Pattern(`(?i)^\W*(?:H-\d+\W+)?(?:revision|rev|r|v)?\W*?(\d+)(?:\.0+)?(?:$|\.$|[^\w.])`)

func (a answer) readBack() (*model.ReadBack, error) {
	said := &model.ReadBack{
		Goal: a.text(goalSlot), NextAction: a.text(actionSlot),
		Artifacts: stated(a.values[artifactsSlot]...), Risks: stated(a.values[risksSlot]...),
	}
	if text := a.text(revisionSlot); text != "" {
		var err error
		if said.Revision, err = strconv.Atoi(revisionNumber().ReplaceAllString(revisionNumber().FindString(text), "$1")); err != nil {
			return nil, invalid("the revision in the read-back at line %d is %s; give the number from the brief", a.line, quote(text))
		}
	}
	approval := a.text(approvalSlot)
	for _, tool := range stated(a.values[toolsSlot]...) {
		// A single "Authority:" line may end with the approval.
		if mentionsApproval().MatchString(tool) && !a.inJSON {
			approval = strings.TrimSpace(approval + " " + tool)
		} else {
			said.AllowedTools = append(said.AllowedTools, tool)
		}
	}
	switch {
	case stated(approval) == nil, saysNo().MatchString(approval):
	case saysYes().MatchString(approval):
		said.ApprovalRequired = true
	default:
		return nil, invalid("approval required in the read-back at line %d is %s; say yes or no", a.line, quote(approval))
	}
	return said, nil
}

var (
	mentionsApproval = plain.Pattern(`(?i)(^|\s)approval\b`)
	saysNo           = plain.Pattern(`(?i)^\W*(approval( is)?( required| needed)?\W*)?(no|n|false|0|off|none|not)\b`)
	saysYes          = plain.Pattern(`(?i)^\W*(yes|y|true|1|on|before|for)\b|\b(required|requires|needed|needs?|must)\b`)
)

// repair keeps in the reason any field that a packet does not have.
func (a answer) repair() *model.RepairRequest {
	request := &model.RepairRequest{Why: a.why()}
	var unknown []string
	for _, name := range stated(a.values[fieldsSlot]...) {
		if field, err := model.ParseField(name); err != nil {
			unknown = append(unknown, name)
		} else if !slices.Contains(request.Fields, field) {
			request.Fields = append(request.Fields, field)
		}
	}
	if len(unknown) > 0 {
		request.Why += " (about: " + strings.Join(unknown, ", ") + ")"
	}
	return request
}

var outcomeWord = plain.Pattern(`(?i)^[^\pL]*(?:(partial(?:ly)?)|(success(?:ful)?|succeeded)|(failure|failed))\b(\s*(?:[,|/]|or)\s*(?:partial|failure))?`)

func outcome(text string) (model.Outcome, bool) {
	switch words := outcomeWord().FindStringSubmatch(norm.NFKC.String(text)); {
	case words == nil || words[4] != "":
		return "", false
	case words[1] != "":
		return model.Partial, true
	case words[2] != "":
		return model.Success, true
	}
	return model.Failure, true
}

func (a answer) result() (*model.Result, error) {
	status, known := outcome(a.text(statusSlot))
	switch {
	case !a.has(statusSlot):
		return nil, invalid("the result at line %d has no status; add one of %s", a.line, model.List(model.Outcomes()))
	case !known:
		return nil, invalid("the status of the result at line %d is %s; use one of %s", a.line, quote(a.text(statusSlot)), model.List(model.Outcomes()))
	}
	result := &model.Result{Status: status, Summary: strings.Join(a.values[summarySlot], "\n"), Output: a.output, Checks: a.checks}
	if remark := strings.Trim(outcomeWord().ReplaceAllString(norm.NFKC.String(a.text(statusSlot)), ""), " .,:;—–-*`"); bare(remark) != "" {
		result.Summary = strings.TrimSpace(remark + "\n" + result.Summary)
	}
	for _, line := range stated(a.values[checksSlot]...) {
		result.Checks = append(result.Checks, readCheck(line))
	}
	return result, nil
}

var (
	checkStatus  = plain.Pattern(`(?i)^\[(passed|failed|not[ _]run)\]\s*|[\s:,(—–→-]+(passed|pass|ok|failed|fail|not[ _]run|skipped)[).]*$`)
	checkCommand = plain.Pattern("`([^`]+)`")
)

func readCheck(line string) model.Check {
	check := model.Check{Text: checkStatus().ReplaceAllString(line, "")}
	switch word := bare(checkStatus().FindString(line)); word {
	case "passed", "pass", "ok":
		check.Status = model.Passed
	case "failed", "fail":
		check.Status = model.Failed
	case "notrun", "skipped":
		check.Status = model.NotRun
	}
	if command := checkCommand().FindStringSubmatch(check.Text); command != nil {
		if check.Command = command[1]; check.Text == command[0] {
			check.Text = ""
		}
	}
	return check
}

// items cuts one line of a list into its items.
func items(s slot, line string) []string {
	inner, opened := strings.CutPrefix(line, "[")
	inner, closed := strings.CutSuffix(inner, "]")
	var parts []string
	switch {
	case placeholder().MatchString(line):
		return []string{line}
	case opened && closed && json.Unmarshal([]byte(line), &parts) == nil:
		return parts
	case opened && closed:
		parts = toolrule.Split(inner)
	case s == risksSlot || s == checksSlot:
		return []string{unwrap(line)}
	case s == toolsSlot:
		parts = toolrule.Split(toolJoint().ReplaceAllString(line, "$1,"))
	default:
		parts = toolrule.Split(line)
	}
	for i, part := range parts {
		parts[i] = unwrap(strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(part, "and "), "."), "`", ""))
	}
	return parts
}

// toolJoint finds "and", a full stop or a dash between tools, passing over brackets.
var toolJoint = plain.Pattern(`(\([^()]*\)` + "`?" + `)(?:\.? and |\. |$)?|\s+and\s+|\b\.\s+|\s+—\s+`)

// unwrap drops the quotes or emphasis around a whole value.
func unwrap(value string) string {
	value = strings.TrimSpace(value)
	for _, pair := range [][2]string{{"**", "**"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		inner, opened := strings.CutPrefix(value, pair[0])
		if inner, closed := strings.CutSuffix(inner, pair[1]); opened && closed && !strings.Contains(inner, pair[0]) {
			value = inner
		}
	}
	return value
}
