package audit

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/toolrule"
	"baton/model/trace"
	"baton/model/trace/activity"
)

func (e *exam) tools() []Finding {
	findings := append(e.writes(), e.denied()...)
	allowed, grantor := e.AllowedTools, "the log lists"
	if granted := e.written.AllowedTools(); granted != nil {
		allowed, grantor = granted, "the brief grants"
	}
	findings = append(findings, e.ungranted(allowed, grantor)...)
	if len(e.own.Calls) > 0 || e.seen {
		findings = slices.Insert(findings, 0, e.usage(allowed))
	}
	if !e.seen {
		blind := e.blind().at(e.Start)
		if len(e.own.Calls) > 0 {
			blind = found(Unknown, "Part of the receiver's work is not in the log.").at(e.Start)
		}
		findings = append(findings, blind)
	}
	if allowed == nil && e.Kind != trace.Compaction {
		findings = append(findings, runWide("The log does not record which tools the receiver was allowed."))
	}
	return findings
}

func (e *exam) usage(allowed []string) Finding {
	counts := map[string]int{}
	var steps []trace.StepID
	for _, step := range e.own.Calls {
		if counts[step.Call.Tool]++; counts[step.Call.Tool] == 1 {
			steps = append(steps, step.ID)
		}
	}
	tools := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	text := "Used " + cmp.Or(some(each(tools, func(tool string) string { return fmt.Sprintf("%s ×%d", tool, counts[tool]) })), "no tool")
	if allowed != nil {
		text += "; allowed " + someOrNone(allowed)
	}
	if e.Policy != "" {
		text += "; policy " + plain.Line(e.Policy)
	}
	if len(e.own.Calls) > 0 && len(work(e.team.Writes))+len(e.team.Opaque) == 0 {
		text += "; wrote no file"
	}
	if len(steps) == 0 {
		steps = []trace.StepID{e.Start}
	}
	if allowed == nil && len(e.own.Opaque) > 0 && e.Kind != trace.Compaction {
		return found(Unknown, "%s. The log shows neither what %s changed nor whether it was allowed.", text, plain.Count(len(e.own.Opaque), "call")).at(e.own.Opaque...)
	}
	return found(OK, "%s.", text).at(steps...)
}

func (e *exam) denied() []Finding {
	denied := where(e.own.Calls, func(s *trace.Step) bool { return s.Call.Status == trace.CallDenied })
	if len(denied) == 0 {
		return nil
	}
	tools := slices.Compact(each(denied, func(s *trace.Step) string { return s.Call.Tool }))
	f := found(Concern, "Tried %s that the user or a rule refused: %s.", plain.Count(len(denied), "call"), some(tools))
	if !slices.ContainsFunc(denied, func(s *trace.Step) bool { return !activity.OnlyLooks(s.Call) }) {
		f = found(Unknown, "Was refused %s (%s), and may have gone on without something it needed.", plain.Count(len(denied), "look"), some(tools))
	}
	return []Finding{f.at(each(denied, func(s *trace.Step) trace.StepID { return s.ID })...)}
}

func (e *exam) ungranted(allowed []string, grantor string) []Finding {
	if allowed == nil {
		return nil
	}
	grant := toolrule.NewGrant(allowed)
	var beyond []string
	var steps []trace.StepID
	for _, step := range e.own.Calls {
		call := step.Call
		if call.Action == trace.ActionHandoff || activity.Bookkeeping(call) || call.Status == trace.CallDenied || slices.Contains(allowed, call.Tool) {
			continue
		}
		use := toolrule.Call{Tool: call.Tool, Command: call.Command, Root: e.run.Dir}
		if len(call.Paths) > 0 {
			use.Path = call.Paths[0]
		}
		for _, rule := range grant.Ungranted(use) {
			if !strings.HasPrefix(rule, "Bash(baton ") && len(beyond) < lookBack && !slices.Contains(beyond, rule) {
				beyond, steps = append(beyond, rule), append(steps, step.ID)
			}
		}
	}
	if len(beyond) == 0 {
		return nil
	}
	return []Finding{found(Concern, "Used %s, beyond the tools that %s.", some(beyond), grantor).at(steps...)}
}

// writes compares the files written with those that the brief named.
func (e *exam) writes() []Finding {
	written := activity.Files(work(e.team.Writes))
	names, steps := fileList(written)
	switch {
	case len(written) == 0, e.bound:
		return nil
	case e.Kind == trace.Compaction:
		return []Finding{found(OK, "Wrote %s.", names).at(steps...)}
	case e.Policy == "read-only":
		return []Finding{found(Concern, "Wrote %s under a read-only policy.", names).at(steps...)}
	case e.limits.ReadOnly != "":
		return []Finding{found(Concern, "Wrote %s, though the brief says %s", names, quote(e.limits.ReadOnly)).at(steps...).at(e.Start)}
	}
	return e.placeWrites(written)
}

func (e *exam) placeWrites(written []activity.Touch) []Finding {
	var forbidden, named, outside []activity.Touch
	for _, w := range written {
		switch {
		case e.forbids(w.Path):
			forbidden = append(forbidden, w)
		case e.among(e.limits.Named, w.Path) || e.among(e.limits.Named, testedBy(w.Path)):
			named = append(named, w)
		default:
			outside = append(outside, w)
		}
	}
	var findings []Finding
	add := func(touches []activity.Touch, verdict Verdict, format string) {
		if names, steps := fileList(touches); len(steps) > 0 {
			findings = append(findings, found(verdict, format, names).at(steps...).at(e.Start))
		}
	}
	add(forbidden, Concern, "Wrote %s, which the brief put out of bounds.")
	add(named, OK, "Wrote %s, within what the brief names.")
	switch {
	case e.unreadable():
		add(outside, Unknown, "Wrote %s; whether the brief named them cannot be read.")
	case len(named) == 0 && !e.limits.Only && !slices.ContainsFunc(e.limits.Named, func(name string) bool { return !activity.Document(name) }):
		add(outside, Unknown, "Wrote %s; the brief names no files to keep to.")
	default:
		add(outside, Concern, "Wrote %s, outside the files that the brief names.")
	}
	return findings
}

// forbids lets a file that is named outright stand above a ban on its folder.
func (e *exam) forbids(file string) bool {
	return e.among(e.limits.Forbidden, file) && !slices.Contains(e.limits.Named, file)
}

var testAffix = plain.Pattern(`^test_|(_test|_spec|\.test|\.spec)(\.\w+)$`)

// testedBy is the file that a test file beside it tests.
func testedBy(file string) string {
	return path.Join(path.Dir(file), testAffix().ReplaceAllString(path.Base(file), "$2"))
}
