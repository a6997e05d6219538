package keys

// The actions of the decision timeline.
const (
	TimelineOpen      Action = "timeline-open"
	TimelineSettle    Action = "timeline-settle"
	TimelineDecide    Action = "timeline-decide"
	TimelineAdd       Action = "timeline-add"
	TimelinePin       Action = "timeline-pin"
	TimelineSupersede Action = "timeline-supersede"
	TimelineRetire    Action = "timeline-retire"
	TimelineSorts     Action = "timeline-sorts"
	TimelineAuthors   Action = "timeline-authors"
	TimelineSearch    Action = "timeline-search"
	TimelineLedger    Action = "timeline-ledger"
	TimelineHandoff   Action = "timeline-handoff"
)

func timelineScopes() []Scope { return []Scope{Timeline()} }

// Timeline is the scope of the decision timeline.
func Timeline() Scope {
	return Scope{Name: "Decision timeline", Bindings: []Binding{
		bind(TimelineSettle, "s", "settle", "Settle the selected conflict, effect or memory"),
		bind(TimelineDecide, "d", "decide", "Add a decision, with its reason"),
		bind(TimelineSorts, "f", "filter", "Filter by sort of entry"),
		bind(TimelinePin, "P", "pin", "Pin the selected entry, so that every brief has it, or unpin it"),
		bind(TimelineSupersede, "S", "supersede", "Supersede the selected entry with a new one"),
		bind(TimelineRetire, "- delete", "retire", "Retire the selected entry"),
		bind(TimelineAuthors, "w", "who", "Filter by author"),
		bind(TimelineLedger, "l", "ledger", "Show only the entries that still hold, or everything again"),
		bind(TimelineSearch, "/", "search", "Filter by text"),
		bind(TimelineOpen, "enter", "", "Read the selected row in full; for a revision, its diff by field"),
		bind(TimelineAdd, "+", "", "Add a dead end, a constraint or something not tried"),
		bind(TimelineHandoff, "h", "", "Show only the selected handoff, or the whole context again"),
	}}
}
