package inbox

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	// oneLineFrom is the width at which a row's reason and title fit side by side.
	oneLineFrom = 70
	whyWidth    = 24
	// previewFrom is the height that leaves room under the list for the selected row in full.
	previewFrom = 14
)

// View implements pane.Pane.
func (p *Pane) View() string {
	top := slices.Concat(p.queryLine(), p.filesLine())
	if len(p.list.Items()) == 0 {
		return widget.Join(top, []string{p.empty()})
	}
	preview := p.preview()
	frame := p.Frame
	frame.Height -= len(top) + len(preview)
	return widget.Join(top, widget.Fill(p.rows(frame), frame.Height), preview)
}

// rows draws the list. The most urgent come first, so a line says when any have scrolled out of view.
func (p *Pane) rows(frame pane.Frame) []string {
	var highest model.ID
	for _, e := range p.list.Items() {
		highest = max(highest, e.ID)
	}
	idWidth := len(highest.String())
	draw := func(e entry, width int, selected bool) []string {
		if e.ID == 0 {
			return p.heading(e, width)
		}
		return p.row(e.Row, idWidth, width, selected)
	}
	const leastHeight = 6
	lines := p.list.View(p.Theme, frame, draw)
	if !p.list.Scrolled() || frame.Height < leastHeight {
		return lines
	}
	frame.Height--
	return append([]string{widget.Spread("", p.Theme.Muted.Render("↑ more"), frame.Width)}, p.list.View(p.Theme, frame, draw)...)
}

func (p *Pane) queryLine() []string {
	t, label := p.Theme, "filter "
	if p.query.searching {
		label = "search "
	}
	switch {
	case p.input != nil:
		return []string{t.Accent.Render(label) + p.input.View(t, p.Width-len(label), 1)[0]}
	case p.query.words != "":
		return []string{widget.Spread(t.Muted.Render(label)+widget.Line(p.query.words, p.Width), widget.Hint(t, keys.For(keys.Back), "clear"), p.Width)}
	}
	return nil
}

func (p *Pane) heading(e entry, width int) []string {
	t, count := p.Theme, strconv.Itoa(e.count)
	style, paged := t.Heading, p.query.searches() || p.query.only != nil
	if e.Group == desk.NeedsYou && !paged {
		style = t.Warn.Bold()
	}
	if p.found.more && (paged || e.Group == desk.Closed) {
		count += "+"
	}
	line := style.Render(widget.Line(strings.ToUpper(e.heading), width-len(count)-1)) + " " + t.Muted.Render(count)
	if e.first {
		return []string{line}
	}
	return []string{"", line}
}

func (p *Pane) row(row *desk.Row, idWidth, width int, selected bool) []string {
	t := p.Theme
	idStyle, titleStyle := t.Muted, t.Text
	if selected {
		idStyle, titleStyle = t.Accent, t.Strong
	}
	id := idStyle.Render(widget.Pad(row.ID.String(), idWidth)) + " "
	indent := strings.Repeat(" ", idWidth+1)
	age := t.Muted.Render(widget.Age(p.Desk.Now(), row.Waited))
	why := p.whyStyle(row).Render(widget.Line(row.Why, width))
	if others := len(row.Concerns) - 1; others > 0 {
		why += t.Muted.Render(" +" + strconv.Itoa(others))
	}
	title := titleStyle.Render(widget.Line(row.Title, width-len(indent)))

	lines := []string{widget.Spread(id+why, age, width), indent + title}
	if width >= oneLineFrom {
		lines = []string{widget.Spread(id+" "+widget.Pad(why, whyWidth)+" "+title, " "+age, width)}
	}
	if row.Match != "" {
		lines = append(lines, indent+p.excerpt(row.Match, width-len(indent)))
	}
	return lines
}

func (p *Pane) whyStyle(row *desk.Row) themes.Style {
	switch {
	case len(row.Concerns) > 0:
		return widget.ReasonMark(row.Concerns[0].Reason).Style(p.Theme)
	case row.Group == desk.NeedsYou:
		return p.Theme.Warn
	case row.Group == desk.Closed:
		return widget.StateStyle(p.Theme, row.State)
	}
	return p.Theme.Muted
}

// excerpt shows the first word searched for in its surroundings.
func (p *Pane) excerpt(match string, width int) string {
	t, text := p.Theme, []rune(plain.Line(match))
	for _, word := range strings.Fields(strings.ReplaceAll(p.query.words, `"`, " ")) {
		size := len([]rune(word))
		for at := range max(len(text)-size+1, 0) {
			if !strings.EqualFold(string(text[at:at+size]), word) {
				continue
			}
			before := string(text[:at])
			if lead := width / 4; widget.Width(before+word) > width-lead {
				before = "…" + string(text[max(at-lead, 0):at])
			}
			return widget.Fit(t.Muted.Render(before)+t.Accent.Render(string(text[at:at+size]))+t.Muted.Render(string(text[at+size:])), width)
		}
	}
	return t.Muted.Render(widget.Line(match, width))
}

// preview says in full what the selected row has room only to hint at. Its height is
// the same for every row, so that the list holds still.
func (p *Pane) preview() []string {
	selected, ok := p.list.Selected()
	if !ok || p.Height < previewFrom {
		return nil
	}
	t, row := p.Theme, selected.Row
	height := min(max(p.Height/4, 6, p.Height-p.listHeight()-3), p.Height/2, 12)
	clip := func(text string) string { return plain.Clip(text, height*p.Width) }
	lines := append([]string{widget.Rule(t, p.Width)}, widget.Paint(t.Strong, widget.Wrap(clip(row.Title), p.Width))...)
	for _, concern := range row.Concerns {
		mark := widget.ReasonMark(concern.Reason)
		lines = append(lines, widget.Hang(mark.Render(t)+" ", clip(spelledOut(row, concern)), t.Text, p.Width)...)
	}
	if row.Repair != nil && row.State.Open() {
		lines = append(lines, widget.Hang(widget.Warning.Render(t)+" ", clip(row.Repair.By.Name+" asks: "+row.Repair.Why), t.Text, p.Width)...)
	}
	lines = append(lines, widget.Paint(t.Muted, widget.Wrap(clip(whereabouts(row)), p.Width))...)
	return widget.Fill(widget.Clip(lines, p.Width, height), height)
}

// spelledOut leaves the reasons for a read-back's verdicts to the checklist, and names only the points.
func spelledOut(row *desk.Row, concern model.Concern) string {
	if concern.Reason != model.ReasonReadBackRefused && concern.Reason != model.ReasonReadBackUnsure {
		return strings.TrimSuffix(concern.Label+": "+concern.Detail, ": ")
	}
	var points []model.Point
	for _, judged := range row.Answer.Verdicts.With(row.Answer.Verdict) {
		points = append(points, judged.Point)
	}
	return row.Answer.By.Name + "'s " + concern.Label + " on " + plain.Words(model.List(points))
}

// listHeight is the lines that the whole list would take.
func (p *Pane) listHeight() (lines int) {
	for _, e := range p.list.Items() {
		if lines++; e.ID == 0 && !e.first || e.ID != 0 && p.Width-widget.Gutter < oneLineFrom {
			lines++
		}
		if e.Match != "" {
			lines++
		}
	}
	return lines
}

func whereabouts(row *desk.Row) string {
	text := row.Giver() + " → " + cmp.Or(row.To, "nobody yet")
	if row.Source != "" {
		text += " · from " + path.Base(row.Source)
	}
	if row.Context != row.Source {
		text += " · " + row.Context
	}
	if row.Ending != nil && row.Ending.Why != "" {
		text += " · " + row.State.Phrase() + ": " + row.Ending.Why
	}
	return text
}

func (p *Pane) empty() string {
	t := p.Theme
	step := func(key, does string) []string {
		return widget.Hang(t.Accent.Render(key)+"  ", does, t.Text, p.Width)
	}
	command := func(line, does string) []string {
		return slices.Concat([]string{""}, widget.Paint(t.Code, widget.Wrap(line, p.Width)), widget.Hang("  ", does, t.Muted, p.Width))
	}
	switch {
	case p.slot.Err != nil:
		return widget.Empty(t, p.Width, "The store cannot be read.", p.slot.Err.Error())
	case !p.ready:
		return ""
	case p.query.searches():
		return widget.Empty(t, p.Width, "Nothing holds all those words.", "Search looks for whole words in packets, decisions, reasons and results.")
	case p.query.words != "":
		return widget.Empty(t, p.Width, "No row matches.", "Press "+keys.For(keys.InboxSearch)+" in the list to search all text, closed work included.")
	case p.found.closed:
		return widget.Join([]string{"", t.Good.Render("Nothing is open."), ""},
			step(keys.For(keys.InboxClosed), "show closed work"), step(keys.For(keys.New), "draft a packet"))
	}
	return widget.Join([]string{"", t.Strong.Render("No handoffs yet."), ""},
		step(keys.For(keys.New), "draft a packet"), step(keys.For(keys.InboxImport), "import a handoff file"),
		[]string{"", t.Muted.Render("Or, from a shell:")},
		command("baton import HANDOFF.md", "bring in a file you already have"),
		command("baton setup AGENT", "let an agent hand over by itself"),
		command("baton demo", "look around a night's work"))
}
