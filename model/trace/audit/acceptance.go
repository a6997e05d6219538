package audit

import (
	"strings"

	"baton/model/readback"
	"baton/model/trace"
)

func (e *exam) acceptance() []Finding {
	switch e.Answer {
	case trace.AnswerAccepted:
		return []Finding{found(OK, "The receiver took the task on explicitly, without restating it.").at(e.AnswerStep)}
	case trace.AnswerAsked:
		return []Finding{found(OK, "The receiver asked for more before going on.").at(e.AnswerStep)}
	case trace.AnswerRejected:
		return []Finding{found(Concern, "The receiver rejected the task.").at(e.AnswerStep)}
	}
	if e.seen && len(e.own.Calls) == 0 && e.Kind == trace.Delegation {
		if question, asked := e.prose(e.Report.Text).AsksBack(); asked {
			return []Finding{found(Concern, "The receiver did not start, and asked: %s", quote(question)).at(e.Report.Step)}
		}
	}
	if step := e.readBack(); step != 0 {
		return []Finding{found(OK, "The receiver read the brief back before its first change.").at(step)}
	}
	if len(e.Steps) == 0 || !e.run.Records(trace.AspectMessages) {
		return []Finding{runWide("The log does not show how the receiver began.").at(e.Start)}
	}
	return []Finding{runWide("No read-back: the receiver just carried on, as agents do where nothing asks for one.").at(e.Steps[0])}
}

// readBack finds a read-back among the receiver's opening words.
func (e *exam) readBack() trace.StepID {
	const opening = 10
	for _, id := range e.Steps[:min(opening, len(e.Steps))] {
		step := e.run.Step(id)
		if len(e.own.Writes) > 0 && e.own.Writes[0].Step < id {
			break
		}
		if step.Kind != trace.StepMessage || id == e.Report.Step || !strings.Contains(strings.ToLower(step.Text), "goal") {
			continue
		}
		if reply, err := readback.Find(step.Text); err == nil && reply.ReadBack != nil {
			return id
		}
	}
	return 0
}
