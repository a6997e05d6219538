package editor

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/draft"
	"baton/model/guide"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	// mostEarlier is how many recent packets are listed to start from.
	mostEarlier = 200
	// carryOn is the choice that goes back to a new packet that is not saved yet.
	carryOn = "carry on"
	// earlier is the choice that leads to the list of earlier packets.
	earlier = "earlier"
)

// askWhatToStart opens at once, with no load, so that keys typed ahead reach it.
func (p *Pane) askWhatToStart() tea.Cmd {
	var choices []widget.Choice
	if waiting := p.sheets[newPacket]; waiting != nil && waiting.hasWork() {
		choices = append(choices, widget.Choice{Value: carryOn, Label: "Go on with " + waiting.name(), Note: "not saved yet"})
	}
	for _, kind := range []model.Kind{model.Dispatch, model.Continuation, model.Governed} {
		choices = append(choices, widget.Choice{Value: string(kind), Note: guide.Purpose(kind), Detail: "It needs: " + labels(kind.Required()) + "."})
	}
	if p.selected != 0 {
		choices = append(choices, widget.Choice{Value: p.selected.String(), Label: "like " + p.selected.String(), Note: "the selected packet",
			Detail: "A copy to change, as a new task."})
	}
	choices = append(choices, widget.Choice{Value: earlier, Label: "like an earlier packet…", Detail: "Find one, open or closed, by its title."})
	return pane.Open(&widget.Picker{Title: "New packet", Choices: choices, OnPick: p.startFrom})
}

func (p *Pane) startFrom(choice string) tea.Cmd {
	d := p.Desk
	switch {
	case choice == carryOn:
		return p.compose(p.sheets[newPacket])
	case choice == earlier:
		return pane.Load(&p.starting, func(ctx context.Context) ([]desk.Row, error) { return d.List(ctx, desk.Filter{Limit: mostEarlier}) }, p.askWhichEarlier)
	case slices.Contains(model.Kinds(), model.Kind(choice)):
		return p.start(model.Packet{Kind: model.Kind(choice)})
	}
	id, err := model.ParseID(choice)
	if err != nil {
		return pane.Fail(err)
	}
	return pane.Load(&p.starting, func(ctx context.Context) (model.Packet, error) { return d.Like(ctx, id) }, func(like model.Packet) tea.Cmd {
		// Edits that can no longer be saved, to a handoff closed meanwhile, find a home this way.
		if s := p.sheets[id]; s != nil && s.copy.Changed() {
			if like, err = draft.Compare(s.copy.Base(), s.packet(), like).Packet(); err != nil {
				return pane.Fail(err)
			}
		}
		return p.start(like)
	})
}

func (p *Pane) askWhichEarlier(rows []desk.Row) tea.Cmd {
	if len(rows) == 0 {
		return pane.Warn("There is no earlier packet yet; start from a kind")
	}
	choices := make([]widget.Choice, len(rows))
	for i, r := range rows {
		choices[i] = widget.Choice{Value: r.ID.String(), Label: r.ID.String() + "  " + r.Title, Note: string(r.Kind)}
	}
	return pane.Open(&widget.Picker{Title: "Start from which packet?", Choices: choices, Other: "as an id", OnPick: p.startFrom})
}

// start begins a new packet. There is room for one, so one that is still unsaved must make way.
func (p *Pane) start(packet model.Packet) tea.Cmd {
	begin := func() tea.Cmd {
		s := newSheet(desk.Record{Packet: model.Packet{Kind: packet.Kind}})
		title := draft.Slots(model.FieldTitle)[0].At(0)
		s.kept = p.sheets[newPacket] != nil
		s.copy.Replace(packet, title)
		if e := s.entryAt(title); fitsInPlace(e.Text) {
			s.open(e)
		}
		return tea.Batch(p.compose(s), p.keep(s))
	}
	if waiting := p.sheets[newPacket]; waiting != nil && waiting.hasWork() {
		return pane.Open(&widget.Confirm{
			Title: "Discard the new packet " + waiting.name() + "?", OnYes: begin,
			Body: "It has never been saved. To keep it, go on with it and save it first.",
		})
	}
	return begin()
}

func (p *Pane) compose(s *sheet) tea.Cmd {
	s.editing = true
	p.loading.Drop()
	return tea.Batch(p.turnTo(s), pane.Aside(p.loadRepository), pane.Go(pane.Target{Pane: pane.Packet}))
}
