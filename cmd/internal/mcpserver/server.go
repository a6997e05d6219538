// Package mcpserver is the agents' door: Baton's use cases as MCP tools, over
// stdio. It offers no supervisor's action, and no caller is ever a supervisor.
package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/cmd/internal/project"
	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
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

// Caller is part of every tool's arguments, because subagents share one connection.
type Caller struct {
	As       string `json:"as" jsonschema:"Your own name, such as planner or executor. Use the same one on every call."`
	Run      string `json:"run,omitempty" jsonschema:"Your session or run id, if you know it."`
	Worktree string `json:"worktree,omitempty" jsonschema:"The absolute path of your git worktree, if it is not the project's main folder."`
}

func (c Caller) caller() Caller { return c }

type arguments interface{ caller() Caller }

// tool is one MCP tool. call gives a reply even with a refusal, if it knows how things stand.
type tool[In arguments] struct {
	name, description string
	reach             reach
	call              func(ctx context.Context, d *desk.Desk, in In) (reply, error)
}

// reach is how far a tool's effects go.
type reach int

const (
	reads      reach = iota
	records          // repeating it is harmless
	claims           // repeating it is refused, or adds a second handoff
	runsChecks       // it can run trusted commands
)

func (r reach) annotations() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{ReadOnlyHint: r == reads, IdempotentHint: r <= records, DestructiveHint: new(false), OpenWorldHint: new(r == runsChecks)}
}

// add decodes arguments itself: the SDK's validation would round large numbers
// in an agent's output, and its messages do not say what to send instead.
func add[In arguments](s server, t tool[In]) error {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: typeSchemas()})
	if err != nil {
		return err
	}
	simplify(schema)
	s.mcp.AddTool(&mcp.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: t.reach.annotations()},
		func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			var in In
			if err := decode(request.Params.Arguments, &in, schema); err != nil {
				return result(reply{}, err)
			}
			return result(s.withDesk(in.caller(), func(d *desk.Desk) (reply, error) { return t.call(ctx, d, in) }))
		})
	return nil
}

func decode[In arguments](raw json.RawMessage, in *In, schema *jsonschema.Schema) error {
	if len(raw) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(in)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:]
		return model.Errorf(model.CodeUsage, "%s must be %s, not %s", name, typeInWords(mistyped.Type), mistyped.Value)
	}
	if err != nil && model.CodeOf(err) == model.CodeFault {
		return model.Errorf(model.CodeUsage, "%s; this tool takes %s", strings.TrimPrefix(err.Error(), "json: "), model.List(schema.PropertyOrder))
	}
	return err
}

func typeInWords(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[model.ID]():
		return `a string such as "H-12"`
	case t.Kind() == reflect.Slice:
		return "an array"
	case t.Kind() == reflect.Int:
		return "a whole number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Struct:
		return "an object"
	}
	return "a string"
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

// result carries the same JSON as text and as structured content, since clients show a model only one of them.
func result(r reply, refusal error) (*mcp.CallToolResult, error) {
	if r.Error = shape.ErrorOf(refusal); refusal != nil {
		r.Error.Message = plain.Line(r.Error.Message)
		r.Next = cmp.Or(r.Next, afterRefusal(r.Error.Code))
	}
	indented, err := shape.Encode(r)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	if err := json.Compact(&encoded, indented); err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{
		IsError: refusal != nil, StructuredContent: json.RawMessage(encoded.Bytes()), Content: []mcp.Content{&mcp.TextContent{Text: encoded.String()}},
	}, nil
}
