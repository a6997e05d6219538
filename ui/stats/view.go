package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model/evals"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const (
	// sideBySide is the width from which the selected figure is shown beside the list.
	sideBySide = 110
	valueWidth = len(evals.NoData)
	leastLabel = 22
	timeLayout = "Jan 2 15:04"
)

// View implements pane.Pane.
func (p *Pane) View() string {
	switch {
	case !p.ready() && p.loading.Err != nil:
		return widget.Empty(p.Theme, p.Width, "The figures cannot be read.", p.loading.Err.Error())
	case !p.ready():
		return widget.Empty(p.Theme, p.Width, "Counting…", "")
	}
	height := max(p.Height-1, 1)
	var body []string
	switch {
	case p.Width >= sideBySide:
		left := min(p.Width*11/20, 100)
		right := p.Width - left - 3
		body = widget.Columns(" ",
			widget.Column{Width: left, Lines: p.listed(&p.figures, left, height)},
			widget.Column{Width: 1, Lines: slices.Repeat([]string{p.Theme.Faint.Render("│")}, height)},
			widget.Column{Width: right, Lines: p.detail(right, height)})
	case p.splitting:
		body = p.detail(p.Width, height)
	default:
		body = p.overview(height)
	}
	return widget.Join([]string{p.header()}, body)
}

func (p *Pane) header() string {
	t, r := p.Theme, p.report
	when := p.period.name
	if !r.Until.IsZero() {
		when = r.Since.Local().Format(timeLayout) + " to " + r.Until.Local().Format(timeLayout)
	}
	what := widget.Line(plain.Count(r.Handoffs, "handoff")+" "+r.Narrowing(), p.Width)
	hint := ""
	switch {
	case len(p.narrowed) > 0 && !p.splitting:
		hint = widget.Hint(t, keys.For(keys.Back), "widens")
	case r.Handoffs == 0:
		hint = widget.Hint(t, keys.For(keys.StatsPeriod), "tries another period")
	}
	return widget.Spread(t.Strong.Render(what)+t.Muted.Render(" · "+when), hint, p.Width)
}

// overview is the list of figures over what the selected one means.
func (p *Pane) overview(height int) []string {
	const explanation, least = 3, 10
	if height < least {
		return p.listed(&p.figures, p.Width, height)
	}
	lines := make([]string, height)
	copy(lines, p.listed(&p.figures, p.Width, height-explanation))
	lines[height-explanation] = widget.Rule(p.Theme, p.Width)
	selected, _ := p.figures.Selected()
	copy(lines[height-explanation+1:], widget.Clip(p.meaning(selected, p.Width), p.Width, explanation-1))
	return lines
}

func (p *Pane) meaning(r row, width int) []string {
	text := r.Means
	if named := r.NamedIn(); named != "" {
		text = "Named in " + named + ". " + text
	}
	if r.elsewhere != "" {
		text = "Not on a handoff: " + r.elsewhere + ". " + text
	}
	return widget.Paint(p.Theme.Muted, widget.Wrap(text, width))
}

// detail is the selected figure: what it means, its trend and its groups.
func (p *Pane) detail(width, height int) []string {
	t := p.Theme
	selected, _ := p.figures.Selected()
	lines := widget.Paint(t.Strong, widget.Wrap(selected.Title, width))
	if !selected.Known() {
		return slices.Concat(lines, p.meaning(selected, width), []string{"", "No data: there was nothing to count."})
	}
	summary := t.Strong.Render(selected.Text()) + " " + selected.Fraction() + t.Muted.Render(" · "+string(selected.Better)+" is better")
	lines = append(widget.Clip(lines, width, 3), summary)
	// The chart and the definition give way to the groups on a short screen.
	const leastGroups, chartCaption = 8, 2
	if meaning := p.meaning(selected, width); height-len(lines)-len(meaning) >= leastGroups {
		lines = append(lines, meaning...)
	}
	if tall := min((height-len(lines)-leastGroups-chartCaption)/4, 6); tall >= 2 {
		lines = append(lines, p.chart(selected, width, tall)...)
	}
	return append(lines, p.listed(&p.groups, width, max(height-len(lines), 1))...)
}

func (p *Pane) chart(r row, width, height int) []string {
	t := p.Theme
	column := min(max((width-widget.Gutter)/evals.TrendLength, 1), 8)
	axis := widget.Spread(p.report.TrendStart.Local().Format(timeLayout), p.report.TrendEnd.Local().Format(timeLayout), column*evals.TrendLength-1)
	peak := " peak " + r.Unit.Value(r.trend.Peak())
	lines, gutter := []string{widget.Section(t, "Trend", width-len(peak)) + t.Muted.Render(peak)}, strings.Repeat(" ", widget.Gutter)
	for _, line := range r.trend.Chart(column, height) {
		lines = append(lines, gutter+p.plot(line))
	}
	return append(lines, gutter+t.Muted.Render(axis))
}

// plot colours a line of a trend, so that the slices with no data recede.
func (p *Pane) plot(line string) string {
	runs := strings.Split(line, evals.Gap)
	return strings.Join(widget.Paint(p.Theme.Accent, runs), p.Theme.Faint.Render(evals.Gap))
}

func (p *Pane) listed(list *rows, width, height int) []string {
	fraction := 0
	for _, r := range list.Items() {
		fraction = max(fraction, len(r.Fraction()))
	}
	frame := pane.Frame{Width: width, Height: height, Focused: p.Focused && list == p.active()}
	return list.View(p.Theme, frame, func(r row, width int, _ bool) []string {
		if r.heading != "" {
			return []string{widget.Section(p.Theme, r.heading, width)}
		}
		return []string{p.line(r, width, fraction, list == &p.figures)}
	})
}

// line draws a row. As room runs out it drops the trend, and then the bar.
func (p *Pane) line(r row, width, fractionWidth int, withTrend bool) string {
	const leastBar, longestBar, gap = 6, 24, 2
	t := p.Theme
	label, value := t.Text, t.Strong
	if !r.Known() {
		label, value = t.Muted, t.Muted
	}
	cells := " " + value.Render(fmt.Sprintf("%*s", valueWidth, r.Text())) + " " + t.Muted.Render(fmt.Sprintf("%*s", fractionWidth, r.Fraction()))
	spare := width - leastLabel - widget.Width(cells)
	trend := ""
	if withTrend && spare >= 2*gap+leastBar+evals.TrendLength {
		spare -= gap + evals.TrendLength
		if trend = strings.Repeat(" ", gap+evals.TrendLength); r.Known() {
			trend = strings.Repeat(" ", gap) + p.plot(r.trend.Spark())
		}
	}
	if spare >= gap+leastBar {
		bar := min(max((spare-gap)*3/5, leastBar), longestBar)
		cells += strings.Repeat(" ", gap) + widget.Pad(p.bar(r, bar), bar)
	}
	room := width - widget.Width(cells+trend)
	return widget.Pad(label.Render(widget.Line(cmp.Or(r.Label, r.Title), room)), room) + cells + trend
}

func (p *Pane) bar(r row, width int) string {
	if !r.Known() || r.top == 0 {
		return ""
	}
	style := p.Theme.Warn
	if r.Better == evals.Higher {
		style = p.Theme.Good
	}
	filled, rest := evals.Bar(r.Value(), r.top, width)
	return style.Render(filled) + p.Theme.Faint.Render(rest)
}
