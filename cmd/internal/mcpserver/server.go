// Package mcpserver is the agents' door: Baton's use cases as MCP tools, over
// stdio. It offers no supervisor's action, and no caller is ever a supervisor.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/model/desk"
)

const instructions = `Baton records handoffs between agents, under a person's supervision.
Giving work: call offer with a packet. Taking work: call inbox, read the brief, then accept it by restating it in your own
words; do not start until the state is "accepted". While working: record decisions and progress as they happen, begin an
effect before any outside action that must not happen twice, and escalate instead of going beyond the packet. At the end:
check, then submit. Give the same name in "as" on every call. Each reply's "next" says what to do, also after a refusal.`

// Options says where the server stands.
type Options struct {
	Project project.Options
	// Actor is the caller of a call that names none.
	Actor   model.Actor
	Version string
}

type server struct {
	Options
	mcp *mcp.Server
}

// Serve answers one client until it hangs up.
func Serve(ctx context.Context, o Options, in io.Reader, out io.Writer) error {
	s, err := newServer(o)
	if err != nil {
		return err
	}
	return s.Run(ctx, &stdio{in: in, out: out})
}

func newServer(o Options) (*mcp.Server, error) {
	s := server{o, mcp.NewServer(&mcp.Implementation{Name: "baton", Version: o.Version}, &mcp.ServerOptions{Instructions: instructions})}
	s.addPrompts()
	return s.mcp, errors.Join(
		add(s, inboxTool), add(s, briefTool), add(s, offerTool), add(s, acceptTool), add(s, repairTool), add(s, escalateTool),
		add(s, recordTool), add(s, effectTool), add(s, memoryTool), add(s, checkTool), add(s, submitTool), add(s, resumeTool),
	)
}

// withDesk opens the project for one call, so that a changed config or a restarted database needs no restart here.
func (s server) withDesk(caller Caller, call func(*desk.Desk) (reply, error)) (_ reply, err error) {
	defer func() {
		if cause := recover(); cause != nil { // other agents share this process
			err = model.Errorf(model.CodeFault, "internal error: %v", cause)
		}
	}()
	actor := model.Actor{Name: cmp.Or(strings.TrimSpace(caller.As), s.Actor.Name), Run: cmp.Or(caller.Run, s.Actor.Run), Door: model.DoorMCP}
	if actor.Name == "" {
		return reply{}, model.Errorf(model.CodeUsage, `name yourself in "as", such as "as": "executor"`)
	}
	p, err := s.open(caller.Worktree)
	if err != nil {
		return reply{}, err
	}
	defer p.Close()
	return call(p.Desk(actor))
}

// open stays within the server's own repository, since the server runs outside the agent's sandbox.
func (s server) open(worktree string) (*project.Project, error) {
	home, err := project.Open(s.Project)
	if err != nil || worktree == "" {
		return home, err
	}
	return home, home.MoveTo(worktree)
}
