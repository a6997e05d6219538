package review

import (
	"slices"

	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/ui/widget"
)

// The ids of the two items that are not boundaries.
const (
	wholeRun = "run"
	lookUps  = "look-ups"
)

// item is a line of a run's overview.
type item struct {
	id string
	// boundaries is none for the whole run, and several for the folded look-ups.
	boundaries []audit.Boundary
}

func itemID(b audit.Boundary) string { return "boundary " + b.Key }

func (i item) boundary() (audit.Boundary, bool) {
	if i.id == wholeRun || i.id == lookUps {
		return audit.Boundary{}, false
	}
	return i.boundaries[0], true
}

func (i item) awaitsReview() bool {
	return slices.ContainsFunc(i.boundaries, func(b audit.Boundary) bool { return !b.Confirmed() })
}

// run is an open run.
type run struct {
	*audit.Audit
	widget.List[item]
	steps    source
	lanes    *lanes
	order    audit.Order
	unfolded bool
	// tally, confirmed and widths are worked out once for each change, not for each key.
	tally     string
	confirmed int
	widths    columns
}

func newRun(a *audit.Audit) *run {
	r := &run{List: widget.List[item]{ID: func(i item) string { return i.id }}, order: audit.ByOutcome}
	r.set(a)
	return r
}

func (r *run) set(a *audit.Audit) {
	if r.Audit == nil || r.Run != a.Run {
		r.steps, r.lanes, r.widths = stepSource(a.Run), newLanes(a), columns{}
		for _, b := range a.Boundaries {
			r.widths = columns{max(r.widths.outcome, len(b.Outcome)), max(r.widths.route, widget.Width(report.Route(b.Boundary)))}
		}
	}
	r.Audit, r.tally, r.confirmed = a, report.Tally(a), a.Confirmed()
	r.arrange()
}

func (r *run) arrange() {
	boundaries, routine := r.Sorted(r.order)
	items := []item{{id: wholeRun}}
	add := func(boundaries []audit.Boundary) {
		for i, b := range boundaries {
			items = append(items, item{itemID(b), boundaries[i : i+1]})
		}
	}
	if add(boundaries); len(routine) > 0 {
		items = append(items, item{lookUps, routine})
	}
	if r.unfolded {
		add(routine)
	}
	r.SetItems(items)
}

func (r *run) current() item {
	selected, _ := r.Selected() // the whole run is always there
	return selected
}

func (r *run) subject(key string) audit.Subject { return audit.Subject{Run: r.Audit.ID, Boundary: key} }

func (r *run) rows() []row {
	if b, ok := r.current().boundary(); ok {
		return boundaryRows(b)
	}
	return runRows(r.Audit)
}

func (r *run) nextOrder() {
	orders := audit.Orders()
	r.order = orders[(slices.Index(orders, r.order)+1)%len(orders)]
	r.arrange()
}

// step moves to the neighbouring boundary, unfolding the look-ups to reach them.
func (r *run) step(by int) {
	at := r.Index() + by
	if at >= 0 && at < len(r.Items()) && r.Items()[at].id == lookUps {
		r.unfolded, at = true, at+by
		r.arrange()
	}
	if at >= 0 && at < len(r.Items()) {
		r.Select(r.Items()[at].id)
	}
}

// advance moves to the next item that awaits review, and reports whether there is one.
func (r *run) advance() bool {
	items := r.Items()
	for n := 1; n < len(items); n++ {
		if next := items[(r.Index()+n)%len(items)]; next.awaitsReview() {
			return r.Select(next.id)
		}
	}
	return false
}
