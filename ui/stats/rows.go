package stats

import (
	"fmt"
	"slices"

	"baton/model/evals"
	"baton/ui/widget"
)

// foldedRows is how much of a long list shows at first.
const foldedRows = 5

// row is a figure, a group of one, or else a heading.
type row struct {
	evals.Group
	id      string
	heading string
	// folded is set on the heading of a list that has been cut short.
	folded bool
	// top is the value that fills the bar. It is zero if the row has no bar.
	top   float64
	trend evals.Trend
	// elsewhere names the traces and conflicts behind a ranked figure.
	elsewhere string
}

type rows struct{ widget.List[row] }

func newRows() rows {
	return rows{widget.List[row]{ID: func(r row) string { return r.id }, Heading: func(r row) bool { return r.heading != "" }}}
}

func (rs *rows) folded() bool {
	return slices.ContainsFunc(rs.Items(), func(r row) bool { return r.folded })
}

// headed gives a list's heading, and as many of its items as are shown.
func headed[T any](title string, items []T, whole bool) (row, []T) {
	if whole || len(items) <= foldedRows {
		return row{heading: title}, items
	}
	return row{heading: fmt.Sprintf("%s, %d of %d", title, foldedRows, len(items)), folded: true}, items[:foldedRows]
}

func figureRows(report evals.Report, unfolded bool) []row {
	var all []row
	for _, section := range report.Sections {
		heading, figures := headed(section.Title, section.Figures, unfolded || !section.Ranked)
		if all = append(all, heading); len(figures) == 0 {
			all = append(all, row{id: section.ID, Group: evals.Group{Figure: evals.Figure{Title: "None recorded", Means: section.Means}}})
		}
		for _, f := range figures {
			r := row{id: f.ID, Group: evals.Group{Figure: f}, trend: f.Trend()}
			if f.Unit == evals.Share {
				r.top = 1
			}
			if section.Ranked {
				r.elsewhere = elsewhere(f.Behind())
			}
			all = append(all, r)
		}
	}
	return all
}

func groupRows(f evals.Figure, unfolded bool) []row {
	if !f.Known() {
		return nil
	}
	var all []row
	for _, dimension := range []evals.Dimension{evals.ByAgent, evals.ByPair, evals.ByContext, evals.ByPeriod} {
		groups := f.By(dimension)
		heading, shown := headed("By "+string(dimension), groups, unfolded || dimension == evals.ByPeriod) // the last list hides no other
		if len(shown) > 0 {
			all = append(all, heading)
		}
		top := groups.Top()
		for _, g := range shown {
			all = append(all, row{id: string(dimension) + " " + g.Label, Group: g, top: top})
		}
	}
	return all
}
