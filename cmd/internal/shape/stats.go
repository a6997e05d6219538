package shape

import (
	"time"

	"baton/model"
	"baton/model/evals"
	"baton/model/trace"
)

// Stats is the output of stats.
type Stats struct {
	evals.Scope
	Handoffs   int             `json:"handoffs"`
	Metrics    []Figure        `json:"metrics"`
	Rankings   []Ranking       `json:"rankings"`
	Thresholds []evals.Verdict `json:"thresholds,omitempty"`
	Error      *Error          `json:"error,omitempty"`
}

// Ranking is shares of one whole, largest first.
type Ranking struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Rows  []Figure `json:"rows"`
}

// Ratio has a null value if there is no data.
type Ratio struct {
	evals.Ratio
	Value *float64 `json:"value"`
}

// Figure is a metric or a row of a ranking.
type Figure struct {
	ID     string          `json:"id"`
	Title  string          `json:"title"`
	Unit   evals.Unit      `json:"unit"`
	Better evals.Direction `json:"better"`
	Ratio
	Sources map[evals.Source]int `json:"sources,omitempty"`
	Trend   []Part               `json:"trend,omitempty"`
	Groups  []Part               `json:"groups,omitzero"`
	Behind  []Case               `json:"behind,omitzero"`
}

// Part is a figure over a slice of its trend, or over a group.
type Part struct {
	Label string `json:"label,omitempty"`
	evals.Scope
	Ratio
}

// Case is what one handoff, trace or conflict adds to a figure.
type Case struct {
	Handoff  model.ID         `json:"handoff,omitzero"`
	Trace    trace.ID         `json:"trace,omitzero"`
	Conflict model.ConflictID `json:"conflict,omitzero"`
	At       time.Time        `json:"at"`
	Against  bool             `json:"against"`
	evals.Ratio
}

// StatsDetail is what to add to each figure.
type StatsDetail struct {
	By     evals.Dimension
	Behind bool
}

// OfStats shapes a report and the verdicts on it.
func OfStats(report evals.Report, detail StatsDetail, verdicts []evals.Verdict) Stats {
	stats := Stats{Scope: report.Scope, Handoffs: report.Handoffs, Metrics: []Figure{}, Rankings: []Ranking{}, Thresholds: verdicts}
	stats.Error = ErrorOf(evals.Missed(verdicts))
	for _, section := range report.Sections {
		figures := make([]Figure, len(section.Figures))
		for i, f := range section.Figures {
			if figures[i] = detail.of(f); !section.Ranked {
				figures[i].Trend = ofTrend(f.Trend())
			}
		}
		if section.Ranked {
			stats.Rankings = append(stats.Rankings, Ranking{section.ID, section.Title, figures})
		} else {
			stats.Metrics = append(stats.Metrics, figures...)
		}
	}
	return stats
}

func (d StatsDetail) of(f evals.Figure) Figure {
	figure := Figure{ID: f.ID, Title: f.Title, Unit: f.Unit, Better: f.Better, Ratio: ofRatio(f.Ratio), Sources: f.Sources}
	if d.By != "" {
		figure.Groups = []Part{}
		for _, g := range f.By(d.By) {
			figure.Groups = append(figure.Groups, Part{g.Label, g.Scope, ofRatio(g.Ratio)})
		}
	}
	if d.Behind {
		figure.Behind = []Case{}
		for _, c := range f.Behind() {
			figure.Behind = append(figure.Behind, Case{c.Handoff, c.Trace, c.Conflict, c.At, c.Against, c.Ratio})
		}
	}
	return figure
}

func ofTrend(trend evals.Trend) []Part {
	parts := make([]Part, len(trend))
	for i, slice := range trend {
		parts[i] = Part{Scope: evals.Scope{Since: slice.Since.UTC()}, Ratio: ofRatio(slice.Ratio)}
	}
	return parts
}

func ofRatio(r evals.Ratio) Ratio {
	if !r.Known() {
		return Ratio{Ratio: r}
	}
	return Ratio{r, new(r.Value())}
}
