package keys

// The actions of dialogs.
const (
	Submit    Action = "submit"
	Cancel    Action = "cancel"
	Toggle    Action = "toggle"
	NextBlank Action = "next-blank"
)

func dialogScopes() []Scope {
	return []Scope{Confirm(), Prompt(), Compose(), Form(), Picker(), MultiPicker(), Reader()}
}

// Confirm is the scope of a yes-or-no question. Enter means no.
func Confirm() Scope {
	return Scope{Name: "Dialog: question", Typing: true, Bindings: []Binding{
		bind(Submit, "y Y", "yes", "Answer yes"),
		bind(Cancel, "n N enter esc q", "no", "Answer no"),
	}}
}

// Prompt is the scope of a one-line answer.
func Prompt() Scope {
	return Scope{Name: "Dialog: one line", Typing: true, Bindings: []Binding{
		bind(Submit, "enter", "confirm", "Confirm"),
		bind(Cancel, "esc", "cancel", "Cancel; twice if that would discard text"),
	}}
}

// Compose is the scope of a text of many lines.
func Compose() Scope {
	return Scope{Name: "Dialog: text", Typing: true, Bindings: []Binding{
		bind(Submit, "ctrl+s ctrl+d", "send", "Send the text"),
		bind(Cancel, "esc", "cancel", "Cancel; twice if that would discard text"),
	}}
}

// Form is Compose for a text with blanks to fill.
func Form() Scope {
	return Scope{Name: "Dialog: form", Typing: true, Bindings: append([]Binding{
		bind(NextBlank, "tab", "next blank", "Go to the next blank"),
	}, Compose().Bindings...)}
}

// Picker is the scope of a list that typing filters.
func Picker() Scope {
	return Scope{Name: "Dialog: choice", Typing: true, Bindings: []Binding{
		bind(Submit, "enter", "choose", "Choose"),
		bind(Down, "down ctrl+n", "", "Move down"),
		bind(Up, "up ctrl+p", "", "Move up"),
		bind(PageDown, "pgdown", "", "Move down a page"),
		bind(PageUp, "pgup", "", "Move up a page"),
		bind(Cancel, "esc", "cancel", "Cancel"),
	}}
}

// MultiPicker is Picker for several choices at once.
func MultiPicker() Scope {
	scope := Picker()
	scope.Name = "Dialog: several choices"
	scope.Bindings[0] = bind(Submit, "enter", "confirm", "Confirm what is ticked")
	scope.Bindings = append([]Binding{bind(Toggle, "space tab", "tick", "Tick or untick")}, scope.Bindings...)
	return scope
}

// Reader is the scope of a text that is only read.
func Reader() Scope {
	scope := Scope{Name: "Dialog: reading", Typing: true, Bindings: append(Move().Bindings, bind(Cancel, "esc q enter ?", "close", "Close"))}
	scope.Bindings[0] = bind(Down, "j down", "scroll", "Move down")
	return scope
}
