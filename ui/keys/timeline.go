package keys

func timelineScopes() []Scope { return []Scope{Timeline()} }

// Timeline is the scope of the decision timeline.
func Timeline() Scope { return Scope{Name: "Decision timeline"} }
