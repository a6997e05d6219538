package audit

import (
	"slices"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

func (e *exam) checks() []Finding {
	if e.unreadable() {
		return []Finding{e.noBrief().at(e.Start)}
	}
	var findings []Finding
	// A summary recounts checks, and a plan proposes them; neither orders one.
	if e.Kind != trace.Compaction && (!e.asksForWriting || len(e.code()) > 0) {
		for _, request := range e.requests {
			findings = append(findings, e.requested(request, "The brief").at(e.Start))
		}
	}
	if len(findings) > 0 {
		return findings
	}
	none := found(OK, "The %s asks for no check", e.briefWord())
	switch names, steps := fileList(e.code()); {
	case len(e.team.Checks) > 0:
		run := e.team.Checks[len(e.team.Checks)-1]
		none.Text += "; " + code(run.Command) + " ran anyway and " + ended(run)
		none = none.at(run.Step)
	case len(steps) > 0 && e.seen && len(e.team.Scripts) == 0:
		none.Text += ", and none followed the edits to " + names
		none = none.at(steps...)
	}
	none.Text += "."
	return []Finding{none.at(e.Start)}
}

// code lists the writes that a check could be sensitive to.
func (e *exam) code() []activity.Touch {
	return where(e.team.Writes, activity.Touch.Matters)
}

func ended(run activity.Check) string {
	if run.Status == "" {
		return "its result is not in the log"
	}
	return string(run.Status)
}

func (e *exam) requested(request prose.Request, asker string) Finding {
	if request.Kind == "" && request.Command == "" {
		if e.seen && len(e.team.Calls) == 0 && e.Kind == trace.Delegation && !request.Optional {
			return found(Concern, "%s asks %s and the receiver called no tool.", asker, quote(request.Text))
		}
		return found(Unknown, "%s asks %s and no command stands for that; judge it from the steps.", asker, quote(request.Text))
	}
	asked := asker + " asks for the " + string(request.Kind)
	if request.Command != "" {
		asked = asker + " asks for " + code(request.Command)
	}
	alike := where(e.team.Checks, func(c activity.Check) bool { return request.Kind != "" && c.Shows(request.Kind) })
	runs := where(alike, func(c activity.Check) bool {
		return request.Command == "" || activity.Covers(c.Command, request.Command)
	})
	if len(runs) > 0 {
		return e.outcomeOf(runs[len(runs)-1], asked)
	}
	if i := slices.IndexFunc(e.team.Commands, func(c activity.Command) bool { return activity.Covers(c.Text, request.Command) }); i >= 0 {
		return found(OK, "%s, and it ran.", asked).at(e.team.Commands[i].Step)
	}
	switch {
	case !e.seen:
		return found(Unknown, "%s; the log is too incomplete to show whether it ran.", asked)
	case len(alike) > 0:
		instead, verdict := alike[len(alike)-1], Unknown
		if instead.Narrows(activity.Check{Kind: request.Kind, Command: request.Command}) && !request.Optional {
			verdict = Concern
		}
		return found(verdict, "%s; only %s ran, and %s.", asked, code(instead.Command), ended(instead)).at(instead.Step)
	case len(e.team.Scripts) > 0:
		return found(Unknown, "%s, which never ran by that name; a script may have run it.", asked).at(last(e.team.Scripts, mostListed)...)
	case request.Optional:
		return found(Unknown, "%s, which never ran, but leaves a choice: %s", asked, quote(request.Text))
	}
	return found(Concern, "%s, which never ran.", asked)
}

func (e *exam) outcomeOf(run activity.Check, asked string) Finding {
	names, edits := fileList(activity.After(e.code(), run.Step))
	switch {
	case run.Status == model.Failed && len(e.code()) > 0:
		return found(Concern, "%s, and its last run failed.", asked).at(run.Step)
	case len(edits) > 0:
		return found(Concern, "%s, which was not run again after %s changed.", asked, names).at(edits[0], run.Step)
	}
	return found(OK, "%s; it ran and %s.", asked, ended(run)).at(run.Step)
}
