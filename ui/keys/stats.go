package keys

func statsScopes() []Scope { return []Scope{Stats()} }

// Stats is the scope of the stats view.
func Stats() Scope { return Scope{Name: "Stats view"} }
