package readback

import (
	"reflect"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// MaxBytes is the longest text that Find reads.
const MaxBytes = 1 << 20

// Reply is the one answer that a text holds.
type Reply struct {
	ReadBack *model.ReadBack
	Repair   *model.RepairRequest
	Result   *model.Result
}

// Name says which answer it is, for a message.
func (r Reply) Name() string {
	switch {
	case r.ReadBack != nil:
		return "read-back"
	case r.Repair != nil:
		return "repair request"
	}
	return "result"
}

// Find reads the reply, as JSON or labelled text, in a file or in a whole chat message.
func Find(text string) (Reply, error) {
	if len(text) > MaxBytes {
		return Reply{}, invalid("the reply is over %d MB; send only the read-back, repair request or result", MaxBytes>>20)
	}
	text = withoutBrief(normalise(text))
	answers, rest, err := labelledAnswers(text)
	if err != nil {
		return Reply{}, err
	}
	inJSON, broken := jsonAnswers(rest)
	answers = append(answers, inJSON...)
	if broken != nil && !slices.ContainsFunc(answers, answer.isClear) {
		return Reply{}, broken
	}
	return choose(answers)
}

func invalid(format string, args ...any) error {
	return model.Errorf(model.CodeInvalid, format, args...)
}

// normalise drops what copying from a terminal or a web page can leave in a text.
func normalise(text string) string {
	text = plain.Newlines(plain.Uncoloured(text))
	return strings.NewReplacer("\uFEFF", "", "\u200B", "", "\u00A0", " ").Replace(text)
}

var echoedBrief = plain.Pattern(`(?ms)^[> ]*` + BriefHeading + `.*^[> ]*` + FormsHeading + `\s*?$`)

// withoutBrief blanks an echoed brief, keeping the line numbers.
func withoutBrief(text string) string { return echoedBrief().ReplaceAllStringFunc(text, blank) }

func blank(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// choose picks the one answer. Stray labels in prose count only if there is nothing better.
func choose(answers []answer) (Reply, error) {
	sawForm := slices.ContainsFunc(answers, func(a answer) bool { return a.unfilled })
	answers = slices.DeleteFunc(answers, answer.isEmpty)
	if slices.ContainsFunc(answers, answer.isClear) {
		answers = slices.DeleteFunc(answers, func(a answer) bool { return !a.isClear() })
	}
	switch {
	case len(answers) == 0 && sawForm:
		return Reply{}, invalid("the form is still blank; replace each <…> with your answer")
	case len(answers) == 0:
		return Reply{}, invalid(`found no read-back, repair request or result; use a form from the end of the brief, with lines such as "Goal: …" or "Status: success"`)
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return a.line - b.line })
	chosen, err := answers[0].reply()
	if err != nil {
		return Reply{}, err
	}
	for _, a := range answers[1:] {
		other, err := a.reply()
		if err != nil {
			return Reply{}, err
		}
		if !reflect.DeepEqual(chosen, other) {
			return Reply{}, invalid("the text holds two different answers, a %s at line %d and a %s at line %d; send only one",
				chosen.Name(), answers[0].line, other.Name(), a.line)
		}
	}
	return chosen, nil
}
