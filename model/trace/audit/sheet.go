package audit

import (
	"cmp"
	"slices"
	"strconv"

	"baton/model"
	"baton/model/plain"
)

// Sheet is the answers on one subject, with its review.
type Sheet struct {
	Answers Answers `json:"answers"`
	Review  Review  `json:"review,omitempty"`
	// Standing sums up Baton's own answers, so that a confirmation lapses when they change.
	Standing string `json:"-"`
	own      Answers
}

func newSheet(state string, answers Answers) Sheet {
	parts := append(make([]string, 0, 1+2*len(answers)), state)
	for _, a := range answers {
		parts = append(parts, string(a.Verdict), strconv.Itoa(len(where(a.More, func(f Finding) bool { return f.Verdict == Concern }))))
	}
	return Sheet{Answers: answers, own: answers, Standing: model.Fingerprint(parts...)[:12]}
}

// Confirmed reports whether a reviewer has confirmed the answers as they now stand.
func (s Sheet) Confirmed() bool {
	_, confirmed := s.Review.Find(MarkConfirmed, s.Standing)
	return confirmed
}

// Lapsed reports whether the answers have changed since they were confirmed.
func (s Sheet) Lapsed() bool { return s.Review.Has(MarkConfirmed) && !s.Confirmed() }

// With lays a review over Baton's own answers. A correction leads, and what it corrects stays below it.
func (s Sheet) With(review Review) Sheet {
	s.Review, s.Answers = review, s.own
	if !review.Has(MarkCorrection) {
		return s
	}
	s.Answers = slices.Clone(s.Answers)
	for i, a := range s.Answers {
		if mark, corrected := review.Find(MarkCorrection, string(a.Question)); corrected {
			own := Finding{Verdict: mark.Verdict, Text: cmp.Or(plain.Line(mark.Text), "No reason given."), CorrectedBy: mark.By.Name}
			s.Answers[i] = Answer{Question: a.Question, Finding: own, More: a.Findings()}
		}
	}
	return s
}

// Reviews holds a run's reviews by boundary key; the run's own has the empty key.
type Reviews map[string]Review

// With gives a copy of the audit with these reviews in place of any others.
func (a *Audit) With(reviews Reviews) *Audit {
	reviewed := *a
	reviewed.Review, reviewed.Boundaries = reviews[""], slices.Clone(a.Boundaries)
	for i := range reviewed.Boundaries {
		b := &reviewed.Boundaries[i]
		b.Sheet = b.With(reviews[b.Key])
		// What a reviewer has singled out is no longer routine.
		b.LookUp = b.routine && len(b.Review) == len(b.Review.Of(MarkConfirmed))
	}
	return &reviewed
}

// Lapses gives the reviews whose confirmation has lapsed, or holds again, with that noted.
func (a *Audit) Lapses(reviews Reviews) Reviews {
	standing := map[string]string{}
	for _, b := range a.Boundaries {
		standing[b.Key] = b.Standing
	}
	changed := Reviews{}
	for key, review := range reviews {
		for i, mark := range review {
			if lapsed := mark.Value != standing[key]; key != "" && mark.Kind == MarkConfirmed && lapsed != mark.Lapsed {
				changed[key] = slices.Clone(review)
				changed[key][i].Lapsed = lapsed
			}
		}
	}
	return changed
}

// Confirmed counts the boundaries that a reviewer has confirmed.
func (a *Audit) Confirmed() int { return len(where(a.Boundaries, Boundary.Confirmed)) }
