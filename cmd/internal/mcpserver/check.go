package mcpserver

import (
	"context"
	"encoding/json"
	"slices"

	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
)

type checkArguments struct {
	Caller
	Target
	RunCommands bool `json:"run_commands,omitempty" jsonschema:"Run the verification commands that a supervisor has trusted."`
	Finish      bool `json:"finish,omitempty" jsonschema:"As the giver of submitted work: confirm its done criteria and close it, if no gate is closed."`
}

var checkTool = tool[checkArguments]{
	name: "check", reach: runsChecks,
	description: "Compare the work with its contract: files changed against scope, verification, the result and the done criteria. " +
		"Baton runs only commands that a supervisor has trusted. Run any others yourself, and report them in submit's checks.",
	call: func(ctx context.Context, d *desk.Desk, in checkArguments) (reply, error) {
		var checked desk.Checked
		var err error
		if in.RunCommands {
			checked, err = d.RunChecks(ctx, in.ID, desk.RunOptions{TrustedOnly: true})
		} else if !in.Finish {
			checked, err = d.Check(ctx, in.ID)
		}
		if in.Finish && err == nil {
			checked, err = d.Done(ctx, in.ID, desk.Ruling{})
		}
		checked.Repeated = checked.Repeated && in.Finish
		return replyWithGates(d, checked, err)
	},
}

type submitArguments struct {
	Caller
	Target
	Status  model.Outcome   `json:"status" jsonschema:"How the work ended. Say partial or failure when that is so."`
	Summary string          `json:"summary,omitempty" jsonschema:"What was done, and what was not."`
	Output  json.RawMessage `json:"output,omitempty" jsonschema:"The result as JSON; required if the packet has an output schema."`
	Checks  []model.Check   `json:"checks,omitempty" jsonschema:"The checks that you ran or skipped. They are shown as claims."`
}

var submitTool = tool[submitArguments]{
	name: "submit", reach: records,
	description: "Hand in the result of work that you hold, for its giver or a supervisor to review. No command is run.",
	call: func(ctx context.Context, d *desk.Desk, in submitArguments) (reply, error) {
		checked, err := d.Submit(ctx, in.ID, model.Result{Status: in.Status, Summary: in.Summary, Output: in.Output, Checks: in.Checks})
		return replyWithGates(d, checked, err)
	},
}

func replyWithGates(d *desk.Desk, checked desk.Checked, refusal error) (reply, error) {
	r, refusal := replyTo(d, checked.Receipt, refusal)
	if len(checked.Gates) == 0 {
		return r, refusal
	}
	// The output of a command that passed is of no use to an agent.
	gates := slices.Clone(checked.Gates)
	for i := range gates {
		if gates[i].Status == model.Passed {
			gates[i].Run = nil
		}
	}
	r.OK, r.Gates = &checked.OK, firstOf[gate.Gates](&r, gates, "gates", "ok counts them all")
	r.OutsideScope = firstOf(&r, checked.OutsideScope, "files outside scope", "see git status")
	return r, refusal
}
