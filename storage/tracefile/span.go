package tracefile

import (
	"slices"
	"time"

	"baton/model/trace"
)

// span is one timed piece of work, in any of the formats made of them.
type span struct {
	trace, id, parent string
	role              spanRole
	name              string // of the agent or the tool
	start, end        time.Time
	input, output     string
	failure           string
	callID            string
	tools             []string // offered to the agent or the model; nil if not recorded
	from, to          string   // set on a handoff, or on the tool that makes one

	above   *span // its parent, if that is in the file
	owner   *span // the nearest agent above it
	through *span // the nearest tool between it and owner
	wrapped bool  // it is, or lies under, an agent span with no name
	agent   trace.AgentID
	step    trace.StepID
	held    *trace.Boundary // on an agent: the boundary that gave it the work
	said    string          // on an agent: its latest words
}

type spanRole int

const (
	spanOther spanRole = iota
	spanAgent
	spanModel
	spanTool
	spanHandoff
)

// arrange drops repeated spans, links each to its parent, and orders them by
// start with every parent before its children.
func arrange(l *log, spans []*span) []*span {
	byID := map[[2]string]*span{}
	spans = slices.DeleteFunc(spans, func(s *span) bool {
		key := [2]string{s.trace, s.id}
		earlier := byID[key]
		if earlier == nil || s.id == "" {
			byID[key] = s
		} else if !s.end.IsZero() {
			*earlier = *s // exported at its start, and again at its end
		}
		return earlier != nil && s.id != ""
	})
	slices.SortStableFunc(spans, func(x, y *span) int { return x.start.Compare(y.start) })
	ordered := make([]*span, 0, len(spans))
	climbed := map[*span]*span{} // by which span's climb each was reached
	for _, from := range spans {
		var chain []*span
		for s := from; s != nil && climbed[s] == nil; s = s.above {
			climbed[s], chain = from, append(chain, s)
			if s.parent != "" {
				s.above = byID[[2]string{s.trace, s.parent}]
			}
			if climbed[s.above] == from {
				l.warn(trace.WarnCycle, s.id)
				s.above = nil
			}
		}
		slices.Reverse(chain)
		ordered = append(ordered, chain...)
	}
	return ordered
}
