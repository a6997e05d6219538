package review

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/model/trace/rescue"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (p *Pane) offerRescue() tea.Cmd {
	a, d := p.run.Audit, p.Desk
	s, _ := p.subject()
	title, draft := "Save this continuation of "+s.name+" as a draft?", func() model.Packet { return rescue.Continuation(a) }
	if b, single := p.run.current().boundary(); single {
		title, draft = "Save this repair of "+s.name+" as a draft?", func() model.Packet { return rescue.Repair(a, b) }
	}
	return pane.Compute(new(pane.Slot), draft, func(packet model.Packet) tea.Cmd {
		return pane.Open(&widget.Confirm{Title: title, Body: packetfile.Markdown(packet), OnYes: func() tea.Cmd {
			return pane.Run(func(ctx context.Context) (desk.Receipt, error) { return d.Draft(ctx, packet) }, func(r desk.Receipt) tea.Cmd {
				return tea.Batch(pane.Go(pane.Target{Handoff: r.ID, Pane: pane.Packet}), pane.Notify("Drafted "+r.ID.String()+"; check its assumptions"))
			})
		}})
	})
}
