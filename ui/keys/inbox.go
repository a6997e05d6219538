package keys

// The actions of the inbox.
const (
	InboxOpen   Action = "inbox.open"
	InboxFilter Action = "inbox.filter"
	InboxSearch Action = "inbox.search"
	InboxClosed Action = "inbox.closed"
	InboxImport Action = "inbox.import"

	InboxDelegations Action = "inbox.delegations"
)

func inboxScopes() []Scope { return []Scope{Inbox(), InboxQuery()} }

// Inbox is the scope of the inbox.
func Inbox() Scope {
	return Scope{Name: "Inbox", Bindings: []Binding{
		bind(InboxOpen, "enter l right", "open", "Open the pane that explains the row"),
		bind(InboxSearch, "/", "search", "Search the text of every handoff, open or closed"),
		bind(InboxFilter, "f", "", "Filter the rows by id, title, agent, context or state"),
		bind(InboxClosed, "c", "", "Show or hide closed work"),
		bind(InboxImport, "i", "", "Import a handoff file"),
		bind(InboxDelegations, "d", "", "List the work that hooks saw go to subagents"),
	}}
}

// InboxQuery is the scope while a filter or a search is typed.
func InboxQuery() Scope {
	return Scope{Name: "Inbox: typing a filter or search", Typing: true, Bindings: []Binding{
		bind(Submit, "enter", "keep", "Keep the rows found"),
		bind(Down, "down", "next", "Move down"),
		bind(Up, "up", "", "Move up"),
		bind(Cancel, "esc", "clear", "Show every row again"),
	}}
}
