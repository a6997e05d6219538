package keys

func reviewScopes() []Scope { return []Scope{Review()} }

// Review is the scope of the trace review.
func Review() Scope { return Scope{Name: "Trace review"} }
