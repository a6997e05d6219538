package keys

func editorScopes() []Scope { return []Scope{Editor()} }

// Editor is the scope of the packet editor.
func Editor() Scope { return Scope{Name: "Packet editor"} }
