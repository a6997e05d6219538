package mcpserver

import (
	"context"
	"fmt"

	"baton/model"
	"baton/model/desk"
)

type acceptArguments struct {
	Caller
	Target
	Revision         int      `json:"revision" jsonschema:"The revision that the brief named."`
	Goal             string   `json:"goal,omitempty" jsonschema:"The goal in your own words, keeping its numbers, paths and negations."`
	NextAction       string   `json:"next_action,omitempty" jsonschema:"What you will do first, in your own words."`
	Artifacts        []string `json:"artifacts,omitempty" jsonschema:"Each artifact as name@version."`
	Risks            []string `json:"risks,omitempty" jsonschema:"Every open risk, one each."`
	AllowedTools     []string `json:"allowed_tools,omitempty" jsonschema:"The tools that the packet allows you."`
	ApprovalRequired bool     `json:"approval_required,omitempty" jsonschema:"True if the packet requires a supervisor's approval."`
	NoCheckout       bool     `json:"no_checkout,omitempty" jsonschema:"True if you have no copy of the repository."`
}

var acceptTool = tool[acceptArguments]{
	name: "accept", reach: records,
	description: "Take ownership of an offer by reading it back: restate, after reading its brief, each point that the packet states. " +
		"A mismatch is refused with what to mend. Start work only when the reply's state is accepted.",
	call: func(ctx context.Context, d *desk.Desk, in acceptArguments) (reply, error) {
		judgement, err := d.Accept(ctx, in.ID, model.ReadBack{
			Revision: in.Revision, Goal: in.Goal, NextAction: in.NextAction, Artifacts: in.Artifacts, Risks: in.Risks,
			AllowedTools: in.AllowedTools, ApprovalRequired: in.ApprovalRequired,
		}, desk.AcceptOptions{NoCheckout: in.NoCheckout})
		r, err := replyTo(d, judgement.Receipt, err)
		if r.ReadBack = judgement.Verdicts; model.CodeOf(err) == model.CodeReadBack {
			r.Next = fmt.Sprintf("Read the brief again, then call accept with revision %d and every point, mending those whose verdict is mismatch. "+
				"If the packet itself is wrong or out of date, call repair.", r.Revision)
		}
		return r, err
	},
}

type repairArguments struct {
	Caller
	Target
	Why    string   `json:"why" jsonschema:"What is wrong or missing."`
	Fields []string `json:"fields,omitempty" jsonschema:"The packet's fields to mend, such as goal or scope."`
}

var repairTool = tool[repairArguments]{
	name: "repair", reach: records,
	description: "Return an unclear or out-of-date offer to its giver instead of guessing. As the giver of submitted work, send it back to its holder.",
	call: func(ctx context.Context, d *desk.Desk, in repairArguments) (reply, error) {
		fields, err := model.ParseFields(in.Fields)
		if err != nil {
			return reply{}, err
		}
		receipt, err := d.Repair(ctx, in.ID, model.RepairRequest{Why: in.Why, Fields: fields})
		return replyTo(d, receipt, err)
	},
}

type escalateArguments struct {
	Caller
	Target
	Why string `json:"why" jsonschema:"The question, with what a person needs to answer it."`
	To  string `json:"to,omitempty" jsonschema:"One supervisor; by default all of them."`
}

var escalateTool = tool[escalateArguments]{
	name: "escalate", reach: records,
	description: "Stop and ask a human supervisor: when a stop condition holds, or the work needs more than the packet allows. " +
		"To learn the answer, call inbox with the id; it is in escalation.resolution.",
	call: func(ctx context.Context, d *desk.Desk, in escalateArguments) (reply, error) {
		receipt, err := d.Escalate(ctx, in.ID, in.To, in.Why)
		return replyTo(d, receipt, err)
	},
}
