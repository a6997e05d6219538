package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/brief"
	"baton/model/desk"
)

// A brief stays well under the 10,000 tokens at which clients start to warn, unless more is asked for.
const (
	usualBriefBytes   = 16_000
	largestBriefBytes = 60_000
)

type inboxArguments struct {
	Caller
	ID          model.ID `json:"id,omitzero" jsonschema:"One handoff to look at, such as H-12."`
	WaitSeconds int      `json:"wait_seconds,omitempty" jsonschema:"With id: wait up to this long (at most 50) for it to need you again."`
}

type listed struct {
	standing
	Title string `json:"title"`
	From  string `json:"from"`
	Next  string `json:"next"`
}

var inboxTool = tool[inboxArguments]{
	name: "inbox", reach: reads,
	description: "See what waits for you: offers to you or to anyone, work that you hold, repairs asked of you and results to review, " +
		"and then what you wait for. With id, see how one handoff stands, including a supervisor's answer to an escalation.",
	call: func(ctx context.Context, d *desk.Desk, in inboxArguments) (reply, error) {
		if in.ID != 0 {
			return await(ctx, d, in.ID, in.WaitSeconds)
		}
		inbox, err := d.Inbox(ctx)
		me := d.Actor()
		var mine, awaited []listed
		for _, row := range inbox.Rows {
			item := listed{standingOf(row.Handoff), row.Title, row.Giver(), next(row.Handoff, me)}
			switch {
			case isFor(row.Handoff, me):
				mine = append(mine, item)
			case row.State.UnderWay() && (row.Giver() == me.Name || row.Receiver() == me.Name):
				awaited = append(awaited, item)
			}
		}
		var r reply
		r.Handoffs = firstOf(&r, append([]listed{}, slices.Concat(mine, awaited)...), "handoffs", "deal with these first")
		if len(mine) == 0 && err == nil {
			r.Next = "Nothing waits for " + me.Name + ". To hand work over, call offer."
		}
		return r, err
	},
}

// await returns as soon as the handoff changes hands, and within the minute after which clients give up on a call.
func await(ctx context.Context, d *desk.Desk, id model.ID, seconds int) (reply, error) {
	const longestWait, poll = 50, 250 * time.Millisecond
	deadline := time.After(time.Duration(min(seconds, longestWait)) * time.Second)
	record, err := d.Show(ctx, id)
	for waiting := seconds > 0; waiting && err == nil && record.State.Open() && !isFor(record.Handoff, d.Actor()); {
		select {
		case <-ctx.Done():
			return reply{}, ctx.Err()
		case <-deadline:
			waiting = false
		case <-time.After(poll):
			before := record.State
			record, err = d.Show(ctx, id)
			waiting = record.State == before
		}
	}
	r, err := replyTo(d, desk.Receipt{Record: record}, err)
	if record.Answer != nil {
		r.ReadBack = record.Answer.Verdicts
	}
	if submission := record.Work.Submission; submission != nil {
		r.Result = &submission.Result
	}
	return r, err
}

type briefArguments struct {
	Caller
	Target
	Sections []string `json:"sections,omitempty" jsonschema:"Only these sections, by the keys that left_out gave."`
	MaxBytes int      `json:"max_bytes,omitempty" jsonschema:"The size limit: 16000 by default, at most 60000."`
}

var briefTool = tool[briefArguments]{
	name: "brief", reach: reads,
	description: "Read a handoff: its goal and limits first, then the rest of the contract and the decisions and dead ends so far. " +
		"It keeps to 16,000 bytes; left_out names the sections that were cut, which you get by calling again with sections.",
	call: func(ctx context.Context, d *desk.Desk, in briefArguments) (reply, error) {
		written, err := d.Brief(ctx, in.ID, brief.Options{
			MaxBytes: min(cmp.Or(in.MaxBytes, usualBriefBytes), largestBriefBytes), Only: in.Sections,
			More: "call brief again with their keys in sections, and a larger max_bytes if need be",
		})
		if err != nil {
			return reply{}, err
		}
		record, err := d.Show(ctx, in.ID)
		r, err := replyTo(d, desk.Receipt{Record: record}, err)
		r.Brief, r.LeftOut = written.Text, written.LeftOut
		if record.State == model.StateOffered && record.Allows(model.ActionAccept, d.Actor()) == nil {
			r.Next = fmt.Sprintf("Call accept with revision %d and each point of the read-back form in your own words, or repair if the packet is unclear.", record.Revision)
		}
		return r, err
	},
}

type resumeArguments struct {
	Caller
	Task string `json:"task" jsonschema:"The task's name, or the id of any of its handoffs."`
	To   string `json:"to,omitempty" jsonschema:"Also draft the continuation packet, addressed to this agent."`
}

var resumeTool = tool[resumeArguments]{
	name: "resume", reach: records,
	description: "Pick a task up after a run died: the handoff in flight, its owner, what is verified, the ledger, " +
		"effects done and in doubt, how the repository has moved, and the one open question. Without to it changes nothing.",
	call: func(ctx context.Context, d *desk.Desk, in resumeArguments) (reply, error) {
		state, err := d.Resume(ctx, in.Task)
		if err != nil {
			return reply{}, err
		}
		var receipt desk.Receipt
		if in.To != "" {
			receipt, err = d.Continue(ctx, state, in.To)
		} else {
			receipt.Record, err = d.Show(ctx, state.Handoff)
		}
		r, err := replyTo(d, receipt, err)
		if r.Brief = state.Text(); len(r.Brief) > usualBriefBytes {
			r.Brief = r.Brief[:strings.LastIndex(r.Brief[:usualBriefBytes], "\n")+1]
			r.LeftOut = []string{"the end of this account; call brief and effect with the id " + state.Handoff.String()}
		}
		return r, err
	},
}
