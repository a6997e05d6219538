package shift

import (
	"cmp"
	"time"

	"baton/model"
)

// HasNews reports whether anything has come up that the reader did not do, since they last worked on the screen.
func (r Report) HasNews() bool {
	fresh := func(at time.Time, by string) bool { return at.After(r.LastActed) && by != r.For }
	news := r.Handover != nil && r.Handover.Yours
	for _, item := range r.NeedsYou {
		news = news || fresh(item.latest(), item.author())
	}
	for _, c := range r.unplaced(false) {
		news = news || fresh(c.At, c.Second.Author)
	}
	for _, item := range r.Finished {
		news = news || fresh(item.Since, item.Handoff.Ending.By.Name)
	}
	for _, file := range r.Files {
		news = news || fresh(file.At, file.By)
	}
	for _, decision := range r.Decisions {
		news = news || fresh(decision.At, decision.Author)
	}
	return news
}

// latest is when the newest of the item's waits began.
func (item Item) latest() time.Time {
	latest := item.Since
	for _, c := range item.Concerns {
		if c.Since.After(latest) {
			latest = c.Since
		}
	}
	return latest
}

// author is the person or agent whose action began that wait, if it was an action.
func (item Item) author() string {
	h, latest := item.Handoff, item.latest()
	var stamps []model.Stamp
	if h.Escalation != nil {
		stamps = append(stamps, h.Escalation.Stamp)
	}
	if h.Repair != nil {
		stamps = append(stamps, h.Repair.Stamp)
	}
	if h.Work.Submission != nil {
		stamps = append(stamps, h.Work.Submission.Stamp)
	}
	if h.Answer != nil {
		stamps = append(stamps, h.Answer.Stamp)
	}
	if h.Offer != nil {
		stamps = append(stamps, h.Offer.Stamp)
	}
	for _, stamp := range stamps {
		if stamp.At.Equal(latest) {
			return cmp.Or(stamp.By.RelayedBy, stamp.By.Name)
		}
	}
	return ""
}
