package keys

func shiftScopes() []Scope { return []Scope{Shift()} }

// Shift is the scope of the shift change.
func Shift() Scope { return Scope{Name: "Shift change"} }
