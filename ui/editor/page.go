package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/model/lint"
	"baton/model/plain"
	"baton/model/vanish"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	// glamourBudget is how much of a packet Glamour renders. It takes 6 ms a
	// kilobyte, so the sections beyond that are shown as written.
	glamourBudget = 48 << 10
	// mostFindings is how many findings stand together in the reading view.
	mostFindings = 3
)

// page is the reading view or the source view, which are typeset in the background.
type page struct {
	widget.Pager
	setting pane.Slot
}

// typesetter lays out one state of a sheet. It shares nothing that changes.
type typesetter struct {
	aside
	report     report
	savedTitle string
	previous   model.ID
	vanished   []vanish.Item
	theme      *themes.Theme
	width      int

	lines  []string
	budget int
}

func (p *Pane) typeset() tea.Cmd {
	s := p.sheet
	if s == nil || s.editing || p.Width <= 0 {
		return nil
	}
	ts := &typesetter{
		aside: s.aside(), report: s.report, savedTitle: s.record.Title, previous: s.record.Previous, vanished: s.vanished,
		theme: p.Theme, width: p.Width, budget: glamourBudget,
	}
	set := ts.reading
	if p.showSource {
		set = ts.source
	}
	return pane.Compute(&s.page.setting, set, func(lines []string) tea.Cmd {
		s.page.SetLines(lines)
		return nil
	})
}

func (ts *typesetter) add(lines ...string) { ts.lines = append(ts.lines, lines...) }

func (ts *typesetter) reading() []string {
	ts.identity()
	ts.unplacedFindings(lint.Error, lint.Warning)
	ts.gone()
	for _, f := range readingOrder() {
		switch {
		case !ts.packet.Has(f):
		case f == model.FieldNotes:
			ts.notes()
		default:
			ts.heading(f, f.Label())
			ts.body(f)
			ts.findings(func(finding lint.Finding) bool { return finding.Field == f })
		}
	}
	ts.unplacedFindings(lint.Note)
	return ts.lines
}

// readingOrder puts what is asked right after the contract, ahead of the background to it.
func readingOrder() []model.Field {
	groups := []model.Group{model.GroupContract, model.GroupAsk, model.GroupState, model.GroupBelief, model.GroupWhy, model.GroupRights, model.GroupRest}
	fields := slices.DeleteFunc(model.Fields(), func(f model.Field) bool { return f.Group() == model.GroupIdentity })
	slices.SortStableFunc(fields, func(a, b model.Field) int { return slices.Index(groups, a.Group()) - slices.Index(groups, b.Group()) })
	return fields
}

func (ts *typesetter) identity() {
	p, t := ts.packet, ts.theme
	// The line above the pane has the saved title, but perhaps not all of it.
	const idWidth = 10
	if p.Title != "" && (p.Title != ts.savedTitle || widget.Width(p.Title) > ts.width-idWidth) {
		ts.add(widget.Paint(t.Strong, widget.Wrap(p.Title, ts.width))...)
	}
	var facts []string
	for _, f := range []model.Field{model.FieldTask, model.FieldContext, model.FieldFrom, model.FieldTo, model.FieldDeadline} {
		if p.Has(f) && (f != model.FieldContext || p.Context != p.Task) {
			facts = append(facts, t.Muted.Render(string(f)+"\u00a0")+plain.Line(p.Lines(f)[0]))
		}
	}
	if len(facts) > 0 {
		ts.add(widget.Reflow(strings.Join(facts, "   "), ts.width)...)
	}
}

// unplacedFindings lists findings that no section can show, since their field is missing.
func (ts *typesetter) unplacedFindings(severities ...lint.Severity) {
	unplaced := func(f lint.Finding) bool {
		inVerdict := f.Severity != lint.Note && slices.Contains(ts.report.lacking(), f.Field)
		return slices.Contains(severities, f.Severity) && !inVerdict && (!ts.packet.Has(f.Field) || f.Field.Group() == model.GroupIdentity)
	}
	if slices.ContainsFunc(ts.report.findings, unplaced) {
		ts.gap()
		ts.findings(unplaced)
	}
}

// gone comes before the packet, since a reader cannot notice what is no longer there.
func (ts *typesetter) gone() {
	if len(ts.vanished) == 0 {
		return
	}
	ts.gap()
	ts.add(ts.theme.Warn.Bold().Render("Gone since " + ts.previous.String()))
	for _, item := range ts.vanished {
		ts.add(widget.Hang(ts.theme.Warn.Render("− "), item.Noun()+": "+item.Text, ts.theme.Muted, ts.width)...)
	}
}

func (ts *typesetter) gap() {
	if len(ts.lines) > 0 {
		ts.add("")
	}
}

func (ts *typesetter) findings(pick func(lint.Finding) bool) {
	picked := slices.DeleteFunc(slices.Clone(ts.report.findings), func(f lint.Finding) bool { return !pick(f) })
	for _, finding := range picked[:min(len(picked), mostFindings)] {
		ts.add(severityMark(finding.Severity).Say(ts.theme, finding.Message, ts.width)...)
	}
	if more := len(picked) - mostFindings; more > 0 {
		ts.add(ts.theme.Muted.Render(fmt.Sprintf("  and %d more; %s goes through them", more, keys.For(keys.EditorNextFinding))))
	}
}

func (ts *typesetter) heading(f model.Field, title string) {
	ts.gap()
	title = ts.theme.Accent.Render(plain.Line(title))
	switch {
	case slices.Contains(ts.packet.Inherited, f):
		title += ts.theme.Muted.Render("  (inherited)")
	case f == model.FieldNotes:
		title += ts.theme.Muted.Render("  (note)")
	}
	ts.add(widget.Reflow(title, ts.width)...)
}

func (ts *typesetter) body(f model.Field) {
	slot, items := draft.Slot{Field: f}, ts.packet.Lines(f)
	switch {
	case len(items) == 0:
		ts.add("None")
	case slot.IsScope() || f == model.FieldArtifacts || f.Group() == model.GroupRights || f == model.FieldExpectedOutputSchema:
		// Markdown would take the stars and underscores of globs and rules for emphasis.
		for i, item := range items {
			lines := widget.Hang(bullet(f != model.FieldExpectedOutputSchema), item, ts.theme.Text, ts.width)
			ts.add(annotated(lines, strings.Join(ts.observed(ts.theme, slot.At(i), item), " "), ts.width)...)
		}
	case f.IsList():
		for _, item := range items {
			ts.add(widget.Lead(bullet(true), ts.markdown(item, ts.width-2))...)
		}
	default:
		ts.add(ts.markdown(items[0], ts.width)...)
	}
}

func (ts *typesetter) notes() {
	for i, note := range ts.packet.Notes {
		ts.heading(model.FieldNotes, cmp.Or(note.Heading, "Untitled"))
		if note.Text != "" {
			ts.add(ts.markdown(note.Text, ts.width)...)
		}
		ts.findings(func(f lint.Finding) bool { return f.Field == model.FieldNotes && max(f.Item, 0) == i })
	}
}

// markdown gives at least one line. Text with no markup needs no renderer.
func (ts *typesetter) markdown(text string, width int) []string {
	const costOfARenderer = 100 // in bytes of text that take as long
	if len(text) > ts.budget || !strings.ContainsAny(text, "*_`[#|>~\n") {
		return widget.Wrap(text, width)
	}
	ts.budget -= len(text) + costOfARenderer
	return widget.Reflow(strings.Join(widget.RenderMarkdown(ts.theme, text, roomFor(text, width)), "\n"), width)
}

// roomFor keeps Glamour from wrapping a single line, where it leaves orphans after hyphens.
func roomFor(text string, width int) int {
	if strings.Contains(text, "\n") {
		return width
	}
	return max(len(text)+width/2, width)
}
