package timeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// revisionDiff is the diff of the revision under the cursor.
type revisionDiff struct {
	desk.Diff
	// of is the moment that it was read for.
	of      *moment
	loading pane.Slot
}

// readDiff loads what a revision changed, unless the moment is no revision.
func (p *Pane) readDiff(m *moment, slot *pane.Slot, then func() tea.Cmd) tea.Cmd {
	saved, isRevision := m.Change.(model.Saved)
	if !isRevision || m.Purged || p.diff.of == m {
		return then()
	}
	d := p.Desk
	return pane.Load(slot, func(ctx context.Context) (desk.Diff, error) { return d.Diff(ctx, m.Handoff, 0, saved.Revision) }, func(diff desk.Diff) tea.Cmd {
		p.diff.Diff, p.diff.of = diff, m
		return then()
	})
}

func (p *Pane) previewDiff() tea.Cmd {
	m, selected := p.rows.Selected()
	if p.diff.loading.Drop(); !selected {
		return nil
	}
	return p.readDiff(m, &p.diff.loading, func() tea.Cmd { return nil })
}

func (p *Pane) open(m *moment) tea.Cmd {
	return p.readDiff(m, new(pane.Slot), func() tea.Cmd {
		title := fmt.Sprintf("Event %d, %s", m.Seq, m.At.Local().Format("Mon 2 Jan 2006 15:04:05"))
		return pane.Open(&widget.Reader{Title: title, Lines: func(width int) []string { return p.detail(m, width, widget.Unlimited) }})
	})
}

// detail tells a moment in full. It may leave out what would not fit in height.
func (p *Pane) detail(m *moment, width, height int) []string {
	t := p.Theme
	fact := func(label string, texts ...string) []string {
		return widget.Labelled(t, label, t.Text, width, texts...)
	}
	said, by := widget.Wrap(m.subject()+" "+m.Change.Describe(), width), widget.Paint(t.Muted, widget.Wrap(p.provenance(m), width))
	switch c := m.Change.(type) {
	case model.Entered:
		if said = p.entryDetail(*m.entry, width); m.conflict != nil {
			said = append(said, p.conflictDetail(*m.conflict, width)...)
		}
	case model.Marked:
		if m.entry != nil {
			said = append(said, fact(m.entry.ID.String(), m.entry.String())...)
		}
	case model.ConflictFound:
		return p.conflictDetail(*m.conflict, width)
	case model.Dismissed:
		said = append(said, p.conflictDetail(*m.conflict, width)...)
	case model.Saved:
		if p.diff.of != nil && p.diff.of.Seq == m.Seq && !m.Purged {
			return slices.Concat(p.diffLines(width, height), by)
		}
	case model.Offered:
		for _, pin := range c.Pins {
			said = append(said, fact("Pinned", pin.String())...)
		}
		said = append(said, fact("Loosens", c.Loosened...)...)
	case model.Answered:
		for _, v := range slices.Concat(c.Verdicts.With(model.Mismatch), c.Verdicts.With(model.Unsure), c.Verdicts.With(model.Match)) {
			said = append(said, widget.VerdictMark(v.Verdict).Say(t, plain.Words(v.Point)+": "+v.Reason, width)...)
		}
	case model.Submitted:
		said = append(said, fact("Output", string(c.Result.Output))...)
	case model.ResultRefused:
		said = append(said, fact("Why", c.Why)...)
	case model.ScopeChecked:
		said = append(said, fact("Outside", c.Files...)...)
	case model.CommandRan:
		return slices.Concat(said, by, widget.Output(t, c.Output, width, height-len(said)-len(by)))
	case model.MemoryWritten:
		if m.ShowsMemoryTo(p.Desk.Actor()) {
			said = slices.Concat(said, fact("Value", c.Value), fact("Source", c.Source))
		}
	}
	return append(said, by...)
}

// provenance says when and how the moment was recorded.
func (p *Pane) provenance(m *moment) string {
	facts := []string{m.Handoff.String(), widget.Ago(p.Desk.Now(), m.At), "by " + m.By.String(), string(m.By.Door)}
	switch {
	case m.Purged:
		facts = append(facts, "its text was purged")
	case m.basis == observed:
		facts = append(facts, "Baton saw this itself")
	case m.basis == claimed:
		facts = append(facts, "only the agent's word")
	}
	return plain.Join(" · ", facts...)
}

func (p *Pane) entryDetail(e model.Entry, width int) []string {
	t := p.Theme
	var status string
	switch {
	case e.SupersededBy != 0:
		status = "superseded by " + e.SupersededBy.String()
	case e.Status != model.EntryLive:
		status = string(e.Status)
	case e.Pinned:
		status = "pinned, so every brief has it"
	}
	return slices.Concat(
		widget.Labelled(t, e.Kind.Label(), t.Strong, width, e.Choice), widget.Labelled(t, "because", t.Text, width, e.Reason),
		widget.Labelled(t, "topic", t.Text, width, e.Topic), widget.Labelled(t, "now", t.Text, width, status))
}

func (p *Pane) conflictDetail(c model.Conflict, width int) []string {
	mark := widget.Blank
	if c.Status == model.ConflictOpen {
		mark = widget.Warning
	}
	return append(mark.Say(p.Theme, fmt.Sprintf("%s, %s (%s)", c.ID, c.Label(), c.Status), width), widget.Conflict(p.Theme, p.Desk.Now(), c, width)...)
}

// diffLines shows a revision field by field, stopping once that exceeds height.
func (p *Pane) diffLines(width, height int) []string {
	t, diff := p.Theme, p.diff.Diff
	heading := fmt.Sprintf("%s rev %d, the task's first packet", diff.To.Handoff, diff.To.Number)
	if diff.From.Handoff != 0 {
		var names []string
		for _, f := range diff.Fields {
			names = append(names, strings.ToLower(f.Field.Label()))
		}
		heading = fmt.Sprintf("%s rev %d against %s rev %d: %s", diff.To.Handoff, diff.To.Number, diff.From.Handoff, diff.From.Number, cmp.Or(strings.Join(names, ", "), "no change"))
	}
	lines := widget.Wrap(heading, width)
	for _, f := range diff.Fields {
		if len(lines) > height {
			break
		}
		before, after := strings.Join(f.Before, "\n"), strings.Join(f.After, "\n")
		lines = append(lines, t.Heading.Render(f.Field.Label()))
		switch previewable := (height + 1) * width * 4; {
		case before == after:
			lines = append(lines, t.Muted.Render("  a declared “None” was added or removed"))
		case len(before)+len(after) > previewable:
			return append(lines, make([]string, height)...) // too long to compare at every key
		default:
			lines = append(lines, widget.Diff(t, before, after, width)...)
		}
	}
	return lines
}
