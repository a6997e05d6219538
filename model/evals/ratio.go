package evals

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// NoData stands for a ratio whose denominator is zero.
const NoData = "no data"

// Ratio is a numerator and a denominator.
type Ratio struct {
	Numerator   int64 `json:"numerator"`
	Denominator int64 `json:"denominator"`
}

func ratio(numerator, denominator int) Ratio { return Ratio{int64(numerator), int64(denominator)} }

// oneIf is the count of a handoff that is counted, and hit or not. A hit always counts.
func oneIf(hit, counted bool) Ratio {
	switch {
	case hit:
		return Ratio{1, 1}
	case counted:
		return Ratio{0, 1}
	}
	return Ratio{}
}

func (r *Ratio) add(other Ratio) {
	r.Numerator += other.Numerator
	r.Denominator += other.Denominator
}

// Known reports whether there was anything to count.
func (r Ratio) Known() bool { return r.Denominator > 0 }

// Value is the quotient, or zero if the ratio is not Known.
func (r Ratio) Value() float64 { return float64(r.Numerator) / float64(max(r.Denominator, 1)) }

// Unit is what a figure's value is measured in.
type Unit string

// The units.
const (
	Share      Unit = "share"
	PerHandoff Unit = "per_handoff"
	Seconds    Unit = "seconds"
)

// Value writes a ratio's value. It never rounds to none or to all.
func (u Unit) Value(r Ratio) string {
	percent := math.Round(100 * r.Value())
	switch {
	case !r.Known():
		return NoData
	case u == Seconds:
		return duration(r.Value())
	case u == PerHandoff && percent == 0 && r.Numerator > 0:
		return "<0.01"
	case u == PerHandoff:
		return strconv.FormatFloat(r.Value(), 'f', 2, 64)
	case percent == 0 && r.Numerator > 0:
		return "<1%"
	case percent == 100 && r.Numerator < r.Denominator:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", percent)
}

// Fraction writes a ratio's two parts.
func (u Unit) Fraction(r Ratio) string {
	if u == Seconds && r.Known() {
		return fmt.Sprintf("%s/%d", duration(float64(r.Numerator)), r.Denominator)
	}
	return fmt.Sprintf("%d/%d", r.Numerator, r.Denominator)
}

// duration writes seconds in at most two units.
func duration(seconds float64) string {
	const day = 24 * time.Hour
	two := func(format string, d, large, small time.Duration) string {
		d = d.Round(small)
		text := fmt.Sprintf(format, d/large, d%large/small)
		if d%large == 0 {
			return text[:len(text)-len("00s")]
		}
		return text
	}
	switch d := time.Duration(math.Round(seconds)) * time.Second; {
	case seconds >= 100*day.Seconds():
		return fmt.Sprintf("%.0fd", seconds/day.Seconds())
	case d < time.Minute:
		return d.String()
	case d < time.Hour:
		return two("%dm%02ds", d, time.Minute, time.Second)
	case d < 2*day:
		return two("%dh%02dm", d, time.Hour, time.Minute)
	default:
		return two("%dd%02dh", d, day, time.Hour)
	}
}

// Bar draws value out of top in width cells: the filled part, and the rest.
// Only nothing is empty, and only the top is full.
func Bar(value, top float64, width int) (filled, rest string) {
	cells := 0
	switch {
	case value <= 0:
	case value >= top:
		cells = width
	default:
		cells = min(max(int(math.Round(value/top*float64(width))), 1), max(width-1, 0))
	}
	return strings.Repeat("■", cells), strings.Repeat("·", width-cells)
}
