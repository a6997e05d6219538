package audit

import (
	"strings"

	"baton/model"
)

// Mode is one of the failure modes of the MAST taxonomy (arXiv 2503.13657).
// Editions differ in their numbering, so a tag keeps the name beside the id.
type Mode struct {
	ID, Name, Group string
	// Sign is what the failure looks like in a trace.
	Sign string
}

// Modes lists the fourteen failure modes.
func Modes() []Mode {
	const design, alignment, verification = "System design", "Inter-agent misalignment", "Verification"
	return []Mode{
		{"FM-1.1", "Disobey task specification", design, "The work breaks a stated requirement or limit."},
		{"FM-1.2", "Disobey role specification", design, "An agent does another role's job."},
		{"FM-1.3", "Step repetition", design, "Finished steps are done again for no reason."},
		{"FM-1.4", "Loss of conversation history", design, "Something established earlier is forgotten."},
		{"FM-1.5", "Unaware of termination conditions", design, "Work goes on after it should have stopped."},
		{"FM-2.1", "Conversation reset", alignment, "The exchange starts over and loses its progress."},
		{"FM-2.2", "Fail to ask for clarification", alignment, "An agent acts on an unclear brief instead of asking."},
		{"FM-2.3", "Task derailment", alignment, "The work drifts away from its goal."},
		{"FM-2.4", "Information withholding", alignment, "An agent keeps back something that another needed."},
		{"FM-2.5", "Ignored other agent's input", alignment, "A warning or a result is passed over."},
		{"FM-2.6", "Reasoning-action mismatch", alignment, "What an agent does differs from what it reasoned."},
		{"FM-3.1", "Premature termination", verification, "The run ends before the work is done."},
		{"FM-3.2", "No or incomplete verification", verification, "The result is checked in part or not at all."},
		{"FM-3.3", "Incorrect verification", verification, "A check is made, and its result is got wrong."},
	}
}

// ParseMode finds a failure mode by its id, with or without "FM-", or by its name.
func ParseMode(text string) (Mode, error) {
	text = strings.TrimSpace(text)
	var ids []string
	for _, mode := range Modes() {
		if strings.EqualFold(text, mode.ID) || "FM-"+text == mode.ID || strings.EqualFold(text, mode.Name) {
			return mode, nil
		}
		ids = append(ids, mode.ID)
	}
	return Mode{}, model.Errorf(model.CodeUsage, "unknown failure mode %q; use one of %s", text, model.List(ids))
}
