package mcpserver

import (
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/model/plain"
)

const writeHandoff = `Hand your current work over with Baton's offer tool. The receiver will not see this conversation.

- For a task that another agent should carry out, write a dispatch: a goal that can be observed, the paths in scope and out of
  scope, the one change required, a command that verifies it, and done criteria that can be checked.
- For your own next run, write a continuation: the current state, what is verified and what is not, and the next action.
- Give each decision and dead end its reason. Mark what you only assume. Name the open risks and the checks that you did not run.
- Keep it to about a minute's reading: no transcript, no tour of the repository, no secrets.

If the reply has findings, mend them as it says.`

const takeOver = `Take over work with Baton.

1. Call inbox to see what waits for you. If an earlier run died, call resume with its task.
2. Call brief, and read all of it, the decisions and dead ends included. Look at the artifacts that it names.
3. Call accept, restating the goal, the next action, the artifact versions, the open risks and your authority in your own words.
   If the packet is unclear or out of date, call repair instead of guessing.
4. Start only when the state is accepted. Keep to the scope, record decisions and progress as you go, and escalate when a stop
   condition holds.
5. Call check, then submit.`

func (s server) addPrompts() {
	s.addPrompt(&mcp.Prompt{
		Name: "write_handoff", Title: "Write a handoff", Description: "Hand the current work to another agent, or to your next run.",
		Arguments: []*mcp.PromptArgument{{Name: "to", Description: "The receiver"}},
	}, writeHandoff)
	s.addPrompt(&mcp.Prompt{
		Name: "take_over", Title: "Take over", Description: "Read a handoff back and take ownership of it.",
		Arguments: []*mcp.PromptArgument{{Name: "id", Description: "The handoff"}, {Name: "as", Description: "Your name"}},
	}, takeOver)
}

// addPrompt ends the text with the arguments that were given.
func (s server) addPrompt(prompt *mcp.Prompt, text string) {
	s.mcp.AddPrompt(prompt, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		lines := []string{text}
		for _, argument := range prompt.Arguments {
			if value := request.Params.Arguments[argument.Name]; value != "" {
				lines = append(lines, argument.Description+": "+plain.Line(value))
			}
		}
		message := &mcp.PromptMessage{Role: "user", Content: &mcp.TextContent{Text: strings.Join(lines, "\n\n")}}
		return &mcp.GetPromptResult{Description: prompt.Description, Messages: []*mcp.PromptMessage{message}}, nil
	})
}
