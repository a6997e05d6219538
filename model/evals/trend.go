package evals

import (
	"math"
	"strings"
	"time"
)

// TrendLength is how many slices a trend has.
const TrendLength = 12

// Gap is drawn for a slice with no data.
const Gap = "·"

// frame is the scope and the stretch of time that a report's figures share.
type frame struct {
	Scope
	zone *time.Location
	// start and end bound the trend.
	start, end time.Time
}

// newFrame starts the trend with the history, so that a young store still fills it, but gives each slice at least an hour.
func newFrame(history History, scope Scope, now time.Time) *frame {
	f := &frame{Scope: scope, zone: now.Location(), end: now}
	if !scope.Until.IsZero() && scope.Until.Before(now) {
		f.end = scope.Until.In(f.zone)
	}
	if f.start = f.end.Add(-TrendLength * time.Hour); scope.Since.After(f.start) && scope.Since.Before(f.end) {
		f.start = scope.Since.In(f.zone)
	}
	reach := func(at time.Time) {
		if at.Before(f.start) {
			f.start = at.In(f.zone)
		}
	}
	for i := range history.Handoffs {
		reach(history.Handoffs[i].At)
	}
	for _, mark := range history.Marks {
		reach(mark.At)
	}
	for _, conflict := range history.Conflicts {
		reach(conflict.At)
	}
	return f
}

// calendar is the period that splits the history into a screenful of rows.
func (f *frame) calendar() Dimension {
	switch days := f.end.Sub(f.start).Hours() / 24; {
	case days <= 1.5:
		return ByHour
	case days <= 15:
		return ByDay
	case days <= 120:
		return ByWeek
	}
	return ByMonth
}

// Slice is a figure over one part of its trend.
type Slice struct {
	Since time.Time
	Ratio
}

// Trend is a figure over equal slices of time, oldest first.
type Trend []Slice

// Trend splits the figure by time.
func (f Figure) Trend() Trend {
	step := max(f.frame.end.Sub(f.frame.start)/TrendLength, 1)
	trend := make(Trend, TrendLength)
	for i := range trend {
		trend[i].Since = f.frame.start.Add(time.Duration(i) * step).Truncate(time.Second)
	}
	for subject, count := range f.counts {
		trend[min(subject.At.Sub(f.frame.start)/step, TrendLength-1)].add(count)
	}
	return trend
}

// Peak is the slice with the highest value.
func (t Trend) Peak() Ratio {
	var peak Ratio
	for _, s := range t {
		if s.Known() && s.Value() >= peak.Value() {
			peak = s.Ratio
		}
	}
	return peak
}

// Chart draws the trend as columns, from zero to its peak, in height lines. A
// column is width cells wide. Zero is the lowest step, and no data a dot.
func (t Trend) Chart(width, height int) []string {
	return t.draw([]rune(" ▁▂▃▄▅▆▇█"), width, height)
}

// Spark is the trend in one line, with a cell for each slice. It stops short of the line above.
func (t Trend) Spark() string { return t.draw([]rune(" ▁▂▃▄▅▆"), 1, 1)[0] }

func (t Trend) draw(steps []rune, width, height int) []string {
	perLine, peak := len(steps)-1, t.Peak().Value()
	lines := make([]string, height)
	for _, s := range t {
		level := 1
		if s.Numerator > 0 {
			level += max(int(math.Round(s.Value()/peak*float64(perLine*height-1))), 1)
		}
		for i := range lines {
			below := (height - 1 - i) * perLine
			cell := string(steps[min(max(level-below, 0), perLine)])
			if !s.Known() && below == 0 {
				cell = Gap
			}
			lines[i] += strings.Repeat(cell, max(width-1, 1)) + strings.Repeat(" ", min(width-1, 1))
		}
	}
	return lines
}
