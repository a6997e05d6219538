package mcpserver

import (
	"context"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/model/desk"
)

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
