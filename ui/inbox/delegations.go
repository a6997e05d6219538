package inbox

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// showDelegations lists what hooks saw go to subagents. It waits on nobody, so it is kept out of the rows.
func (p *Pane) showDelegations() tea.Cmd {
	const newest = 200
	d := p.Desk
	fetch := func(ctx context.Context) ([]model.Delegation, error) {
		return d.Delegations(ctx, desk.DelegationFilter{Limit: newest})
	}
	return pane.Fetch(fetch, func(seen []model.Delegation) tea.Cmd {
		if len(seen) == 0 {
			return pane.Notify("No delegation has been seen; `baton setup AGENT` adds the hooks that see them")
		}
		return pane.Open(p.delegationPicker(seen))
	})
}

func (p *Pane) delegationPicker(seen []model.Delegation) *widget.Picker {
	const glimpse = 160
	choices := make([]widget.Choice, len(seen))
	for i, one := range seen {
		choices[i] = widget.Choice{
			Value: one.ID.String(), Label: one.ID.String() + " " + one.Heading(),
			Note:   string(one.Outcome) + " · " + widget.Age(p.Desk.Now(), one.Started),
			Detail: plain.Clip(strings.TrimSuffix(one.Parties()+": "+one.Report, ": "), glimpse),
		}
	}
	return &widget.Picker{Title: "Work given to subagents", Choices: choices, OnPick: func(id string) tea.Cmd {
		one := seen[slices.IndexFunc(seen, func(one model.Delegation) bool { return one.ID.String() == id })]
		return pane.Open(widget.Read(id+"  "+one.Heading(), one.Text()))
	}}
}
