package keys

// The actions of the acceptance checklist.
const (
	ChecklistOpen   Action = "checklist-open"
	ChecklistTick   Action = "checklist-tick"
	ChecklistSettle Action = "checklist-settle"
	ChecklistRun    Action = "checklist-run"
	ChecklistRunOne Action = "checklist-run-one"
	ChecklistCancel Action = "checklist-cancel"
	ChecklistTrust  Action = "checklist-trust"
	ChecklistWaive  Action = "checklist-waive"
	ChecklistLook   Action = "checklist-look"
)

func checklistScopes() []Scope { return []Scope{Checklist(true), RunningChecks()} }

// Checklist is the scope of the acceptance checklist. The footer offers to run the checks only once there is work to check.
func Checklist(accepted bool) Scope {
	run := ""
	if accepted {
		run = "run checks"
	}
	return Scope{Name: "Acceptance checklist", Bindings: []Binding{
		bind(ChecklistTick, "space", "tick", "Tick the selected criterion, or untick it"),
		bind(ChecklistSettle, "s", "settle", "Settle the selected effect, memory or conflict"),
		bind(ChecklistRun, "c", run, "Run the packet's commands, after showing them"),
		bind(ChecklistWaive, "w", "override gate", "Override the selected gate, with a reason"),
		bind(ChecklistTrust, "t", "trust", "Trust the selected command, or stop trusting it"),
		bind(ChecklistOpen, "enter", "", "Read the selected row in full: its text, diff or output"),
		bind(ChecklistRunOne, "C", "", "Run only the selected command"),
		bind(ChecklistLook, "u", "", "Look at the checkout again"),
	}}
}

// RunningChecks is the scope of the checklist while commands run.
func RunningChecks() Scope {
	return Scope{Name: "Acceptance checklist: while checks run", Bindings: []Binding{
		shadow(ChecklistCancel, "esc", "cancel", "Stop the running command and skip the rest"),
	}}
}
