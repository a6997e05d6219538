package readback

import (
	"fmt"
	"strings"

	"baton/model"
)

// A brief runs from a line that starts with BriefHeading to FormsHeading. Find
// passes over that part, so that a brief pasted back is not taken for an answer.
const (
	BriefHeading = "# Brief for "
	FormsHeading = "## How to reply"
)

// Form is the blank read-back for an offer. It asks only for the points that the packet states.
func Form(o Offer) string {
	p := o.Packet
	lines := []string{"READ-BACK", fmt.Sprintf("Revision: %d", o.Revision)}
	for _, field := range []struct {
		asked bool
		line  string
	}{
		{p.Goal != "", "Goal: <the goal, in your own words>"},
		{p.FirstAction() != "", "Next action: <what you will do first, in your own words>"},
		{len(o.pins()) > 0, "Artifacts:\n- <name@version, one line for each>"},
		{p.Filled(model.FieldRisks), "Risks:\n- <one line for each open risk>"},
		{p.AllowedTools() != nil, "Allowed tools: <the tools you may use, with commas between>"},
		{p.Authority != nil, "Approval required: <yes or no>"},
	} {
		if field.asked {
			lines = append(lines, field.line)
		}
	}
	if len(lines) == 2 {
		lines = append(lines, "Next action: <what you will do first>")
	}
	return strings.Join(lines, "\n")
}

// RepairForm is the blank request for a repair.
const RepairForm = `REPAIR REQUEST
Why: <what is missing, wrong or unclear>
Fields: <the packet's fields to mend, such as scope>`

// ResultForm is the blank result for a packet.
func ResultForm(p model.Packet) string {
	form := `RESULT
Status: <success, partial or failure>
Summary: <what you did, and what is left>
Checks:
- <each check: its command, then passed, failed or not run>`
	if len(p.ExpectedOutputSchema) > 0 {
		form += "\nOutput: <JSON that fits the expected output schema>"
	}
	return form
}
