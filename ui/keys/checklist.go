package keys

func checklistScopes() []Scope { return []Scope{Checklist()} }

// Checklist is the scope of the acceptance checklist.
func Checklist() Scope { return Scope{Name: "Acceptance checklist"} }
