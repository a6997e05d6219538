package model

// Run is a command's latest run.
type Run struct {
	Stamp
	CommandRan
}

// Waiver is a gate's latest override.
type Waiver struct {
	Stamp
	GateOverridden
}

// WorkLog is what one handoff's events say about its work.
type WorkLog struct {
	// Runs, Ticks and Waivers are by key.
	Runs     map[string]Run
	Ticks    map[string]Stamp
	Waivers  map[string]Waiver
	Scope    *ScopeChecked
	Breaches []Breach
}

// WorkEventTypes lists the events that ReadWorkLog needs.
func WorkEventTypes() []EventType {
	return []EventType{EventScopeChecked, EventCommandRan, EventTicked, EventUnticked, EventGateOverridden, EventSubmitted, EventToolBreached}
}

// ReadWorkLog folds one handoff's events, oldest first.
func ReadWorkLog(events []Event) WorkLog {
	log := WorkLog{Runs: map[string]Run{}, Ticks: map[string]Stamp{}, Waivers: map[string]Waiver{}}
	for _, e := range events {
		switch c := e.Change.(type) {
		case ScopeChecked:
			log.Scope = &c
		case CommandRan:
			log.Runs[c.Key] = Run{e.Stamp, c}
		case Ticked:
			for _, key := range c.Keys {
				if log.Ticks[key] = e.Stamp; c.Undo {
					delete(log.Ticks, key)
				}
			}
		case GateOverridden:
			log.Waivers[c.Key] = Waiver{e.Stamp, c}
		case Submitted:
			clear(log.Ticks) // they were about the result before
		case ToolBreached:
			log.Breaches = append(log.Breaches, Breach{e.Stamp, c})
		}
	}
	return log
}
