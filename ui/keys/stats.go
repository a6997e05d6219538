package keys

// The actions of the stats view.
const (
	StatsOpen    Action = "stats.open"
	StatsOpenAll Action = "stats.open-all"
	StatsSplit   Action = "stats.split"
	StatsFigures Action = "stats.figures"
	StatsNarrow  Action = "stats.narrow"
	StatsPeriod  Action = "stats.period"
	StatsMore    Action = "stats.more"
)

func statsScopes() []Scope { return []Scope{Stats(), StatsGroups()} }

func statsScope(name string, own ...Binding) Scope {
	bindings := append([]Binding{bind(StatsOpen, "enter", "handoffs", "Open the handoffs that count against the figure or, if none does, all")}, own...)
	return Scope{Name: name, Bindings: append(bindings,
		bind(StatsPeriod, "t", "period", "Choose the period"),
		bind(StatsOpenAll, "c", "all counted", "Open every handoff that the figure counts"),
		bind(StatsMore, "m", "more", "Show every row of long lists, or only the first few"),
	)}
}

// Stats is the scope of the list of figures.
func Stats() Scope {
	return statsScope("Stats view", bind(StatsSplit, "l right b", "split", "Split the figure by agent, pair, context and period"))
}

// StatsGroups is the scope of one figure's agents, pairs, contexts and periods.
func StatsGroups() Scope {
	return statsScope("Stats view: one figure",
		bind(StatsNarrow, "f", "narrow", "Narrow every figure to this agent, pair, context or period"),
		bind(StatsFigures, "h left", "figures", "Go back to the figures"),
	)
}
