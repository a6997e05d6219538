package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
)

type offerArguments struct {
	Caller
	Packet   packetJSON `json:"packet,omitzero" jsonschema:"The packet. With id, only the fields that change."`
	Markdown string     `json:"markdown,omitempty" jsonschema:"Instead of packet: the handoff as Markdown, with a heading for each field."`
	To       string     `json:"to,omitempty" jsonschema:"The receiver's name, or anyone."`
	ID       model.ID   `json:"id,omitzero" jsonschema:"An existing handoff to revise or offer, such as one in repair."`
	Draft    bool       `json:"draft,omitempty" jsonschema:"Only save it; do not offer it yet."`
	Replace  bool       `json:"replace,omitempty" jsonschema:"Supersede the task's pending offer to another receiver."`
}

var offerTool = tool[offerArguments]{
	name: "offer", reach: claims,
	description: "Hand work to another agent or to your own next run, in one call. Write for a reader who has not seen this conversation. " +
		"A dispatch (a task for an executor) needs goal, scope, out_of_scope, required_change, verification and done_criteria. " +
		"A continuation (for the next run) needs current_state and next_action. Add decisions and dead_ends with their reasons, and risks. " +
		"To pass on work that you hold, give its task: goal, scope, done criteria and authority carry forward. " +
		"A packet with errors is kept as a draft, and findings says what to send. You own the task until the receiver accepts.",
	call: offer,
}

func offer(ctx context.Context, d *desk.Desk, in offerArguments) (reply, error) {
	receipt, err := save(ctx, d, in)
	saved := receipt
	if err == nil && !in.Draft && (receipt.Repeated || receipt.Offer == nil || receipt.State == model.StateRepair) {
		receipt, err = d.Offer(ctx, receipt.ID, desk.OfferOptions{To: in.To, Replace: in.Replace})
		receipt.Notices = append(saved.Notices, receipt.Notices...)
	}
	r, err := replyTo(d, receipt, err)
	if r.ID == 0 {
		return r, err
	}
	if err != nil && receipt.State == model.StateDraft {
		r.Next = fmt.Sprintf("It is kept as the draft %s. Call offer again with that id and what was missing: in packet only the fields to add or change.", r.ID)
	}
	env, envErr := d.LintEnv(ctx)
	if envErr != nil {
		r.Notices = append(r.Notices, "paths were not checked: "+envErr.Error())
	}
	r.Findings = worthMending(lint.Check(packetfile.Written(receipt.Packet), env))
	return r, err
}

// worthMending keeps every error and the few warnings that matter most.
func worthMending(findings lint.Findings) lint.Findings {
	const advice, most = 3, 20
	findings = slices.DeleteFunc(findings, func(f lint.Finding) bool { return f.Severity == lint.Note })
	return findings[:min(len(findings), len(findings.Errors())+advice, most)]
}

// save stores what was sent: a new draft, or changed fields of the handoff with the id.
func save(ctx context.Context, d *desk.Desk, in offerArguments) (desk.Receipt, error) {
	sent, err := in.packet(d)
	if err != nil {
		return desk.Receipt{}, err
	}
	sent.To = cmp.Or(in.To, sent.To)
	if in.ID == 0 {
		if sent.SaysNothing() {
			return desk.Receipt{}, model.Errorf(model.CodeUsage, "there is nothing to offer; send packet or markdown, or the id of a draft")
		}
		sent.From = cmp.Or(sent.From, d.Actor().Name)
		return d.DraftOnce(ctx, sent)
	}
	record, err := d.Show(ctx, in.ID)
	if err != nil || len(in.Packet.RawMessage)+len(in.Markdown) == 0 {
		return desk.Receipt{Record: record, Repeated: true}, err
	}
	return d.Revise(ctx, in.ID, record.Revision, record.Packet.With(sent))
}

func (in offerArguments) packet(d *desk.Desk) (model.Packet, error) {
	text := []byte(in.Packet.RawMessage)
	var quoted string
	switch {
	case len(text) > 0 && in.Markdown != "":
		return model.Packet{}, model.Errorf(model.CodeUsage, "send packet or markdown, not both")
	case len(text) == 0 && in.Markdown == "":
		return model.Packet{}, nil
	case len(text) == 0:
		text = []byte(in.Markdown)
	case json.Unmarshal(text, &quoted) == nil: // models often send an object as a string
		text = []byte(quoted)
	}
	return packetfile.ReadOne(text, d.ReadOptions())
}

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
