package readback

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

func checkRisks(risks []model.Risk, answers []string) finding {
	risks = slices.DeleteFunc(slices.Clone(risks), func(r model.Risk) bool { return stated(r.Text) == nil })
	if len(risks) == 0 {
		return found(model.NotStated, "the packet names no open risk")
	}
	var said []statement
	for _, answer := range stated(answers...) {
		said = append(said, newStatement(answer))
	}
	open := make([]statement, len(risks))
	risksWith := map[string]int{}
	for i, risk := range risks {
		open[i] = newStatement(risk.Text)
		for _, t := range open[i].words {
			risksWith[t.Key]++
		}
	}
	findings := make([]finding, len(open))
	for i, risk := range open {
		// A word that two risks share cannot show which of them was meant.
		own := risk.words.Subject().Where(func(t terms.Term) bool { return risksWith[t.Key] == 1 })
		findings[i] = checkRisk(risk, own, said)
	}
	return worst(findings, found(model.Match, "it covers %s", plain.Count(len(risks), "open risk")))
}

type statement struct {
	text, bare string
	words      terms.Terms
}

func newStatement(text string) statement {
	return statement{text, bare(text), read(text).Only(terms.Word).Distinct()}
}

var denial = plain.Pattern(`(?i)\b(no (\w+ )?(risk|danger|chance) (of|that)|(not|no longer) an? (\w+ )?(risk|concern|problem|issue))\b`)

var absence = plain.Pattern(`(?i)\bthere(?: is| are|'s) no (\pL+)`)

// denies spots "not a risk" and "there is no race". "There is no lock" may well be the risk's cause.
func denies(answer, risk statement) bool {
	if absent := absence().FindStringSubmatch(answer.text); absent != nil && len(risk.words.Negations()) == 0 &&
		len(read(absent[1]).In(risk.words)) > 0 && len(answer.words.Subject().NotIn(risk.words)) == 0 {
		return true
	}
	return denial().MatchString(answer.text) && !denial().MatchString(risk.text)
}

func checkRisk(risk statement, own terms.Terms, said []statement) finding {
	if slices.ContainsFunc(said, func(s statement) bool { return s.bare == risk.bare }) {
		return finding{}
	}
	result := found(model.Mismatch, "it leaves out the risk %s; name it", quote(risk.text))
	for _, answer := range said {
		shared := risk.words.In(answer.words)
		switch {
		case len(shared) == 0 || len(shared.Subject()) == 0 && len(risk.words.Subject()) > 0 && len(shared) < 2:
		case len(own) > 0 && len(own.In(shared)) == 0:
		case denies(answer, risk):
			return found(model.Mismatch, "it denies the risk %s, which is still open; name it as open", quote(risk.text))
		case !covers(answer, risk, shared):
			result = found(model.Unsure, "it barely touches the risk %s; say what could go wrong", quote(risk.text))
		case !strings.Contains(answer.bare, risk.bare) && compare(risk.text, answer.text).contradiction().verdict == model.Mismatch:
			// A risk is as fairly put as a thing to avoid, so a changed negation only casts doubt.
			result = found(model.Unsure, "it seems to contradict the risk %s; restate it as the packet has it", quote(risk.text))
		default:
			return finding{}
		}
	}
	return result
}

func covers(answer, risk statement, shared terms.Terms) bool {
	subject := answer.words.Subject()
	namesIt := len(subject) > 0 && len(subject.NotIn(risk.words)) == 0 && len(risk.words.Subject()) <= 3*len(subject)
	return namesIt || len(shared.Subject()) >= 3 || len(shared) >= min(2, len(risk.words)) && len(shared)*3 >= len(risk.words)
}
