// Package recovery says where a task stands after a dead run: as text for a
// fresh agent, and as the packet that hands the task on.
package recovery

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
)

// Trail is what the work left in the store.
type Trail struct {
	// Steps are claims; Gates are what Baton observed.
	Steps   model.Steps    `json:"steps"`
	Gates   gate.Gates     `json:"gates"`
	Ledger  []model.Entry  `json:"ledger"`
	Effects model.Effects  `json:"effects"`
	Memory  model.Memories `json:"memory"`
}

// State is where a task stands.
type State struct {
	Task         string       `json:"task"`
	Context      string       `json:"context"`
	Handoff      model.ID     `json:"id"`
	State        model.State  `json:"state"`
	Owner        string       `json:"owner"`
	WaitingOn    string       `json:"waiting_on"`
	Revision     int          `json:"revision"`
	LastActive   time.Time    `json:"last_active"`
	Packet       model.Packet `json:"packet"`
	NextAction   string       `json:"next_action"`
	OpenQuestion string       `json:"open_question"`
	Trail
	// Repository is how it has moved since the work was accepted or, before that, offered.
	Repository *model.Movement `json:"repository,omitempty"`
	// Unreachable says why Repository is not that of the worktree where the work was accepted.
	Unreachable string `json:"unreachable,omitempty"`

	record model.Handoff
}

// InFlight picks, from a task's handoffs newest first, the one that a fresh agent should read: work that
// is held, else an offer that is open, else the newest that was ever worked on, else the newest.
func InFlight(handoffs []model.Handoff) model.Handoff {
	for _, pick := range []func(model.Handoff) bool{
		func(h model.Handoff) bool { return h.State.Open() && h.Acceptance != nil },
		func(h model.Handoff) bool { return h.State.Open() && (h.Offer != nil || h.Source != "") },
		func(h model.Handoff) bool { return h.Acceptance != nil },
	} {
		if i := slices.IndexFunc(handoffs, pick); i >= 0 {
			return handoffs[i]
		}
	}
	return handoffs[0]
}

// New works out where the task stands, from the handoff in flight and the packet that binds it.
func New(h model.Handoff, p model.Packet, trail Trail) State {
	trail.Ledger, trail.Memory = append([]model.Entry{}, trail.Ledger...), append(model.Memories{}, trail.Memory...)
	s := State{
		Task: h.Task, Context: h.Context, Handoff: h.ID, State: h.State, Owner: h.Owner.Name, WaitingOn: h.WaitingOn(),
		Revision: h.Binding().Number, LastActive: h.Active, Packet: p, Trail: trail, record: h,
	}
	s.NextAction, s.OpenQuestion = s.nextAction(), s.openQuestion()
	return s
}

func (s State) nextAction() string {
	h := s.record
	switch {
	case h.State == model.StateDone:
		return ""
	case h.Stage() == model.StateSubmitted:
		return "Review the result that " + h.Receiver() + " submitted"
	case h.Stage() == model.StateAccepted && h.Repair != nil:
		return "Mend what " + h.Repair.By.Name + " sent back: " + h.Repair.Why
	}
	var begun, untouched []string
	for _, step := range s.Steps {
		switch step.Status {
		case model.StepInProgress:
			begun = append(begun, step.Text)
		case model.StepUntouched:
			untouched = append(untouched, step.Text)
		}
	}
	asked := s.unfinished(append([]string{s.Packet.NextAction}, s.Packet.RequiredChange...))
	// Until work is reported, the packet's own word on what comes next stands.
	if slices.Equal(s.Steps, model.Steps{}.With(s.Packet.Progress...)) {
		asked, begun = begun, asked
	}
	return cmp.Or(slices.Concat(begun, asked, untouched, []string{"Run the verification, check the done criteria and submit the result"})...)
}

func (s State) unfinished(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return s.Steps.StatusOf(item).Finished() })
}

// openQuestion picks the one that most holds up the work.
func (s State) openQuestion() string {
	if s.State == model.StateEscalated {
		return s.record.Escalation.Why
	}
	if questions := s.questions(); len(questions) > 0 {
		return questions[0]
	}
	if doubts := s.Effects.With(model.EffectInDoubt); len(doubts) > 0 {
		return doubtQuestion(doubts[0])
	}
	return ""
}

// A dispatch's open questions are reasons to stop, not questions to resolve.
func (s State) questions() []string {
	if s.Packet.Kind == model.Dispatch {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Packet.OpenQuestions), s.settled)
}

// openRisks is the packet's risks that still hold.
func (s State) openRisks() []model.Risk {
	return slices.DeleteFunc(slices.Clone(s.Packet.Risks), func(risk model.Risk) bool { return s.settled(risk.Text) })
}

func doubtQuestion(e model.Effect) string { return "Did the effect " + e.Key + " happen?" }

func doubtRisk(e model.Effect) string {
	return "The effect " + e.Key + " is in doubt and must not be repeated"
}

// settled reports whether an earlier continuation wrote the text of an effect that is no longer in doubt.
func (s State) settled(text string) bool {
	return slices.ContainsFunc(s.Effects, func(e model.Effect) bool {
		return e.Status != model.EffectInDoubt && (text == doubtQuestion(e) || text == doubtRisk(e))
	})
}

func (s State) stopConditions() []string {
	if s.Packet.Kind == model.Dispatch {
		return slices.Concat(s.Packet.StopConditions, s.Packet.OpenQuestions)
	}
	return s.Packet.StopConditions
}

// standing says who had the work, and how far it came.
func (s State) standing() string {
	h := s.record
	text := fmt.Sprintf("%s (rev %d, from %s) is %s. The task's owner is %s. Last activity: %s.",
		h.ID, s.Revision, h.Giver(), h.State.Phrase(), h.Owner, h.Active.Format(time.RFC3339))
	if result := h.Work.Submission; result != nil {
		text += fmt.Sprintf(" %s claimed %s. %s", result.By, result.Result.Status, result.Result.Summary)
	}
	if h.Ending != nil && h.Ending.Why != "" {
		text += " It ended because: " + h.Ending.Why
	}
	return plain.Line(text)
}
