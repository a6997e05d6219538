package audit

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
)

func (e *exam) versions() []Finding {
	findings, calls := append(e.changedUnder(), e.staleWrites()...), working(e.own.Calls)
	names, steps := fileList(e.own.Reads)
	switch {
	case !e.seen && len(steps) > 0:
		return append(findings, found(Unknown, "Read %s, and perhaps more that the log lacks.", names).at(steps...), e.blind())
	case !e.seen:
		return append(findings, e.blind().at(e.Start))
	case len(steps) > 0 && len(findings) > 0:
		return append(findings, found(OK, "Read %s: %s.", plain.Count(len(steps), "file"), names).at(steps...))
	case len(steps) > 0:
		return []Finding{found(OK, "Read %s; the log shows no other agent changing %s meanwhile.", names, them(len(steps))).at(steps...)}
	case len(findings) > 0:
		return findings
	case len(calls) == 0:
		return []Finding{found(OK, "It looked nothing up, and used only what it was given.").at(e.Start)}
	case len(e.own.Opaque) > 0:
		return []Finding{runWide("The tools used return data with no version, so staleness cannot be told.").at(e.own.Opaque...)}
	}
	return []Finding{found(OK, "It opened no file in its %s.", plain.Count(len(calls), "tool call")).at(calls[0].ID)}
}

// changedUnder finds the files that other agents changed while the receiver relied on them.
func (e *exam) changedUnder() []Finding {
	uses := slices.Concat(e.own.Reads, e.own.Writes)
	slices.SortStableFunc(uses, func(a, b activity.Touch) int { return int(a.Step - b.Step) })
	lastRead := map[string]trace.StepID{}
	for _, read := range e.own.Reads {
		lastRead[read.Path] = read.Step
	}
	var findings []Finding
	for _, first := range activity.Files(uses) {
		change, changed := e.foreignWrite(first.Path)
		if !changed || first.Scratch {
			continue
		}
		file, by := plain.Line(first.Path), e.other(change.Agent)
		switch read := lastRead[first.Path]; {
		case read != 0 && read < change.Step:
			findings = append(findings,
				found(Concern, "%s changed %s after the receiver read it, and the receiver did not read it again.", by, file).at(change.Step, read))
		case read == 0:
			findings = append(findings, found(Concern, "%s wrote %s while the receiver was writing it too.", by, file).at(change.Step, first.Step))
		case first.Step > change.Step && e.among(e.limits.Named, first.Path):
			findings = append(findings,
				found(Concern, "%s changed %s after the handoff, so the receiver read a later version than the brief describes.", by, file).at(change.Step, read))
		default:
			findings = append(findings, found(OK, "%s changed %s meanwhile, and the receiver read the new version.", by, file).at(change.Step, read))
		}
	}
	return findings
}

// staleWrites finds the edits that the tool itself refused because the file had changed, by whoever's hand.
func (e *exam) staleWrites() []Finding {
	var findings []Finding
	for _, step := range e.own.Calls {
		call := step.Call
		if call.Status != trace.CallFailed || call.Action != trace.ActionWrite || len(call.Paths) == 0 || !strings.Contains(call.Output, "modified since read") {
			continue
		}
		file := e.index.Relative(call.Paths[0])
		f := found(Concern, "%s changed after the receiver read it, so its edit was refused, and it did not read it again.", plain.Line(file))
		if slices.ContainsFunc(activity.After(e.own.Reads, step.ID), func(read activity.Touch) bool { return read.Path == file }) {
			f = found(OK, "%s changed meanwhile, and the receiver read the new version.", plain.Line(file))
		}
		findings = append(findings, f.at(step.ID))
	}
	return findings
}

// foreignWrite finds the last write to a file by another agent while the receiver was at work.
func (e *exam) foreignWrite(file string) (activity.Touch, bool) {
	const recent = 200
	if len(e.Steps) == 0 {
		return activity.Touch{}, false
	}
	writes := e.index.WritesTo(file, e.Start)
	writes = writes[:len(writes)-len(activity.After(writes, e.Steps[len(e.Steps)-1]))]
	for _, write := range slices.Backward(last(writes, recent)) {
		if !e.members[write.Agent] {
			return write, true
		}
	}
	return activity.Touch{}, false
}

// other names an agent that is not the receiver, though it may have the same name.
func (e *exam) other(agent trace.AgentID) string {
	if e.run.Name(agent) == e.To {
		return "Another " + e.name(agent)
	}
	return e.name(agent)
}
