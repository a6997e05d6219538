package keys

// The actions of the shift change.
const (
	ShiftAnswer  Action = "shift.answer"
	ShiftOpen    Action = "shift.open"
	ShiftTake    Action = "shift.take"
	ShiftSnooze  Action = "shift.snooze"
	ShiftPutOff  Action = "shift.snooze-for"
	ShiftWake    Action = "shift.wake"
	ShiftNote    Action = "shift.note"
	ShiftRead    Action = "shift.read"
	ShiftSection Action = "shift.section"
	ShiftSince   Action = "shift.since"
	ShiftCopy    Action = "shift.copy"
	ShiftHand    Action = "shift.hand"
	ShiftEnd     Action = "shift.end"
)

func shiftScopes() []Scope { return []Scope{Shift("")} }

// Shift is the scope of the shift change. answer says in the footer what Enter does on the selected row.
func Shift(answer string) Scope {
	return Scope{Name: "Shift change", Bindings: []Binding{
		bind(ShiftTake, "t", "take the shift", "Take the shift that was handed to you"),
		bind(ShiftAnswer, "enter", answer, "Give the obvious answer, and go on to the next item"),
		bind(ShiftSnooze, "z", "snooze", "Snooze the item for an hour, or until something new happens to it"),
		bind(ShiftWake, "u", "wake", "Wake a snoozed item"),
		bind(ShiftNote, "m", "note", "Leave a note on the handoff"),
		bind(ShiftOpen, "l right", "look closer", "Open the pane that explains the row; Esc comes back"),
		bind(ShiftHand, "H", "hand over", "Hand the shift over, with what to watch for"),
		bind(ShiftPutOff, "Z", "", "Snooze the item for a time that you choose"),
		bind(ShiftRead, "space", "", "Read on in the row's text, and then from its start"),
		bind(ShiftSection, "]", "next section", "Go to the next section, and then to the first"),
		bind(ShiftSince, "s", "since", "Choose where the report starts"),
		bind(ShiftCopy, "c", "copy", "Copy the report as Markdown, for a chat"),
		bind(ShiftEnd, "E", "", "End your shift with no successor"),
	}}
}
