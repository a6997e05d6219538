package tracefile

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/trace"
)

const notificationTag = "<task-notification>"

func isNotification(text string) bool {
	return hasAnyPrefix(strings.TrimSpace(text), "<", "[SYSTEM", "A background") && strings.Contains(text, notificationTag)
}

var exitCodeInSummary = plain.Pattern(`exit code:? (-?\d+)`)

// notifications reads the news of background agents and commands.
func (r *claudeReader) notifications(text string, at time.Time) {
	for _, notice := range strings.Split(text, notificationTag)[1:] {
		header, result, _ := strings.Cut(notice, "<result>")
		result, _, _ = cutLast(result, "</result>")
		id, status, summary := tagged(header, "task-id"), tagged(header, "status"), tagged(header, "summary")
		if status == "failed" {
			result = cmp.Or(result, summary)
		}
		r.taskEnded(id, tagged(header, "tool-use-id"), status, result, at)
		if r.shells[id] == 0 {
			continue
		}
		if match := exitCodeInSummary().FindStringSubmatch(summary); match != nil {
			r.shellEnded(id, match[1], "")
		}
	}
}

// taskOutput reads the result of asking after a background agent or command.
func (r *claudeReader) taskOutput(output string, at time.Time) {
	id := tagged(output, "task_id")
	r.taskEnded(id, "", tagged(output, "status"), tagged(output, "output"), at)
	r.shellEnded(id, tagged(output, "exit_code"), tagged(output, "output"))
}

func (r *claudeReader) shellEnded(id, exit, output string) {
	code, err := strconv.Atoi(exit)
	if call := r.callAt(r.shells[id]); call != nil && err == nil {
		call.Output = cmp.Or(r.keep(output, r.limits.output()), call.Output)
		setExit(call, code)
	}
}

// taskOutcome is empty for a status that is not an end.
func taskOutcome(status string) trace.Outcome {
	switch status {
	case "completed":
		return trace.Returned
	case "killed", "stopped", "cancelled", "interrupted":
		return trace.Killed
	case "failed", "error":
		return trace.Errored
	}
	return ""
}

// taskEnded settles a background delegation.
func (r *claudeReader) taskEnded(agentID, callID, status, result string, at time.Time) {
	outcome := taskOutcome(status)
	d := cmp.Or(r.byCall[callID], r.byAgent[agentID])
	if d == nil || outcome == "" {
		return
	}
	r.link(d, agentID)
	r.hear(d.Boundary, outcome, result, at)
}

// killAll settles the background agents that were still running when the user stopped them all.
func (r *claudeReader) killAll(at time.Time) {
	for _, d := range r.delegations {
		if d.Background && d.Outcome == trace.NeverReturned && (d.thread == nil || !d.thread.replied) {
			r.settle(d.Boundary, trace.Killed, "", 0)
		}
	}
	r.say(r.main.agent, trace.StepNotice, at, "The background agents were stopped.")
}
