package evals

import (
	"slices"
	"strings"
	"time"

	"baton/model"
)

// Report is every figure over one scope.
type Report struct {
	Scope
	// Handoffs counts those in the scope.
	Handoffs int
	// TrendStart and TrendEnd bound every trend.
	TrendStart, TrendEnd time.Time
	Sections             []Section
}

// Section is figures that belong together.
type Section struct {
	ID, Title string
	// Ranked figures are shares of one whole, largest first. There are none if there is no data.
	Ranked bool
	// Means defines each figure of a ranked section.
	Means   string
	Figures []Figure
}

// Measure works out every figure from the history of the scope's period. Days and weeks are those of now's time zone.
func Measure(history History, scope Scope, now time.Time) Report {
	frame := newFrame(history, scope, now)
	report := Report{Scope: scope, TrendStart: frame.start, TrendEnd: frame.end}
	for i := range history.Handoffs {
		if scope.admits(&history.Handoffs[i].Subject, both) {
			report.Handoffs++
		}
	}
	section := func(id, title string, metrics []metric) Section {
		s := Section{ID: id, Title: title}
		for _, m := range metrics {
			s.Figures = append(s.Figures, m.measure(history.Handoffs, frame))
		}
		return s
	}
	report.Sections = []Section{section("flow", "Flow", flowMetrics()), section("contract", "Contract", contractMetrics())}
	for _, r := range rankings() {
		report.Sections = append(report.Sections, r.measure(history, frame))
	}
	return report
}

func metrics() []metric { return slices.Concat(flowMetrics(), contractMetrics()) }

// MetricIDs lists the figures that every report has.
func MetricIDs() []string {
	var ids []string
	for _, m := range metrics() {
		ids = append(ids, m.id)
	}
	return ids
}

// RankingIDs lists the ranked sections.
func RankingIDs() []string {
	var ids []string
	for _, r := range rankings() {
		ids = append(ids, r.id)
	}
	return ids
}

// Only keeps the figures named: by a metric's id, a ranking's, or that of one row of a ranking. With no name it keeps all.
func (r Report) Only(names []string) (Report, error) {
	if len(names) == 0 {
		return r, nil
	}
	var wanted, sections []string
	for _, name := range names {
		head, key, isRow := strings.Cut(name, ":")
		known := slices.Concat(MetricIDs(), RankingIDs())
		if isRow {
			known, key = RankingIDs(), ":"+key
		}
		id, err := model.OneOf("figure", head, known)
		if err != nil {
			return r, err
		}
		wanted, sections = append(wanted, id+key), append(sections, id)
	}
	all := r.Sections
	r.Sections = nil
	for _, s := range all {
		s.Figures = slices.DeleteFunc(slices.Clone(s.Figures), func(f Figure) bool {
			return !slices.Contains(wanted, s.ID) && !slices.Contains(wanted, f.ID)
		})
		if len(s.Figures) > 0 || slices.Contains(sections, s.ID) {
			r.Sections = append(r.Sections, s)
		}
	}
	return r, nil
}

// Figure finds a figure by its id. One that the report lacks has no data.
func (r Report) Figure(id string) Figure {
	for _, s := range r.Sections {
		if i := slices.IndexFunc(s.Figures, func(f Figure) bool { return f.ID == id }); i >= 0 {
			return s.Figures[i]
		}
	}
	return Figure{ID: id}
}
