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
	if err != nil && receipt.State == model.StateDraft && model.CodeOf(err) != model.CodeForbidden {
		r.Next = fmt.Sprintf("It is kept as the draft %s. Call offer again with that id and what was missing: to, replace, or in packet only the fields to add or change.", r.ID)
	}
	linted := d.Linter().Packet(ctx, receipt.Packet)
	r.Findings, r.Notices = worthMending(linted.Findings), append(r.Notices, linted.Notices...)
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
	if err != nil || in.Packet == "" && in.Markdown == "" {
		return desk.Receipt{Record: record, Repeated: true}, err
	}
	return d.Revise(ctx, in.ID, record.Revision, record.Packet.With(sent))
}

func (in offerArguments) packet(d *desk.Desk) (model.Packet, error) {
	switch {
	case in.Packet != "" && in.Markdown != "":
		return model.Packet{}, model.Errorf(model.CodeUsage, "send packet or markdown, not both")
	case in.Packet == "" && in.Markdown == "":
		return model.Packet{}, nil
	}
	return packetfile.ReadOne([]byte(cmp.Or(string(in.Packet), in.Markdown)), d.ReadOptions())
}

// packetJSON is a packet as an agent sent it. The packet reader takes more forms than the schema advertises.
type packetJSON string

// UnmarshalJSON allows for models that send an object as a string, or null or {} for an argument that they do not use.
func (p *packetJSON) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	switch {
	case json.Unmarshal(data, (*string)(p)) == nil:
	case json.Unmarshal(data, &fields) == nil && len(fields) == 0:
	default:
		*p = packetJSON(data)
	}
	return nil
}
