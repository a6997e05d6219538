package review

import (
	"cmp"
	"fmt"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

// sideBySide is the width from which the selected boundary's sheet stands beside the list.
const sideBySide = 150

// columns are the widths that line a list of boundaries up.
type columns struct{ outcome, route int }

func (r *run) title(t *themes.Theme) string {
	return t.Accent.Render(r.Audit.ID.String()) + "  " + t.Strong.Render(plain.Clip(cmp.Or(r.Title, r.Ask.Text, "Untitled run"), 200))
}

// view draws the overview. With a sheet, that has the cursor and the list only gives it context.
func (r *run) view(t *themes.Theme, frame pane.Frame, open *sheet) string {
	if open != nil && frame.Width < sideBySide {
		return r.sheetView(t, frame, open)
	}
	top := r.header(t, frame.Width)
	top = append(top, r.laneLines(t, frame, frame.Height/4+1)...)
	rest := frame
	rest.Height -= len(top)
	if frame.Width >= sideBySide {
		return widget.Join(top, r.beside(t, rest, open))
	}
	const roomForPreview = 19
	if rest.Height < roomForPreview && len(r.Boundaries) > 0 {
		return widget.Join(top, r.list(t, rest, true))
	}
	listFrame := rest
	listFrame.Height = min(len(r.Items())+1, rest.Height*2/5)
	list := r.list(t, listFrame, false)
	rest.Height -= len(list) + 1
	return widget.Join(top, list, []string{""}, r.detail(t, rest, nil))
}

func (r *run) beside(t *themes.Theme, frame pane.Frame, open *sheet) []string {
	const gap = "   "
	left, right := frame, frame
	left.Width, left.Focused = frame.Width*9/20, frame.Focused && open == nil
	right.Width -= left.Width + len(gap)
	var list []string
	if open == nil {
		list = r.list(t, left, false)
	} else {
		upper := left
		upper.Height = left.Height * 2 / 5
		list = open.withEvidence(t, r.list(t, upper, false), r.steps, left)
	}
	return widget.Columns(gap, widget.Column{Width: left.Width, Lines: list}, widget.Column{Width: right.Width, Lines: r.detail(t, right, open)})
}

func (r *run) sheetView(t *themes.Theme, frame pane.Frame, open *sheet) string {
	const roomForLanes = 40
	top := []string{widget.Spread(r.title(t), progress(t, r.confirmed, len(r.Boundaries)), frame.Width)}
	if frame.Height >= roomForLanes {
		top = append(top, r.laneLines(t, frame, frame.Height/5)...)
	}
	frame.Height -= len(top)
	return widget.Join(top, open.withEvidence(t, r.detail(t, frame, open), r.steps, frame))
}

func (r *run) header(t *themes.Theme, width int) []string {
	mark := widget.Fail
	switch r.Ending.State {
	case trace.EndFinished:
		mark = widget.Blank
	case trace.EndUnknown, trace.EndWaiting:
		mark = widget.Unsure
	}
	return []string{
		widget.Spread(r.title(t), t.Muted.Render(fmt.Sprintf("%s · %s", r.Format, plain.Count(r.StepCount, "step"))), width),
		widget.Fit(mark.Style(t).Render(string(mark)+" Ended "+report.Ending(r.Ending.State)+".")+" "+r.tally, width),
	}
}

func (r *run) laneLines(t *themes.Theme, frame pane.Frame, most int) []string {
	if len(r.Boundaries) == 0 {
		return []string{""}
	}
	selected, _ := r.current().boundary()
	lanes := r.lanes.view(t, selected.Boundary, frame.Width, max(most, 2))
	key := fmt.Sprintf("%c acting  %c waiting  %c compacted  %c unfinished", acting, holding, compacted, lost)
	if hidden := len(r.lanes.names) - len(lanes); hidden > 0 {
		key = fmt.Sprintf("+%s  ", plain.Count(hidden, "lane")) + key
	}
	lines := append([]string{titled(t, "Who held the work", t.Muted.Render(key), frame.Width)}, lanes...)
	if roomy := 24; frame.Height >= roomy {
		lines = append(append([]string{""}, lines...), "")
	}
	return lines
}

// list draws the boundaries. Where there is no room for a preview, the selected one tells its gravest finding.
func (r *run) list(t *themes.Theme, frame pane.Frame, expand bool) []string {
	heading := titled(t, "Boundaries by "+string(r.order), progress(t, r.confirmed, len(r.Boundaries)), frame.Width)
	frame.Height--
	widths := columns{r.widths.outcome, min(r.widths.route, frame.Width/3)}
	return append([]string{heading}, r.View(t, frame, func(i item, width int, selected bool) []string {
		lines := []string{r.line(t, i, widths, width)}
		if selected && expand {
			lines = append(lines, r.gist(t, i, width)...)
		}
		return lines
	})...)
}

func (r *run) line(t *themes.Theme, i item, widths columns, width int) string {
	b, single := i.boundary()
	switch {
	case single:
		lead := widget.Pad(outcome(t, b.Outcome), widths.outcome) + t.Muted.Render(fmt.Sprintf("  #%-*d ", len(fmt.Sprint(len(r.Boundaries))), b.Number))
		text := widget.Pad(widget.Fit(report.Route(b.Boundary), widths.route), widths.route) + "  " + t.Muted.Render(report.Subject(b.Boundary))
		return widget.Spread(lead+text, signs(t, b.Answers)+" "+reviewed(t, i), width)
	case i.id == wholeRun:
		questions := "" // heads the column of verdicts
		if len(r.Boundaries) > 0 {
			questions = t.Muted.Render("1234567     ")
		}
		return widget.Spread(t.Strong.Render("The whole run")+"  "+t.Muted.Render("its ask, its ending, what the log lacks"), questions, width)
	}
	fold := "▸ "
	if r.unfolded {
		fold = "▾ "
	}
	return widget.Spread(t.Muted.Render(fold+plain.Count(len(i.boundaries), "read-only look-up")+", with no concern"), reviewed(t, i), width)
}

func (r *run) gist(t *themes.Theme, i item, width int) []string {
	const most = 3
	rows := runRows(r.Audit)
	if b, single := i.boundary(); single {
		rows = nil
		for _, answer := range answerRows(b.Answers) {
			if answer.Verdict == audit.Concern && answer.label != "" {
				rows = append(rows, answer)
			}
		}
	} else if i.id == lookUps {
		return nil
	}
	var lines []string
	for _, row := range rows {
		if row.isGap() || len(lines) == most {
			break
		}
		lines = append(lines, "  "+row.draw(t, width-2, oneLine, false)[0])
	}
	return lines
}

func outcome(t *themes.Theme, o trace.Outcome) string {
	switch {
	case o.Unfinished():
		return t.Bad.Render(report.Outcome(o))
	case o == trace.OutcomeUnknown:
		return t.Warn.Render(report.Outcome(o))
	}
	return report.Outcome(o)
}

// signs gives the seven verdicts in seven cells. What holds throughout the run is only a dot.
func signs(t *themes.Theme, answers audit.Answers) string {
	var cells strings.Builder
	for _, a := range answers {
		if a.RunWide {
			cells.WriteString(t.Muted.Render("·"))
		} else {
			cells.WriteString(markOf(a.Verdict).Render(t))
		}
	}
	return cells.String()
}

func reviewed(t *themes.Theme, i item) string {
	star, state := " ", t.Muted.Render("[ ]")
	if b, single := i.boundary(); single && b.Review.Has(audit.MarkDecisive) {
		star = t.Warn.Render("★")
	}
	if !i.awaitsReview() {
		state = t.Good.Render("[✓]")
	}
	return star + state
}

// detail draws the selected item's sheet, or without one a preview of it.
func (r *run) detail(t *themes.Theme, frame pane.Frame, open *sheet) []string {
	head, rows := []string{widget.Section(t, "The whole run", frame.Width)}, r.rows()
	switch b, single := r.current().boundary(); {
	case single:
		name := outcome(t, b.Outcome) + "  " + t.Strong.Render(report.Route(b.Boundary)) + "  " + plain.Line(b.Title)
		head = []string{
			titled(t, fmt.Sprintf("Boundary %d", b.Number), t.Muted.Render(fmt.Sprintf("%s at step %d", b.Kind, b.Start)), frame.Width),
			widget.Fit(name, frame.Width), verdict(t, b.Sheet, frame.Width),
		}
		if roomy := 20; frame.Height >= roomy {
			head = append(head, "")
		}
	case r.current().id == lookUps:
		head, rows = []string{widget.Section(t, "Look-ups", frame.Width)}, nil
		for _, b := range r.current().boundaries[:min(len(r.current().boundaries), max(frame.Height, 0))] {
			rows = append(rows, quoted(fmt.Sprint("Boundary ", b.Number), b.Brief.Quote)...)
		}
	}
	if frame.Height -= len(head); open != nil {
		return append(head, open.view(t, frame)...)
	}
	return append(head, preview(t, rows, frame.Width, frame.Height)...)
}
