package readback

import (
	"encoding/json"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/toolrule"
)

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

// toolJoint finds "and", a full stop, a dash or a slash between tools, passing over brackets.
var toolJoint = plain.Pattern(`(\([^()]*\)` + "`?" + `)(?:\.? and |\. |$)?|\s+and\s+|\b\.\s+|\s+[—/]\s+`)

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
