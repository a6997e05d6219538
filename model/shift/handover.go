package shift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/secret"
)

// Handover is a shift packet as the incoming person must see it.
type Handover struct {
	ID         model.ID    `json:"id"`
	Revision   int         `json:"revision"`
	State      model.State `json:"state"`
	From       string      `json:"from"`
	To         string      `json:"to"`
	Situation  string      `json:"current_state"`
	NextAction string      `json:"next_action"`
	Risks      []string    `json:"risks"`
	// Yours is set when the reader is the one asked to take it.
	Yours bool `json:"yours"`
}

// HandoverOf reads a shift handoff for a person.
func HandoverOf(h model.Handoff, p model.Packet, reader string) *Handover {
	return &Handover{
		ID: h.ID, Revision: h.Revision, State: h.State, From: h.Giver(), To: h.Receiver(), Situation: p.CurrentState,
		NextAction: p.FirstAction(), Risks: append([]string{}, p.Lines(model.FieldRisks)...), Yours: h.AwaitsTaking(reader),
	}
}

// Heading says who hands to whom, and how far that has come.
func (h Handover) Heading() string {
	switch {
	case h.Yours:
		return h.From + " hands you the shift"
	case h.State == model.StateAccepted:
		return "You took the shift from " + h.From
	case h.State == model.StateOffered:
		return h.From + " is on duty until " + h.To + " takes the shift"
	}
	return "The handover from " + h.From + " to " + h.To + " is " + h.State.Phrase()
}

// Watches lists what the outgoing person said to watch for.
func (h Handover) Watches() []string {
	var watches []string
	for _, risk := range h.Risks {
		if watch, isWatch := strings.CutPrefix(risk, watchLead); isWatch {
			watches = append(watches, watch)
		}
	}
	return watches
}

// Facts is what the incoming person takes on.
func (h Handover) Facts() []Fact {
	facts := []Fact{{Label: "Next", Text: h.NextAction}}
	for _, watch := range h.Watches() {
		facts = append(facts, Fact{Label: "Watch for", Text: watch})
	}
	for _, risk := range h.Risks {
		if !strings.HasPrefix(risk, watchLead) {
			facts = append(facts, Fact{Label: "Open risks", Text: risk})
		}
	}
	return append(facts, Fact{Label: "State", Text: h.Situation, Background: true})
}

// Watch is something to look out for, and what to do if it happens.
type Watch struct{ For, Then string }

const watchLead = "Watch for "

func (w Watch) risk() model.Risk {
	text := watchLead + strings.TrimSuffix(plain.Line(w.For), ".") + "."
	if then := plain.Line(w.Then); then != "" {
		text += " If it happens: " + then
	}
	return model.Risk{Text: text}
}

// Terms is what the outgoing person adds to the open items.
type Terms struct {
	To      string
	Watches []Watch
	// NextAction replaces the most urgent item as the first thing to do.
	NextAction string
}

// What Packet wrote starts like this, which tells it from what a person added.
var (
	draftedRisk   = plain.Pattern(`^(H-\d+ \(|\d+ more handoffs? in the queue)`)
	draftedAction = plain.Pattern(`^(Decide on H-\d+ \(|` + idleAction + `$)`)
)

const idleAction = "Run `baton shift` and answer whatever has come up since this handover"

// Packet drafts the continuation packet that hands the report's open items on.
// It keeps what a person added to earlier, the draft before it, which may be empty.
func Packet(r Report, terms Terms, earlier model.Packet) model.Packet {
	p := earlier
	p.Kind, p.Task, p.From, p.To = model.Continuation, model.ShiftTask, r.For, terms.To
	p.Title = "Shift handover from " + r.For
	queue := slices.Concat(r.NeedsYou, r.Snoozed)
	p.CurrentState = fmt.Sprintf("%s open: %d in the queue and %d in flight.", plain.Count(len(queue)+len(r.InFlight), "handoff"), len(queue), len(r.InFlight))

	p.Risks = slices.DeleteFunc(slices.Clone(earlier.Risks), func(risk model.Risk) bool { return draftedRisk().MatchString(risk.Text) })
	for _, watch := range terms.Watches {
		if !slices.Contains(p.Risks, watch.risk()) {
			p.Risks = append(p.Risks, watch.risk())
		}
	}
	p.Risks = append(append([]model.Risk{}, p.Risks...), openRisks(queue)...)

	p.Progress = nil
	for _, item := range queue {
		p.Progress = append(p.Progress, model.Step{Text: item.summary() + item.noted(), Status: model.StepUntouched})
	}
	for _, c := range r.Unplaced {
		p.Progress = append(p.Progress, model.Step{Text: fmt.Sprintf("%s (%s) in context %s", c.ID, c.Label(), c.Context), Status: model.StepUntouched})
	}
	for _, item := range r.InFlight {
		p.Progress = append(p.Progress, model.Step{Text: item.summary() + item.noted(), Status: model.StepInProgress})
	}

	if draftedAction().MatchString(p.NextAction) {
		p.NextAction = ""
	}
	first := idleAction
	if len(queue) > 0 {
		first = "Decide on " + queue[0].summary()
	}
	p.NextAction = cmp.Or(strings.TrimSpace(terms.NextAction), p.NextAction, first)
	return p
}

// openRisks names the most urgent few, so that they fit one screen; the packet's progress lists every item.
func openRisks(queue []Item) []model.Risk {
	const named = 4
	var risks []model.Risk
	for _, item := range queue[:min(len(queue), named)] {
		risks = append(risks, model.Risk{Text: item.summary()})
	}
	if more := len(queue) - named; more > 0 {
		risks = append(risks, model.Risk{Text: plain.Count(more, "more handoff") + " in the queue"})
	}
	return risks
}

func (item Item) summary() string {
	return secret.Mask(fmt.Sprintf("%s (%s): %s", item.ID, item.Reasons(), item.Title))
}

func (item Item) noted() string {
	if note := item.Handoff.Note; note != nil && note.Text != "" {
		return ". " + note.By.Name + " notes: " + plain.Line(note.Text)
	}
	return ""
}
