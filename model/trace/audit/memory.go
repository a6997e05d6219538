package audit

import "baton/model/trace/prose"

// memory keeps each reading of a text, which is weighed for several questions and often repeated.
// Only one goroutine may use it.
type memory struct {
	prose     func(string) prose.Text
	hedgesIn  func(string) []prose.Hedge
	claimsIn  func(string) []prose.Claim
	ordersIn  func(string) orders
	readBrief func(string) reading
	// shared gives the first copy of a text.
	shared func(string) string
}

func (r *reader) newMemory() memory {
	read := remembered(prose.Read)
	return memory{
		prose:    read,
		hedgesIn: remembered(func(text string) []prose.Hedge { return first(read(text).Hedges(), mostHedges) }),
		claimsIn: remembered(func(text string) []prose.Claim { return read(text).Claims() }),
		ordersIn: remembered(func(text string) orders {
			brief := read(text)
			return orders{brief.Limits(r.index), brief.Requests(), brief.AsksForLookUp(), brief.AsksForChange(), brief.AsksForWriting()}
		}),
		readBrief: remembered(r.asPacket),
		shared:    remembered(func(text string) string { return text }),
	}
}

// remembered keeps the latest readings. Boundaries are examined in order, so older ones are seldom wanted.
func remembered[T any](read func(string) T) func(string) T {
	const most = 1024
	known := map[string]T{}
	return func(text string) T {
		value, ok := known[text]
		if !ok {
			if len(known) == most {
				clear(known)
			}
			value = read(text)
			known[text] = value
		}
		return value
	}
}

// compact holds an answer in as little memory as it can: most findings are worded alike at every boundary.
func (m *memory) compact(a Answer) Answer {
	a.Text, a.More = m.shared(a.Text), append([]Finding(nil), a.More...)
	for i := range a.More {
		a.More[i].Text = m.shared(a.More[i].Text)
	}
	return a
}
