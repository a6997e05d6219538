package evals

import (
	"cmp"
	"slices"
	"time"

	"baton/model"
)

// Dimension is what a figure can be split by.
type Dimension string

// The dimensions. ByPeriod is whichever of the four after it suits the length of the history.
const (
	ByAgent   Dimension = "agent"
	ByPair    Dimension = "pair"
	ByContext Dimension = "context"
	ByPeriod  Dimension = "period"
	ByHour    Dimension = "hour"
	ByDay     Dimension = "day"
	ByWeek    Dimension = "week"
	ByMonth   Dimension = "month"
)

// Dimensions lists every dimension.
func Dimensions() []Dimension {
	return []Dimension{ByAgent, ByPair, ByContext, ByPeriod, ByHour, ByDay, ByWeek, ByMonth}
}

// Group is a figure over one agent, pair, context or period.
type Group struct {
	Label string
	// Scope picks the group out of the whole history.
	Scope Scope
	Figure
}

// Groups is the parts of one figure.
type Groups []Group

// Top is the value that fills a bar.
func (gs Groups) Top() float64 {
	top := 0.0
	for _, g := range gs {
		if top = max(top, g.Value()); g.Unit == Share {
			return 1
		}
	}
	return top
}

// By splits the figure into the groups that have data: periods newest first, the others worst first.
func (f Figure) By(dimension Dimension) Groups {
	if dimension == ByPeriod {
		dimension = f.frame.calendar()
	}
	var groups Groups
	places := map[groupKey]int{}
	for subject, count := range f.counts {
		for _, key := range f.keys(dimension, subject) {
			if key == (groupKey{}) {
				continue
			}
			at, seen := places[key]
			if !seen {
				at, places[key], groups = len(groups), len(groups), append(groups, f.group(dimension, key))
			}
			groups[at].add(count)
		}
	}
	groups = slices.DeleteFunc(groups, func(g Group) bool { return f.ranked && g.Numerator == 0 })
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(b.Scope.Since.Compare(a.Scope.Since), cmp.Compare(b.severity(), a.severity()),
			cmp.Compare(b.Denominator, a.Denominator), cmp.Compare(a.Label, b.Label))
	})
	return groups
}

func (g *Group) severity() float64 {
	switch {
	case g.ranked:
		return float64(g.Numerator)
	case g.Better == Higher:
		return -g.Value()
	}
	return g.Value()
}

// groupKey is a name, a pair of names, or the start of a period in Unix seconds.
type groupKey struct {
	name, to string
	start    int64
}

// keys gives the groups to which a subject belongs. The other places are zero.
func (f *Figure) keys(dimension Dimension, s *Subject) [2]groupKey {
	switch dimension {
	case ByAgent:
		agents := f.role.agents(s)
		for i, agent := range agents {
			if agent == model.Anyone || f.frame.Agent != "" && agent != f.frame.Agent {
				agents[i] = ""
			}
		}
		return [2]groupKey{{name: agents[0]}, {name: agents[1]}}
	case ByPair:
		if s.Receiver == "" {
			return [2]groupKey{}
		}
		return [2]groupKey{{name: s.Giver, to: s.Receiver}}
	case ByContext:
		return [2]groupKey{{name: s.Context}}
	}
	start, _ := dimension.period(s.At.In(f.frame.zone))
	return [2]groupKey{{start: start.Unix()}}
}

func (f *Figure) group(dimension Dimension, key groupKey) Group {
	g := Group{Label: key.name, Scope: f.frame.Scope, Figure: *f}
	g.Ratio, g.Sources = Ratio{}, nil
	g.counts = func(yield func(*Subject, Ratio) bool) {
		for subject, count := range f.counts {
			if keys := f.keys(dimension, subject); slices.Contains(keys[:], key) && !yield(subject, count) {
				return
			}
		}
	}
	switch dimension {
	case ByAgent:
		g.Scope.Agent = key.name
	case ByPair:
		g.Label, g.Scope.From, g.Scope.To = key.name+" → "+key.to, key.name, key.to
	case ByContext:
		g.Scope.Context = key.name
	default:
		start, end := dimension.period(time.Unix(key.start, 0).In(f.frame.zone))
		g.Label = start.Format(dimension.layout())
		if start.After(g.Scope.Since) {
			g.Scope.Since = start
		}
		if g.Scope.Until.IsZero() || end.Before(g.Scope.Until) {
			g.Scope.Until = end
		}
	}
	return g
}

// period gives the bounds of the hour, day, week or month that holds t. A week starts on Monday.
func (d Dimension) period(t time.Time) (start, end time.Time) {
	year, month, day := t.Date()
	midnight := func(month time.Month, day int) time.Time {
		return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
	}
	switch d {
	case ByHour:
		start = t.Truncate(time.Minute).Add(-time.Duration(t.Minute()) * time.Minute)
		return start, start.Add(time.Hour)
	case ByWeek:
		monday := day - (int(t.Weekday())+6)%7
		return midnight(month, monday), midnight(month, monday+7)
	case ByMonth:
		return midnight(month, 1), midnight(month+1, 1)
	}
	return midnight(month, day), midnight(month, day+1)
}

func (d Dimension) layout() string {
	switch d {
	case ByHour:
		return "2006-01-02 15:04"
	case ByWeek:
		return "week of 2006-01-02"
	case ByMonth:
		return "2006-01"
	}
	return time.DateOnly
}
