package cli

import (
	"context"
	"fmt"
	"strings"

	"baton/cmd/internal/shape"
	"baton/model/desk"
	"baton/model/evals"
	"baton/model/plain"
)

const (
	statsBarWidth = 10
	statsLabel    = 48
)

type statsPrinter struct {
	*app
	desk *desk.Desk
	shape.StatsDetail
	limit int
	// explain adds each figure's definition.
	explain bool
}

func (p statsPrinter) report(ctx context.Context, report evals.Report) error {
	p.printf("%s\n", statsHeading(report))
	for _, section := range report.Sections {
		p.printf("\n%s\n", strings.ToUpper(section.Title))
		figures, more := section.Figures, ""
		if section.Ranked {
			figures, more = firstRows(figures, p.limit)
		}
		if err := p.figures(ctx, figures, section.Ranked); err != nil {
			return err
		}
		p.printMore("  ", more)
	}
	if report.Handoffs > 0 && p.isOverview() {
		p.printf("\nTrends run from %s to %s; a dot is no data.\n", report.TrendStart.Format(timeLayout), report.TrendEnd.Format(timeLayout))
		p.printf("For what a figure means and what is behind it: baton stats FIGURE --handoffs\n")
	}
	return nil
}

// isOverview holds if each figure is one row of a table.
func (p statsPrinter) isOverview() bool { return !p.explain && p.StatsDetail == (shape.StatsDetail{}) }

func statsHeading(report evals.Report) string {
	words := []string{plain.Count(report.Handoffs, "handoff"), report.Narrowing()}
	if !report.Since.IsZero() {
		words = append(words, "since", report.Since.Local().Format(timeLayout))
	}
	if !report.Until.IsZero() {
		words = append(words, "until", report.Until.Local().Format(timeLayout))
	}
	return plain.Line(strings.Join(words, " "))
}

func (p statsPrinter) figures(ctx context.Context, figures []evals.Figure, ranked bool) error {
	if len(figures) == 0 {
		p.printf("  %s\n", evals.NoData)
	}
	rows := make([][]string, len(figures))
	for i, f := range figures {
		rows[i] = figureCells(f, ranked)
	}
	if p.isOverview() {
		p.printTable("  ", rows)
		return nil
	}
	for i, f := range figures {
		if i > 0 {
			p.printf("\n")
		}
		if p.printTable("  ", rows[i:i+1]); p.explain {
			p.printf("  %s\n", f.Means)
		}
		if p.By != "" {
			p.groups(f.By(p.By))
		}
		if p.Behind {
			if err := p.cases(ctx, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func figureCells(f evals.Figure, ranked bool) []string {
	if ranked {
		return []string{plain.Clip(f.Title, statsLabel), f.Text(), f.Fraction(), textBar(f, 1), f.NamedIn()}
	}
	cells := []string{f.ID, f.Text(), f.Fraction(), "", ""}
	if f.Known() {
		cells[4] = f.Trend().Spark()
	}
	if f.Known() && f.Unit == evals.Share {
		cells[3] = textBar(f, 1)
	}
	return cells
}

func textBar(f evals.Figure, top float64) string {
	filled, rest := evals.Bar(f.Value(), top, statsBarWidth)
	return filled + rest
}

func (p statsPrinter) groups(all evals.Groups) {
	groups, more := firstRows(all, p.limit)
	rows, top := make([][]string, len(groups)), all.Top()
	for i, g := range groups {
		rows[i] = []string{plain.Clip(g.Label, statsLabel), g.Text(), g.Fraction(), textBar(g.Figure, top)}
	}
	p.printTable("    ", rows)
	p.printMore("    ", more)
}

func (p statsPrinter) cases(ctx context.Context, f evals.Figure) error {
	cases, more := firstRows(f.Behind(), p.limit)
	titles, err := p.desk.Titles(ctx, evals.HandoffsOf(cases))
	if err != nil {
		return err
	}
	rows := make([][]string, len(cases))
	for i, c := range cases {
		mark, pair := "✓", c.Giver
		if c.Against && f.Unit == evals.Seconds {
			mark = "·" // a wait is no fault
		} else if c.Against {
			mark = "✗"
		}
		if c.Receiver != "" {
			pair += " → " + c.Receiver
		}
		rows[i] = []string{mark + " " + c.Name(), f.Unit.Fraction(c.Ratio), pair, plain.Clip(titles[c.Handoff], statsLabel)}
	}
	p.printTable("    ", rows)
	p.printMore("    ", more)
	return nil
}

func (p statsPrinter) verdicts(verdicts []evals.Verdict) {
	if len(verdicts) > 0 {
		p.printf("\nTHRESHOLDS\n")
	}
	for _, v := range verdicts {
		p.printf("  %s %s\n", map[bool]string{true: "✓", false: "✗"}[v.Passed], v.Reason)
	}
}

func (p statsPrinter) printMore(indent, more string) {
	if more != "" {
		p.printf("%s%s\n", indent, more)
	}
}

// firstRows keeps at most limit rows, and says what that leaves out.
func firstRows[T any](rows []T, limit int) (kept []T, more string) {
	if limit == 0 || len(rows) <= limit {
		return rows, ""
	}
	return rows[:limit], fmt.Sprintf("and %d more; --limit 0 shows all", len(rows)-limit)
}
