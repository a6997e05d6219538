package packetfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/packetfile/vocabulary"
	"baton/model/plain"
	"baton/model/scope"
)

var (
	identifier = plain.Pattern("^`?[\\pL\\pN#][\\pL\\pN_./#:-]*`?$")
	testResult = plain.Pattern(`(?i)\b(?:passed|passing|passes|failed|green|succeeded|\d+ pass|\d+/\d+|0 (?:errors|failures|warnings))\b|(?-i:\b(?:PASS|SUCCESS)\b)|[—–→:-] (?:ok|clean)\b|[✅✓✔]|通过|通過|통과|成功`)
	testCount  = plain.Pattern(`\b\d+ passed\b`)
	checkbox   = plain.Pattern(`(?m)^\s*(?:[-*+]|\d+\.) \[([ xX])\] `)
)

// settle fixes a part's field by the look of its content, where its name leaves doubt.
func (r *reader) settle(p part) part {
	switch {
	case p.Field == "" && p.Heading != "":
		p.Match = byLook(p.Section)
	case p.Field.Group() == model.GroupIdentity && !fitsIdentity(p),
		isStrict(p.Field) && meansSomethingElse(p.Field, strings.Trim(p.text(), "`"), r.Packet.Kind == ""):
		p.Match = vocabulary.Match{}
	case p.Field == model.FieldGoal:
		p.Field = goalField(p)
	case p.Field == model.FieldNextAction && (r.Packet.NextAction != "" || listed(p.Section) || isNone(p.text())):
		p.Field = model.FieldRequiredChange
	case p.Field == model.FieldExpectedOutputSchema && !strings.HasPrefix(schemaText(p), "{") && !json.Valid([]byte(schemaText(p))) && !isLiteral(p.text()):
		p.Match = vocabulary.Match{}
	case p.Shade == vocabulary.Tests && (testResult().MatchString(outsideCode(p.Content())+p.Rest) || testCount().MatchString(p.text())):
		p.Field = model.FieldEvidence
	case p.Shade == vocabulary.Files && !r.listsPaths(p.Section):
		p.Match = vocabulary.Match{}
	}
	if p.Field == "" {
		p.Field = model.FieldNotes
	}
	return p
}

// text is the part's content as prose, with what its heading says beyond the name.
func (p part) text() string {
	text := outline.Prose(p.Content())
	if p.Exact && p.Rest != "" && (text == "" || p.Field == model.FieldCurrentState || p.Field == model.FieldGoal && !strings.HasPrefix(p.Rest, "(")) {
		return plain.Join("\n", p.Rest, text)
	}
	return text
}

// looks are the ways in which nearly every item of a list can show what the list is.
var looks = []struct {
	item  func() *regexp.Regexp
	match vocabulary.Match
}{
	{plain.Pattern(`^\[[xX]\] `), vocabulary.Match{Field: model.FieldProgress}},
	{plain.Pattern(`^\[[ xX]\] `), vocabulary.Match{Field: model.FieldRequiredChange}},
	{plain.Pattern(`[?？]\**$`), vocabulary.Match{Field: model.FieldOpenQuestions}},
	{plain.Pattern(`(?i)^\**(?:do not|don['’]t|never|always|must)\b`), vocabulary.Match{Field: model.FieldConstraints}},
	{
		plain.Pattern(`^\**(?:[A-Z][a-z]+[^e\W]ed|Rewrote|Rebuilt|Built|Wrote|Made|Ran) [^:]`),
		vocabulary.Match{Field: model.FieldProgress, Shade: vocabulary.Shade(model.StepDone)},
	},
}

// byLook places a section of unknown name only if it is a list whose items plainly are of one sort.
func byLook(s *outline.Section) vocabulary.Match {
	blocks := outline.Blocks(s.Body)
	if len(blocks) < 2 || len(s.Children) > 0 {
		return vocabulary.Match{}
	}
	for _, look := range looks {
		others := 0
		for _, block := range blocks {
			if block.Shape != outline.Item || !look.item().MatchString(block.Text()) {
				others++
			}
		}
		if others == 0 || 3*others <= len(blocks) && look.match != looks[0].match {
			return look.match
		}
	}
	return vocabulary.Match{}
}

func isIdentifier(text string) bool {
	return identifier().MatchString(text) && !strings.HasSuffix(text, ".") && len(text) == len([]rune(text))
}

func fitsIdentity(p part) bool {
	const longestName = 6
	text := p.text()
	switch {
	case !p.Exact || text == "" || isNone(text) || strings.Contains(text, "\n"):
		return false
	case p.Field == model.FieldTask || p.Field == model.FieldContext || p.Field == model.FieldKind:
		return isIdentifier(text)
	case p.Field == model.FieldFrom || p.Field == model.FieldTo:
		return len(strings.Fields(text)) <= longestName
	}
	return true
}

// goalField tells a goal from the things that go by the same names: an
// objective's type, a task's id, and a list of tasks.
func goalField(p part) model.Field {
	text := p.text()
	_, err := model.OneOf("objective", strings.Trim(text, "`*. "), model.Objectives())
	switch {
	case err == nil && strings.Contains(strings.ToLower(p.name), "objective"):
		return model.FieldObjective
	case p.Shade != vocabulary.Task || p.statesTask() && len(p.Children) > 1:
		return model.FieldGoal
	case isIdentifier(text):
		return model.FieldTask
	case listed(p.Section) || len(p.Children) > 1 || strings.HasPrefix(text, "|") || checkbox().MatchString(text) || strings.HasSuffix(fold(p.name), "tasks"):
		return model.FieldRequiredChange
	}
	return model.FieldGoal
}

// statesTask spots a heading such as "Task: rotate the logs", which is the whole handoff's and not one task's of several.
func (p part) statesTask() bool {
	return p.Shade == vocabulary.Task && p.Rest != "" && strings.HasPrefix(fold(p.name), "task:")
}

// listed reports whether a section starts with a list of two or more items.
func listed(s *outline.Section) bool {
	blocks := outline.Blocks(s.Body)
	return len(blocks) >= 2 && blocks[0].Shape == outline.Item && blocks[1].Shape == outline.Item
}

func (r *reader) listsPaths(s *outline.Section) bool {
	entries := (&reader{names: r.names}).entries(model.FieldArtifacts, s, "")
	all := len(entries)
	paths := slices.DeleteFunc(entries, func(e entry) bool { return !scope.IsPath(parseArtifact(e.text).Name) })
	return 2*len(paths) >= all && all > 0
}

func outsideCode(lines []outline.Line) string {
	return outline.Join(slices.DeleteFunc(lines, func(l outline.Line) bool { return l.Code }))
}

func schemaText(p part) string {
	if blocks := outline.Blocks(p.Content()); len(blocks) == 1 && blocks[0].Shape == outline.Code {
		_, code := blocks[0].Fenced()
		return strings.TrimSpace(outline.Join(code))
	}
	return strings.Trim(p.text(), "`")
}
