// Package compose writes a run by hand, for the demo and for tests.
package compose

import (
	"fmt"
	"time"

	"baton/model/trace"
)

// pace is the time between two steps.
const pace = 41 * time.Second

// Agent adds steps to a run as one of its participants.
type Agent struct {
	run *trace.Run
	id  trace.AgentID
	// holds is one more than the index of the boundary at which it took the work.
	holds int
}

// Start opens a run with the user's request to its first agent.
func Start(name, ask string, at time.Time) *Agent {
	run := &trace.Run{Format: "claude-code", Key: "composed", Dir: "/srv/shop-api", Started: at, Ending: trace.Ending{State: trace.EndUnfinished}}
	a := join(run, name)
	run.Ask = a.add(trace.StepUser, ask, nil)
	return a
}

func join(run *trace.Run, name string) *Agent {
	run.Agents = append(run.Agents, trace.Agent{Key: fmt.Sprint(name, len(run.Agents)), Name: name})
	return &Agent{run: run, id: trace.AgentID(len(run.Agents) - 1)}
}

// Run is the run so far.
func (a *Agent) Run() *trace.Run { return a.run }

// Boundary is where the agent took the work on. It is valid until the run's next boundary.
func (a *Agent) Boundary() *trace.Boundary { return &a.run.Boundaries[a.holds-1] }

func (a *Agent) add(kind trace.StepKind, text string, call *trace.Call) trace.Quote {
	id := trace.StepID(len(a.run.Steps) + 1)
	a.run.Ended = a.run.Started.Add(time.Duration(id-1) * pace)
	a.run.Steps = append(a.run.Steps, trace.Step{ID: id, Kind: kind, Agent: a.id, At: a.run.Ended, Text: text, Call: call})
	if a.holds > 0 {
		a.Boundary().Steps = append(a.Boundary().Steps, id)
	}
	return trace.Quote{Text: text, Step: id}
}

// Say adds the agent's words.
func (a *Agent) Say(text string) trace.Quote { return a.add(trace.StepMessage, text, nil) }

// Call adds any tool call.
func (a *Agent) Call(call trace.Call) trace.StepID {
	if call.Status == "" {
		call.Status = trace.CallOK
	}
	return a.add(trace.StepCall, "", &call).Step
}

// Read adds the reading of a file.
func (a *Agent) Read(path, content string) trace.StepID {
	return a.Call(trace.Call{Tool: "Read", Action: trace.ActionRead, Paths: []string{a.run.Dir + "/" + path}, Output: content})
}

// Edit adds a change to a file.
func (a *Agent) Edit(path, change string) trace.StepID {
	return a.Call(trace.Call{Tool: "Edit", Action: trace.ActionWrite, Paths: []string{a.run.Dir + "/" + path}, Input: change, Output: "The file has been updated."})
}

// Grep adds a search.
func (a *Agent) Grep(pattern, hits string) trace.StepID {
	return a.Call(trace.Call{Tool: "Grep", Action: trace.ActionSearch, Input: pattern, Output: hits})
}

// Shell adds a command and its exit status.
func (a *Agent) Shell(command string, exit int, output string) trace.StepID {
	call := trace.Call{Tool: "Bash", Action: trace.ActionShell, Command: command, Output: output, Exit: &exit}
	if exit != 0 {
		call.Status = trace.CallFailed
	}
	return a.Call(call)
}

// Plan adds the agent's to-do list.
func (a *Agent) Plan(todos ...trace.Todo) {
	a.Call(trace.Call{Tool: "TodoWrite", Action: trace.ActionOther, Todos: todos})
}

func (a *Agent) open(b trace.Boundary, brief trace.Quote) int {
	b.Key, b.From, b.Giver, b.To = fmt.Sprint("boundary-", len(a.run.Boundaries)+1), a.run.Name(a.id), a.id, a.run.Name(b.Receiver)
	b.Start, b.StepsRecorded, b.Brief = brief.Step, true, trace.Brief{Status: trace.BriefPresent, Quote: brief}
	a.run.Boundaries = append(a.run.Boundaries, b)
	return len(a.run.Boundaries)
}

// Delegate starts a child with a brief. It has never returned until it does.
func (a *Agent) Delegate(name, title, brief string) *Agent {
	start := a.Call(trace.Call{Tool: "Agent", Action: trace.ActionHandoff, Input: brief})
	child := join(a.run, name)
	child.holds = a.open(trace.Boundary{Kind: trace.Delegation, Title: title, Receiver: child.id, Outcome: trace.NeverReturned}, trace.Quote{Text: brief, Step: start})
	return child
}

// Compact replaces the agent's history with a summary.
func (a *Agent) Compact(summary string) {
	a.holds = a.open(trace.Boundary{Kind: trace.Compaction, Receiver: a.id, Outcome: trace.Returned}, a.add(trace.StepSummary, summary, nil))
}

// Return ends a child's work with its report.
func (a *Agent) Return(report string) {
	said, b := a.Say(report), a.Boundary()
	b.Outcome, b.Report, b.End = trace.Returned, said, said.Step
}

// Kill stops a child in the middle of what it was saying.
func (a *Agent) Kill(lastWords string) {
	said, b := a.Say(lastWords), a.Boundary()
	b.Outcome, b.LastWords, b.End = trace.Killed, said, a.add(trace.StepNotice, "The agent was stopped before it finished.", nil).Step
}

// End ends the run with a reply to the user or, if it errored, with the error.
func (a *Agent) End(state trace.EndState, text string) {
	kind := trace.StepMessage
	if state == trace.EndErrored {
		kind = trace.StepError
	}
	a.run.Ending = trace.Ending{State: state, Quote: a.add(kind, text, nil)}
}
