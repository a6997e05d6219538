package act

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/pane"
	"baton/ui/widget"
)

// option is one way to settle something.
type option struct {
	label, consequence string
	unavailable        error
	// toRead, if set, is shown in full for a yes, in place of the question why.
	toRead string
	apply  func(ctx context.Context, why string) error
}

// settle asks which option holds, and then why. The subject names what is settled; body quotes it.
func settle(subject, body string, options ...option) tea.Cmd {
	choices, byLabel := make([]widget.Choice, len(options)), map[string]option{}
	for i, o := range options {
		choices[i], byLabel[o.label] = widget.Choice{Value: o.label, Detail: o.consequence, Unavailable: o.unavailable}, o
	}
	return pane.Open(&widget.Picker{Title: "Settle " + subject, Body: body, Choices: choices, OnPick: func(label string) tea.Cmd {
		o := byLabel[label]
		apply := func(why string) tea.Cmd {
			return pane.Write(func(ctx context.Context) (string, error) {
				return "Settled " + subject + ": " + strings.ToLower(label[:1]) + label[1:], o.apply(ctx, why)
			})
		}
		if o.toRead != "" {
			return pane.Open(&widget.Confirm{Title: label + "?", Body: o.toRead, MustRead: true, OnYes: func() tea.Cmd { return apply("") }})
		}
		return pane.Open(&widget.Prompt{Title: label, Body: o.consequence, Placeholder: "why", OnSubmit: apply})
	}})
}

// SettleConflict has a supervisor supersede one side of a conflict, or dismiss it.
func (a Actions) SettleConflict(c model.Conflict) tea.Cmd {
	supersede := func(loser, winner model.Side) option {
		o := option{
			label: "Keep " + winner.Name() + ", supersede " + loser.Name(), consequence: "No longer holds: " + loser.String(),
			apply: func(ctx context.Context, why string) error {
				_, err := a.desk.SupersedeSide(ctx, c.ID, loser.Entry, why)
				return err
			},
		}
		if loser.Entry == 0 {
			o.unavailable = model.Errorf(model.CodeUsage, "%s is part of a packet; edit %s, or send it back for repair", loser.Name(), loser.Handoff)
		}
		return o
	}
	return settle(c.ID.String(), c.First.String()+"\n"+c.Second.String(), supersede(c.First, c.Second), supersede(c.Second, c.First), option{
		label: "Dismiss the conflict", consequence: "Both sides stand, and this pair is not raised again.",
		apply: func(ctx context.Context, why string) error {
			_, err := a.desk.DismissConflict(ctx, c.ID, why)
			return err
		},
	})
}

// SettleEffect has a supervisor say whether an outside action took place.
func (a Actions) SettleEffect(e model.Effect) tea.Cmd {
	finding := func(happened bool) func(context.Context, string) error {
		return func(ctx context.Context, why string) error {
			_, err := a.desk.SettleEffect(ctx, e.Handoff, e.Key, happened, why)
			return err
		}
	}
	return settle("the effect "+e.Key, strings.TrimSpace(e.What+"\nLook at the outside system before you answer."),
		option{label: "It happened", consequence: "No agent may begin " + e.Key + " again.", apply: finding(true)},
		option{label: "It did not happen", consequence: "An agent may begin " + e.Key + " again.", apply: finding(false)})
}

// SettleMemory promotes or rejects an advisory memory, as long as it still has the value shown.
func (a Actions) SettleMemory(m model.Memory) tea.Cmd {
	ruling := func(reject bool) func(context.Context, string) error {
		return func(ctx context.Context, why string) error {
			_, err := a.desk.RuleOnMemory(ctx, m.Handoff, desk.MemoryRuling{Key: m.Key, Reject: reject, Why: why, Seen: m.Value})
			return err
		}
	}
	return settle("the memory "+m.Key, m.Value+"\n"+m.Origin(),
		option{label: "Promote it", consequence: "Later briefs state it as a fact, with its source.", toRead: m.String(), apply: ruling(false)},
		option{label: "Reject it", consequence: "It leaves later briefs, and stays on the record.", apply: ruling(true)})
}
