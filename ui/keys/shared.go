package keys

// The actions on the selected handoff.
const (
	Offer     Action = "offer"
	Accept    Action = "accept"
	Approve   Action = "approve"
	Repair    Action = "repair"
	Escalate  Action = "escalate"
	Resolve   Action = "resolve"
	Done      Action = "done"
	Reassign  Action = "reassign"
	Override  Action = "override"
	Withdraw  Action = "withdraw"
	Fail      Action = "fail"
	Paste     Action = "paste"
	CopyBrief Action = "copy-brief"
	CopyChat  Action = "copy-chat-brief"
	Edit      Action = "edit"
	New       Action = "new"
)

// handoff holds the actions on the selected handoff, which work from any pane.
func handoff() Scope {
	return Scope{Name: "Handoff", Bindings: []Binding{
		bind(Resolve, "X", "resolve", "Resolve the escalation"),
		bind(Approve, "A", "approve", "Approve the offer, or an unsure read-back"),
		bind(Done, "D", "done", "Finish submitted work as done"),
		bind(Offer, "o", "offer", "Offer the packet to its receiver"),
		bind(Accept, "a", "accept", "Accept, typing the receiver's read-back"),
		bind(Repair, "r", "repair", "Ask for a repair of the packet or the work"),
		bind(Escalate, "x", "escalate", "Escalate to a supervisor"),
		bind(Paste, "p", "paste reply", "Paste an agent's reply: read-back, repair request or result"),
		bind(Edit, "e", "edit", "Edit the packet"),
		bind(CopyBrief, "y", "copy brief", "Copy the brief to the clipboard"),
		bind(CopyChat, "Y", "", "Copy the brief with its files, for an agent with no checkout"),
		bind(New, "n", "new", "Start a new packet"),
		bind(Reassign, "R", "", "Reassign to another receiver"),
		bind(Override, "O", "", "Override the gates, with a reason"),
		bind(Withdraw, "W", "", "Withdraw the handoff"),
		bind(Fail, "F", "", "Close as failed, naming the weak section"),
	}}
}

// The movements, which every list and text understands.
const (
	Up       Action = "up"
	Down     Action = "down"
	PageUp   Action = "page-up"
	PageDown Action = "page-down"
	Top      Action = "top"
	Bottom   Action = "bottom"
)

// Move holds the movements.
func Move() Scope {
	return Scope{Name: "Moving", Bindings: []Binding{
		bind(Down, "j down", "", "Move down"),
		bind(Up, "k up", "", "Move up"),
		bind(PageDown, "pgdown ctrl+d", "", "Move down a page"),
		bind(PageUp, "pgup ctrl+u", "", "Move up a page"),
		bind(Top, "g home", "", "Go to the top"),
		bind(Bottom, "G end", "", "Go to the bottom"),
	}}
}

// The actions of the screen as a whole.
const (
	NextPane      Action = "next-pane"
	PreviousPane  Action = "previous-pane"
	ShowInbox     Action = "show-inbox"
	ShowPacket    Action = "show-packet"
	ShowTimeline  Action = "show-timeline"
	ShowChecklist Action = "show-checklist"
	ShowTrace     Action = "show-trace"
	ShowShift     Action = "show-shift"
	ShowStats     Action = "show-stats"
	NextHandoff   Action = "next-handoff"
	PriorHandoff  Action = "previous-handoff"
	Back          Action = "back"
	Palette       Action = "palette"
	Help          Action = "help"
	Messages      Action = "messages"
	Suspend       Action = "suspend"
	Quit          Action = "quit"
)

// global holds the actions of the screen as a whole.
func global() Scope {
	return Scope{Name: "Everywhere", Bindings: []Binding{
		bind(NextPane, "tab", "", "Go to the next pane"),
		bind(PreviousPane, "shift+tab", "", "Go to the previous pane"),
		bind(ShowInbox, "0", "", "Show the inbox"),
		bind(ShowPacket, "1", "", "Show the packet"),
		bind(ShowTimeline, "2", "", "Show the decision timeline"),
		bind(ShowChecklist, "3", "", "Show the acceptance checklist"),
		bind(ShowTrace, "4", "", "Show the trace review"),
		bind(ShowShift, "5", "", "Show the shift change"),
		bind(ShowStats, "6", "", "Show the stats"),
		bind(NextHandoff, "}", "", "Select the next handoff, staying in this pane"),
		bind(PriorHandoff, "{", "", "Select the previous handoff, staying in this pane"),
		bind(Back, "esc", "", "Back out, in the end to the inbox"),
		bind(Palette, ": ctrl+p", "commands", "Find any action by name"),
		bind(Help, "?", "help", "List the keys"),
		bind(Messages, "!", "", "Read recent messages and errors in full"),
		bind(Suspend, "ctrl+z", "", "Suspend to the shell"),
		bind(Quit, "q ctrl+c", "", "Quit"),
	}}
}
