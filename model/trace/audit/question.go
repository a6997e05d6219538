package audit

import (
	"slices"
	"strconv"

	"baton/model"
	"baton/model/plain"
)

// Question is the stable name of one of the seven audit questions.
type Question string

// The questions.
const (
	Handover    Question = "handover"
	Versions    Question = "versions"
	Evidence    Question = "evidence"
	Assumptions Question = "assumptions"
	Tools       Question = "tools"
	Checks      Question = "checks"
	Acceptance  Question = "acceptance"
)

// Questions lists the questions in the order in which they are numbered.
func Questions() []Question {
	return []Question{Handover, Versions, Evidence, Assumptions, Tools, Checks, Acceptance}
}

// ParseQuestion finds a question by its name or its number.
func ParseQuestion(text string) (Question, error) {
	if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= len(Questions()) {
		return Questions()[n-1], nil
	}
	return model.OneOf("question", text, Questions())
}

// Number counts from 1.
func (q Question) Number() int { return slices.Index(Questions(), q) + 1 }

// Label is the question in one word.
func (q Question) Label() string { return plain.Capital(string(q)) }

// Text is the question in full.
func (q Question) Text() string {
	switch q {
	case Handover:
		return "What was handed over?"
	case Versions:
		return "Did the receiver work from current versions?"
	case Evidence:
		return "Does the record bear out what was claimed?"
	case Assumptions:
		return "Did guesses stay marked as guesses?"
	case Tools:
		return "Did the receiver keep to its tools and files?"
	case Checks:
		return "Were the checks that were asked for run?"
	default:
		return "Did the receiver take the work on explicitly?"
	}
}
