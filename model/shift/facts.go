package shift

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
	"baton/model/readback"
)

// Fact is one labelled text that bears on a decision.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Background marks what the packet says, as against what has happened.
	Background bool `json:"background,omitempty"`
}

// The labels of the facts that are printed even where the rest are not.
const (
	labelNote  = "Note"
	labelEnded = "Ended"
)

// Evidence is what the store holds behind a handoff's concerns.
type Evidence struct {
	Packet    model.Packet
	Effects   model.Effects
	Conflicts []model.Conflict
	Memories  model.Memories
	Work      model.WorkLog
	// Progress is the holder's latest report, if there is one.
	Progress string
}

// Explain gives the item its facts: what happened, in order of urgency, then any note, then what the packet asked.
func (item *Item) Explain(evidence Evidence) {
	item.Evidence = evidence
	h := item.Handoff
	for i, concern := range item.Concerns {
		if i == 0 || concern.Reason != item.Concerns[i-1].Reason {
			item.explain(concern)
		}
	}
	if h.Repair != nil && h.State.Open() {
		item.add("Repair", h.Repair.By.Name+": "+h.Repair.Why)
	}
	if h.Ending != nil {
		item.add(labelEnded, h.Ending.By.Name+" "+h.HowItEnded())
	}
	if result := h.Work.Submission; result != nil && h.State == model.StateDone {
		item.add("Claimed", result.Result.Summary)
	}
	item.add("Last word", evidence.Progress)
	if h.Note != nil && h.Note.Text != "" {
		item.add(labelNote, h.Note.By.Name+": "+h.Note.Text)
	}
	item.addBackground()
}

func (item *Item) add(label string, texts ...string) {
	for _, text := range texts {
		if text != "" {
			item.Facts = append(item.Facts, Fact{Label: label, Text: text})
		}
	}
}

func (item *Item) explain(concern model.Concern) {
	h, evidence := item.Handoff, item.Evidence
	switch concern.Reason {
	case model.ReasonEscalated:
		item.add("Question", concern.Detail)
		item.add("Put to", h.Escalation.To)
	case model.ReasonApproval:
		if h.NeedsApproval {
			item.add("Approval", "the packet requires it before "+h.Receiver()+" starts")
		}
		item.add("Loosened", h.Offer.Loosened...)
	case model.ReasonReadBackRefused, model.ReasonReadBackUnsure:
		item.explainReadBack()
	case model.ReasonOverdue:
		item.add("Overdue", concern.Detail+"; it is "+h.Status())
	case model.ReasonSilent:
		item.add("Silent", concern.Detail)
	case model.ReasonScopeBreach:
		item.add("Outside", concern.Detail)
	case model.ReasonToolBreach:
		item.explainBreaches()
	case model.ReasonGateFailed:
		for _, key := range h.Work.Failing {
			run := evidence.Work.Runs[key]
			item.add("Failed", strings.TrimSpace(run.Command+" ("+run.Ending()+")\n"+lastLines(run.Output)))
		}
	case model.ReasonEffectInDoubt:
		for _, effect := range evidence.Effects {
			item.add("In doubt", strings.TrimSuffix(effect.Key+": "+effect.What, ": ")+" ("+doubt(effect)+")")
		}
	case model.ReasonConflict:
		for _, c := range evidence.Conflicts {
			item.add("Conflict", c.ID.String()+" "+c.Label())
			item.Facts = append(item.Facts, sides(c)...)
		}
	case model.ReasonResult:
		item.explainResult()
	case model.ReasonPromotion:
		for _, memory := range evidence.Memories {
			item.add("Memory", memory.Key+": "+memory.Value+" ("+memory.Origin()+")")
		}
	}
}

func (item *Item) explainReadBack() {
	answer := item.Handoff.Answer
	offer := readback.OfferOf(item.Handoff, item.Evidence.Packet)
	points := answer.Verdicts.With(answer.Verdict)
	label := map[model.Verdict]string{model.Mismatch: "Mismatch", model.Unsure: "Unsure"}[answer.Verdict]
	for _, v := range points {
		item.add(label, model.Verdicts{v}.Explain(v.Verdict))
	}
	// The other points' reasons quote both sides themselves.
	for _, v := range points {
		if v.Point == model.PointGoal || v.Point == model.PointNextAction {
			stated, said := readback.Sides(offer, answer.Said, v.Point)
			item.add("Packet", stated...)
			item.add("Read back", said...)
		}
	}
}

func (item *Item) explainBreaches() {
	const shown = 5
	var through []string
	for _, breach := range item.Evidence.Work.Breaches {
		if !breach.Denied {
			through = append(through, breach.By.Name+" "+breach.Describe())
		}
	}
	if earlier := len(through) - shown; earlier > 0 {
		through = append(through[earlier:], "and "+plain.Count(earlier, "earlier call"))
	}
	item.add("Breach", through...)
}

func (item *Item) explainResult() {
	work := item.Handoff.Work
	result := work.Submission.Result
	item.add("Claimed", strings.TrimSuffix(work.Submission.By.Name+" claims "+string(result.Status)+": "+result.Summary, ": "), string(result.Output))
	var seen []string
	if work.Scope != nil {
		seen = append(seen, model.ScopeChecked{Changed: work.Scope.Changed, Outside: work.Scope.Outside}.Describe())
	}
	for _, command := range gate.Commands(item.Evidence.Packet) {
		// A run that failed is a concern of its own.
		if run, ran := item.Evidence.Work.Runs[model.TextKey(command)]; !ran {
			seen = append(seen, "has not run "+command)
		} else if run.Passed() {
			seen = append(seen, "saw "+command+" pass")
		}
	}
	if len(seen) > 0 {
		item.add("Observed", "Baton "+strings.Join(seen, "; "))
	}
}

// addBackground quotes the parts of the packet against which the concerns are judged.
func (item *Item) addBackground() {
	p, from := item.Evidence.Packet, len(item.Facts)
	if !slices.ContainsFunc(item.Facts, func(quoted Fact) bool { return strings.Contains(quoted.Text, p.Goal) }) {
		item.add("Goal", p.Goal)
	}
	if item.Has(model.ReasonApproval) {
		item.add("Risks", p.Lines(model.FieldRisks)...)
	}
	if item.Has(model.ReasonApproval, model.ReasonToolBreach) {
		item.add("Authority", p.Lines(model.FieldAuthority)...)
	}
	if item.Has(model.ReasonScopeBreach) {
		item.add("Scope", model.List(p.Scope))
	}
	if item.Has(model.ReasonResult) {
		item.add("Done when", p.DoneCriteria...)
	}
	if p.Goal == "" || len(item.Concerns) == 0 {
		item.add("Next", p.FirstAction())
	}
	for i := from; i < len(item.Facts); i++ {
		item.Facts[i].Background = true
	}
}

// doubt says why an effect is in doubt. The row gives its age.
func doubt(e model.Effect) string {
	if e.Ended == nil {
		return "begun by " + e.Begun.By.Name + ", never ended"
	}
	return e.Story()
}

func sides(c model.Conflict) []Fact {
	quote := func(s model.Side) string {
		return s.Name() + " by " + s.Author + ": " + model.Approach{Text: s.Text, Reason: s.Reason}.String()
	}
	return []Fact{{Label: "Earlier", Text: quote(c.First)}, {Label: "Later", Text: quote(c.Second)}}
}

// lastLines is the end of a check's output, where its verdict is.
func lastLines(output string) string {
	const kept = 4
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(len(lines)-kept, 0):], "\n")
}
