package readback

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"baton/model"
	"baton/model/plain"
)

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

var checkStatus = plain.Pattern(`(?i)^\[(passed|failed|not[ _]run)\]\s*|[\s:,(—–→-]+(passed|pass|ok|failed|fail|not[ _]run|skipped)[).]*$`)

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
	if command := plain.CodeSpan().FindStringSubmatch(check.Text); command != nil {
		if check.Command = command[1]; check.Text == command[0] {
			check.Text = ""
		}
	}
	return check
}
