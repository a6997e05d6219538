package readback

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// objectStart finds what is meant as a JSON object, even with wrong quotes or a comment.
var objectStart = plain.Pattern(`\{\s*(?://.*\s*)*["'“]?([\w -]+)["'”]?\s*:`)

// jsonAnswers gives the answers that are JSON objects, up to the first that is broken.
func jsonAnswers(text string) ([]answer, error) {
	var answers []answer
	for at, line := 0, 1; ; {
		match := objectStart().FindStringSubmatchIndex(text[at:])
		if match == nil || len(answers) > mostAnswers {
			return answers, nil
		}
		start := at + match[0]
		line += strings.Count(text[at:start], "\n")
		_, isAnswer := slotNamed(text[at+match[2] : at+match[3]])
		value, end, err := decodeAt(text, start)
		if err == nil {
			answers = append(answers, slices.DeleteFunc(objectAnswers(value, line), func(a answer) bool { return !a.inJSON })...)
		} else if isAnswer || at == 0 && strings.TrimSpace(text[:start]) == "" {
			return answers, err
		}
		at = max(end, start+1)
		line += strings.Count(text[start:at], "\n")
	}
}

// decodeAt reads the JSON value at an offset, and gives the offset where it ended or broke.
func decodeAt(text string, start int) (json.RawMessage, int, error) {
	var value json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text[start:]))
	err := decoder.Decode(&value)
	if err == nil {
		return value, start + int(decoder.InputOffset()), nil
	}
	end, cause := len(strings.TrimRight(text, " \n")), "it ends before its last bracket"
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		end, cause = start+int(syntax.Offset)-1, syntax.Error()
	}
	return nil, end, brokenJSON{text[:end], cause}
}

// brokenJSON works out its place only when asked, as most are stray code in a chat.
type brokenJSON struct{ before, cause string }

func (b brokenJSON) Unwrap() error {
	line, column := plain.Position(b.before, len(b.before))
	return invalid("the JSON is broken at line %d, column %d: %s; mend it there, or use the labelled form", line, column, b.cause)
}

func (b brokenJSON) Error() string { return b.Unwrap().Error() }

func compact(value []byte) json.RawMessage {
	var out bytes.Buffer
	if json.Compact(&out, value) != nil || out.String() == "null" {
		return nil
	}
	return out.Bytes()
}

type jsonObject map[string]json.RawMessage

func asObject(value json.RawMessage) (jsonObject, bool) {
	var o jsonObject
	err := json.Unmarshal(value, &o)
	return o, err == nil && o != nil
}

// objectAnswers reads an object's keys as a form's labels. It looks inside
// wrappers such as {"readback": {…}} and {"authority": {…}}.
func objectAnswers(value json.RawMessage, line int) []answer {
	fields, _ := asObject(value)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if inner, ok := asObject(fields[key]); ok && slices.Contains([]string{"readback", "repair", "repairrequest", "result", "authority"}, bare(key)) {
			delete(fields, key)
			maps.Copy(fields, inner)
		}
	}
	answers := []answer{*newAnswer(readBackForm, line), *newAnswer(repairForm, line), *newAnswer(resultForm, line)}
	unknown := false
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		s, known := slotNamed(key)
		if unknown = unknown || !known && bare(key) != "id"; known {
			answers[s.form-1].addJSON(s, fields[key])
		}
	}
	result := &answers[resultForm-1]
	if result.isClear() && !answers[readBackForm-1].has(goalSlot) {
		if unknown && result.output == nil {
			result.output = compact(value) // the output was written beside the status
		}
		result.add(summarySlot, answers[repairForm-1].why())
		return []answer{*result}
	}
	return answers
}

func (a *answer) addJSON(s slot, value json.RawMessage) {
	a.inJSON = true
	var list []json.RawMessage
	byName, isObject := asObject(value)
	switch {
	case s == outputSlot:
		a.output = compact(value)
	case json.Unmarshal(value, &list) == nil:
		for _, item := range list {
			var check model.Check
			if s == checksSlot && json.Unmarshal(item, &check) == nil && check != (model.Check{}) {
				check.Status = readCheck(": " + string(check.Status)).Status
				a.checks = append(a.checks, check)
			} else {
				a.add(s, jsonText(item))
			}
		}
	case s == artifactsSlot && isObject && byName["name"] == nil:
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			a.add(s, name+"@"+jsonText(byName[name]))
		}
	case s.isList():
		a.add(s, items(s, jsonText(value))...)
	default:
		a.add(s, jsonText(value))
	}
}

// jsonText gives a value as the text that a labelled form would hold.
func jsonText(value json.RawMessage) string {
	var text string
	if value == nil || json.Unmarshal(value, &text) == nil {
		return text
	}
	var item struct{ Name, Path, Text, Version json.RawMessage }
	if json.Unmarshal(value, &item) == nil {
		if name := cmp.Or(jsonText(item.Name), jsonText(item.Path), jsonText(item.Text)); name != "" {
			return model.Pin{Name: name, Version: jsonText(item.Version)}.String()
		}
	}
	return string(compact(value))
}
