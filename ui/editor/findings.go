package editor

import (
	"cmp"
	"slices"

	"baton/model"
	"baton/model/draft"
	"baton/model/lint"
)

// on gives the findings that a place shows. A slot's first row also shows those on its field as a whole.
func (r report) on(at draft.Place, first bool) lint.Findings {
	var found lint.Findings
	for _, finding := range r.findings {
		if finding.Field != at.Field {
			continue
		}
		if place := placeOf(finding); place == at || first && place == at.At(0) {
			found = append(found, finding)
		}
	}
	return found
}

// lacking is what the verdict names: the missing fields that stop an offer or, if none does, all that the kind asks for.
func (r report) lacking() []model.Field {
	switch {
	case r.findings.Ready():
		return slices.Concat(r.required, r.recommended)
	case r.guessed:
		return nil
	}
	return r.required
}

// placeOf is the row that shows a finding. A right is one of several slots, so its field's first stands for it.
func placeOf(finding lint.Finding) draft.Place {
	slot := draft.Slots(cmp.Or(finding.Field, model.FieldTitle))[0]
	if slot.Right != "" {
		return slot.At(0)
	}
	return slot.At(max(finding.Item, 0))
}

// weakest is the place that most needs mending. The goal stands in where none does.
func (s *sheet) weakest() draft.Place {
	if found := s.report.findings; len(found) > 0 && found[0].Severity != lint.Note {
		return s.firstFinding()
	}
	return draft.Slots(model.FieldGoal)[0].At(0)
}

// firstFinding is the place of what the verdict leads with.
func (s *sheet) firstFinding() draft.Place {
	if lacking := s.report.lacking(); len(lacking) > 0 {
		return draft.Slots(lacking[0])[0].At(0)
	}
	return placeOf(s.report.findings[0])
}

// nextFinding goes through the findings and the missing fields in the form's
// order, and wraps around. Notes get their turn once nothing graver is left.
func (s *sheet) nextFinding(step int) draft.Place {
	var places []draft.Place
	for _, f := range slices.Concat(s.report.required, s.report.recommended) {
		places = append(places, draft.Slots(f)[0].At(0))
	}
	for _, finding := range s.report.findings {
		if finding.Severity != lint.Note || s.report.findings[0].Severity == lint.Note {
			places = append(places, placeOf(finding))
		}
	}
	order := draft.Slots(model.Fields()...)
	compare := func(a, b draft.Place) int {
		return step * cmp.Or(slices.Index(order, a.Slot)-slices.Index(order, b.Slot), max(a.Item, 0)-max(b.Item, 0))
	}
	slices.SortFunc(places, compare)
	here := s.place()
	return places[max(slices.IndexFunc(places, func(at draft.Place) bool { return compare(at, here) > 0 }), 0)]
}
