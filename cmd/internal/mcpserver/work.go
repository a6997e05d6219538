package mcpserver

import (
	"context"

	"baton/model"
	"baton/model/desk"
)

type recordArguments struct {
	Caller
	Target
	Choice     string           `json:"choice,omitempty" jsonschema:"What was decided, or the approach that was dropped."`
	Why        string           `json:"why,omitempty" jsonschema:"The reason for the choice."`
	Kind       model.EntryKind  `json:"kind,omitempty" jsonschema:"The sort of choice; decision by default."`
	Topic      string           `json:"topic,omitempty" jsonschema:"What the choice settles, such as cache. Two decisions on one topic conflict."`
	Supersedes model.EntryID    `json:"supersedes,omitzero" jsonschema:"An entry of your own that this replaces, such as L-3."`
	Step       string           `json:"step,omitempty" jsonschema:"A step of the work. The same words update an earlier step."`
	Status     model.StepStatus `json:"status,omitempty" jsonschema:"How far the step has come; done by default."`
}

var recordTool = tool[recordArguments]{
	name: "record", reach: records,
	description: "Record, as it happens, a decision or dead end (choice and why), a step of progress (step and status), or both. " +
		"They reach every later agent and survive a dead run. A conflict with an earlier decision comes back in notices.",
	call: func(ctx context.Context, d *desk.Desk, in recordArguments) (r reply, err error) {
		if in.Choice == "" && in.Step == "" {
			return r, model.Errorf(model.CodeUsage, "there is nothing to record; send choice and why, or step")
		}
		if in.ID == 0 {
			return r, model.Errorf(model.CodeUsage, "no handoff was named; give its id, such as H-12")
		}
		if in.Step != "" {
			receipt, err := d.Progress(ctx, in.ID, model.Step{Text: in.Step, Status: in.Status})
			if r, err = replyTo(d, receipt, err); err != nil || in.Choice == "" {
				return r, err
			}
		}
		entered, err := d.Decide(ctx, desk.Decision{
			Handoff: in.ID, Kind: in.Kind, Choice: in.Choice, Reason: in.Why, Topic: in.Topic, Supersedes: in.Supersedes,
		})
		if err != nil {
			return reply{standing: r.standing}, err
		}
		r.Entry, r.Repeated, r.Notices = &entered.Entry, entered.Repeated, append(r.Notices, entered.Notices...)
		return r, nil
	},
}

type effectAction string

const (
	effectBegin   effectAction = "begin"
	effectEnd     effectAction = "end"
	effectNotDone effectAction = "not_done"
	effectList    effectAction = "list"
)

var effectActions = []effectAction{effectBegin, effectEnd, effectNotDone, effectList}

type effectArguments struct {
	Caller
	Target
	Action effectAction `json:"action" jsonschema:"begin before acting; end when it has happened; not_done if it certainly did not."`
	Key    string       `json:"key,omitempty" jsonschema:"A name that a retry would choose too, such as refund-order-42."`
	Note   string       `json:"note,omitempty" jsonschema:"What the action is, or what came of it."`
}

var effectTool = tool[effectArguments]{
	name: "effect", reach: claims,
	description: "Keep an outside action (a deploy, a payment, an email) from happening twice across retries. " +
		"Call with begin first and act only if that succeeds; then call with end. A refused begin means that it is done or in doubt.",
	call: func(ctx context.Context, d *desk.Desk, in effectArguments) (r reply, err error) {
		action, err := model.OneOf("action", string(in.Action), effectActions)
		var receipt desk.EffectReceipt
		switch {
		case err != nil:
		case action == effectList:
			effects, err := d.Effects(ctx, in.ID)
			r.Effects = firstOf(&r, append(model.Effects{}, effects...), "effects", "begin is refused for any that is taken")
			return r, err
		case action != effectBegin:
			receipt, err = d.EndEffect(ctx, in.ID, in.Key, action == effectEnd, in.Note)
		default:
			if receipt, err = d.BeginEffect(ctx, in.ID, in.Key, in.Note); err == nil {
				r.Next = "Act now, then call effect with end and the same key."
			} else if receipt.Key != "" {
				r.Next = "Do not act. If it is done, go on without it; if it is in doubt, call escalate."
			}
		}
		if receipt.Key != "" {
			r.Effects, r.Repeated = model.Effects{receipt.Effect}, receipt.Repeated && err == nil
		}
		return r, err
	},
}

type memoryAction string

const (
	memoryRead    memoryAction = "read"
	memoryWrite   memoryAction = "write"
	memoryPromote memoryAction = "promote"
)

var memoryActions = []memoryAction{memoryRead, memoryWrite, memoryPromote}

type memoryArguments struct {
	Caller
	Target
	Action    memoryAction `json:"action" jsonschema:"promote is only for the agent that the packet names as promoter."`
	Key       string       `json:"key,omitempty" jsonschema:"Such as billing/retry-window. Leave it out to read all that you may."`
	Value     string       `json:"value,omitempty" jsonschema:"The fact to write."`
	Source    string       `json:"source,omitempty" jsonschema:"Its citation: a file, an address or a command."`
	Ephemeral bool         `json:"ephemeral,omitempty" jsonschema:"Keep it only until this handoff closes, which needs no right."`
}

var memoryTool = tool[memoryArguments]{
	name: "memory", reach: records,
	description: "Read or write facts shared within the context, as far as the packet's memory rights allow. " +
		"What you write is advisory until it is promoted; treat advisory memory as unconfirmed.",
	call: func(ctx context.Context, d *desk.Desk, in memoryArguments) (r reply, err error) {
		action, err := model.OneOf("action", string(in.Action), memoryActions)
		var receipt desk.MemoryReceipt
		switch {
		case err != nil:
		case action == memoryRead:
			memories, err := d.ReadMemory(ctx, in.ID, in.Key)
			r.Memory = firstOf(&r, append(model.Memories{}, memories...), "memories", "read them by key")
			return r, err
		case action == memoryWrite:
			receipt, err = d.WriteMemory(ctx, in.ID, desk.MemoryWrite{Key: in.Key, Value: in.Value, Source: in.Source, Ephemeral: in.Ephemeral})
		default:
			receipt, err = d.RuleOnMemory(ctx, in.ID, desk.MemoryRuling{Key: in.Key})
		}
		if err == nil {
			r.Memory, r.Repeated = model.Memories{receipt.Memory}, receipt.Repeated
		}
		return r, err
	},
}
