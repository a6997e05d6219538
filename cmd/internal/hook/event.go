package hook

import (
	"context"
	"path/filepath"

	"baton/model"
	"baton/model/conduct"
	"baton/model/desk"
	"baton/model/toolrule"
)

// The events that Baton acts on.
const (
	sessionStart       = "SessionStart"
	preToolUse         = "PreToolUse"
	postToolUse        = "PostToolUse"
	postToolUseFailure = "PostToolUseFailure"
	subagentStart      = "SubagentStart"
	subagentStop       = "SubagentStop"
	stop               = "Stop"
)

// Reply is what a hook prints. It has no way to say "allow", which would skip the user's own prompt.
type Reply struct {
	Specific specific `json:"hookSpecificOutput,omitzero"`
	Decision string   `json:"decision,omitempty"`
	Reason   string   `json:"reason,omitempty"`
}

type specific struct {
	Event    string `json:"hookEventName"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

// visit is one payload at its project's desk.
type visit struct {
	payload
	desk *desk.Desk
}

type handler func(visit, context.Context) (*Reply, error)

// handlerFor is nil for a payload that is not worth opening the store for.
func handlerFor(p payload) handler {
	switch p.Event {
	case sessionStart, subagentStart:
		return visit.start
	case preToolUse:
		return visit.beforeTool
	case postToolUse, postToolUseFailure:
		if toolrule.Delegates(p.Tool) {
			return visit.observeCall
		}
		if conduct.Accepts(p.call()) {
			return visit.tie
		}
	case stop, subagentStop:
		return visit.stop
	}
	return nil
}

func (v visit) start(ctx context.Context) (*Reply, error) {
	if v.Event == subagentStart {
		if v.Subagent == "" {
			return nil, nil
		}
		seen := model.Delegation{Subagent: v.Subagent, Receiver: v.AgentType}
		if err := v.desk.ObserveDelegation(ctx, model.Agent{Session: v.Session}, seen); err != nil {
			return nil, err
		}
	}
	text, err := v.desk.Orient(ctx, v.agent())
	if text == "" {
		return nil, err
	}
	return &Reply{Specific: specific{Event: v.Event, Context: text}}, err
}

func (v visit) beforeTool(ctx context.Context) (*Reply, error) {
	call, dir := v.call(), v.input("workdir")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(v.Dir, dir)
	}
	call.Site = site(dir, v.desk.Root())
	switch denial, err := v.desk.Guard(ctx, v.agent(), call); {
	case err != nil:
		return nil, err
	case denial != "":
		return &Reply{Specific: specific{Event: v.Event, Decision: "deny", Reason: denial}}, nil
	case toolrule.Delegates(v.Tool):
		return v.observeCall(ctx)
	case v.Tool == conduct.HandbackTool:
		return nil, v.desk.ObserveDelegation(ctx, v.agent(), v.ending(v.input("message")))
	}
	return nil, nil
}

func (v visit) observeCall(ctx context.Context) (*Reply, error) {
	return nil, v.desk.ObserveDelegation(ctx, v.agent(), v.delegation())
}

func (v visit) tie(ctx context.Context) (*Reply, error) {
	for _, attempt := range conduct.Attempts(v.call(), v.reply()) {
		if err := v.desk.Tie(ctx, v.agent(), attempt); err != nil && model.CodeOf(err) != model.CodeNotFound {
			return nil, err
		}
	}
	return nil, nil
}

func (v visit) stop(ctx context.Context) (*Reply, error) {
	if v.Event == subagentStop {
		// Without its id, a subagent would be taken for its parent.
		if v.Subagent == "" {
			return nil, nil
		}
		if err := v.desk.ObserveDelegation(ctx, v.agent(), v.ending(v.LastMessage)); err != nil {
			return nil, err
		}
	}
	reminder, err := v.desk.WrapUp(ctx, v.agent(), !v.StopHookActive)
	if reminder == "" {
		return nil, err
	}
	return &Reply{Decision: "block", Reason: reminder}, err
}
