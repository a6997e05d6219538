package review

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/trace"
	"baton/ui/widget"
)

// entry is one step of a run or one event of a handoff, as the transcript shows it.
type entry struct {
	number int64
	at     time.Time
	who    string
	// agent tells apart participants that share a name, and lane colours them by name.
	agent, lane int
	// label says what sort of entry it is, and text what it says.
	label, text string
	// detail is folded away until asked for.
	detail []string
	// mark and result say how a call went, if not well.
	mark   widget.Mark
	result string
	// brief entries take one line while folded.
	brief bool
}

// source gives entries on demand, so that opening a long transcript costs nothing.
type source struct {
	noun  string
	count int
	at    func(i int) entry
}

func (e entry) holds(lowerQuery string) bool {
	for _, text := range append([]string{e.label, e.text}, e.detail...) {
		if strings.Contains(strings.ToLower(text), lowerQuery) {
			return true
		}
	}
	return false
}

func stepSource(run *trace.Run) source {
	lanes := laneNumbers(run)
	return source{noun: "step", count: len(run.Steps), at: func(i int) entry {
		step := &run.Steps[i]
		e := entry{number: int64(step.ID), at: step.At, who: run.Name(step.Agent), agent: int(step.Agent), lane: lanes[step.Agent], text: step.Text}
		switch step.Kind {
		case trace.StepCall:
			e.describeCall(step.Call, run.Dir)
		case trace.StepMessage:
		case trace.StepUser:
			e.label = "User:"
		case trace.StepError, trace.StepInterruption:
			e.label, e.mark = string(step.Kind)+":", widget.Fail
		default:
			e.label, e.brief = string(step.Kind)+":", step.Kind != trace.StepSummary
		}
		return e
	}}
}

func (e *entry) describeCall(call *trace.Call, dir string) {
	paths := make([]string, len(call.Paths))
	for i, path := range call.Paths {
		paths[i] = strings.TrimPrefix(path, dir+"/")
	}
	e.label, e.brief = call.Tool, true
	e.text = cmp.Or(call.Command, strings.Join(paths, " "), call.Input)
	if call.Input != e.text {
		e.addDetail(call.Input)
	}
	for _, todo := range call.Todos {
		e.addDetail(fmt.Sprintf("[%s] %s", plain.Words(todo.Status), todo.Text))
	}
	e.addDetail(call.Output)
	switch {
	case call.Exit != nil && *call.Exit != 0:
		e.mark, e.result = widget.Fail, fmt.Sprint("exit ", *call.Exit)
	case call.Status == trace.CallFailed, call.Status == trace.CallDenied:
		e.mark, e.result = widget.Fail, string(call.Status)
	case call.Status == trace.CallNoResult:
		e.mark, e.result = widget.Unsure, "no result"
	}
}

func (e *entry) addDetail(text string) {
	if text = strings.TrimRight(text, "\n"); text != "" {
		e.detail = append(e.detail, text)
	}
}

func eventSource(events []model.Event) source {
	agents := map[string]int{}
	for _, event := range events {
		if _, known := agents[event.By.Name]; !known {
			agents[event.By.Name] = len(agents)
		}
	}
	// Every frame asks again, and writing a packet out takes longer than drawing one.
	made := map[int]entry{}
	return source{noun: "event", count: len(events), at: func(i int) entry {
		if e, known := made[i]; known {
			return e
		}
		event, agent := events[i], agents[events[i].By.Name]
		e := entry{number: event.Seq, at: event.At, who: event.By.Name, agent: agent, lane: agent, text: event.Change.Describe()}
		for _, detail := range eventDetail(event) {
			e.addDetail(detail)
		}
		made[i] = e
		return e
	}}
}

// eventDetail is what an event holds beyond its one line.
func eventDetail(event model.Event) []string {
	var lines []string
	switch change := event.Change.(type) {
	case model.Saved:
		lines = append(lines, packetfile.Markdown(change.Packet))
	case model.Offered:
		for _, pin := range change.Pins {
			lines = append(lines, "pinned "+pin.String())
		}
	case model.Answered:
		for _, v := range change.Verdicts {
			lines = append(lines, fmt.Sprintf("%s, %s: %s", v.Point, v.Verdict, v.Reason))
		}
	case model.Submitted:
		for _, check := range change.Result.Checks {
			lines = append(lines, "claims "+check.String())
		}
		lines = append(lines, string(change.Result.Output))
	case model.CommandRan:
		lines = append(lines, change.Output)
	case model.ScopeChecked:
		lines = change.Files
	}
	return lines
}
