package checklist

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/widget"
)

// filesUnderScope is how many changed files are listed before the other gates. The rest follow those.
const filesUnderScope = 5

// workRows hold the work to its contract: what Baton saw, what the agent says, and what a reviewer must confirm.
func (p *Pane) workRows() []row {
	observed := row{label: "Observed by Baton"}
	switch {
	case p.unseen != nil:
		why := p.unseen.Error()
		return []row{observed, {id: "scope", mark: widget.Warning, label: "Gates", text: why, detail: p.facts(tell("Error", why), tell("Next", keys.For(keys.ChecklistLook)+" looks again"))}}
	case p.report == nil:
		return []row{observed, {id: "scope", mark: widget.Pending, label: "Gates", text: "looking at the checkout…", detail: p.facts(tell("Gates", "Baton is comparing the checkout with the packet."))}}
	}
	commands := p.gateRows(func(g gate.Gate) bool { return g.Command != "" })
	manual := p.gateRows(func(g gate.Gate) bool { return g.Manual })
	if p.dossier.Acceptance == nil {
		return section(row{label: "Once accepted, the work is held to"}, commands, manual)
	}
	files := p.fileRows()
	first := min(len(files), filesUnderScope)
	return slices.Concat(
		section(observed, p.gateRows(func(g gate.Gate) bool { return g.Kind == gate.Scope }), files[:first], commands, p.breachRows()),
		section(row{label: "Claimed by " + p.dossier.Receiver()}, p.gateRows(func(g gate.Gate) bool { return g.Kind == gate.Result }), p.progressRows()),
		section(row{label: "For a reviewer to confirm"}, manual),
		section(row{label: "More changed files"}, files[first:]))
}

func (p *Pane) gateRows(keep func(gate.Gate) bool) []row {
	var rows []row
	for _, g := range p.report.Gates.Where(keep) {
		r := row{id: g.ID, gate: g, mark: widget.StatusMark(g.Status), label: plain.Capital(string(g.Kind)), text: g.Label(), word: g.Word()}
		if g.Status == model.Failed && !g.Open() {
			r.reason = model.ReasonGateFailed
		}
		switch {
		case g.Kind == gate.Scope:
			p.asScope(&r)
		case g.Kind == gate.Result:
			p.asResult(&r)
		case g.Manual:
			p.asManual(&r)
		default:
			p.asCommand(&r)
		}
		if g.Override != nil {
			r.mark, r.word = widget.Warning, g.Word()
		}
		rows = append(rows, r)
	}
	return rows
}

func (p *Pane) asScope(r *row) {
	r.text = strings.TrimPrefix(r.gate.Detail, "not applicable: ")
	if r.gate.Status == gate.NotApplicable {
		r.mark = widget.Blank
	}
	r.detail = p.facts(tell("Observed", r.gate.Detail), tell("Outside", p.report.OutsideScope...),
		tell("Scope", model.List(p.dossier.binding.Scope)), tell("Excluded", model.List(p.dossier.binding.OutOfScope)), tell("By others", model.Sample(p.report.Upstream)))
}

func (p *Pane) asCommand(r *row) {
	g, t := r.gate, p.Theme
	switch {
	case g.Stale && g.Status == model.NotRun:
		r.mark, r.word = widget.Warning, "stale pass"
	case g.Claimed == model.Passed && g.Status == model.NotRun:
		r.word = "only claimed"
	case g.Claimed == model.Passed && g.Status == model.Failed:
		r.word = "failed, claimed passed"
	}
	if g.Trusted {
		r.word = "trusted · " + r.word
	}
	observed := g.Detail
	if g.Run != nil {
		observed += " (" + p.stamp(g.Run.Stamp) + ")"
	}
	wording := g.Text
	if strings.Trim(wording, "` ") == g.Command {
		wording = ""
	}
	r.detail = func(width, height int) []string {
		lines := slices.Concat(widget.Hang(t.Muted.Render("$ "), g.Command, t.Code, width), r.mark.Say(t, observed, width), widget.Labelled(t, "Checks", t.Text, width, wording))
		if g.Run == nil {
			return lines
		}
		return append(lines, widget.Output(t, g.Run.Output, width, height-len(lines))...)
	}
}

func (p *Pane) asManual(r *row) {
	g := r.gate
	if g.Kind == gate.DoneCriteria {
		r.label = "Done criterion"
	}
	switch {
	case g.Ticked != nil:
		r.word = "ticked by " + g.Ticked.By.Name
	case p.dossier.State == model.StateSubmitted && !g.Open():
		r.word, r.reason = "to tick", unconfirmed
	default:
		r.word = "not ticked"
	}
	r.detail = p.facts(tell("Must hold", g.Text), tell("Standing", g.Detail))
}

// asResult never draws a tick: a result is the agent's own word.
func (p *Pane) asResult(r *row) {
	s := p.dossier.Work.Submission
	if s == nil || r.gate.Status == model.NotRun {
		r.text, r.word, r.detail = r.gate.Detail, "", p.facts(tell("Result", r.gate.Detail+"; "+keys.For(keys.Paste)+" takes one from the agent's reply"))
		return
	}
	if r.word = "claims " + string(s.Result.Status); r.mark == widget.Pass {
		r.mark = widget.Claim
	}
	if p.dossier.State == model.StateSubmitted {
		r.reason = cmp.Or(r.reason, model.ReasonResult)
	}
	checks := plain.Strings(s.Result.Checks)
	var output bytes.Buffer
	_ = json.Indent(&output, s.Result.Output, "", "  ") // no output leaves it empty
	r.detail = p.facts(tell("Summary", s.Result.Summary), tell("Claim", r.gate.Detail+" ("+widget.Ago(p.Desk.Now(), s.At)+")"), tell("Checks", checks...), tell("Output", output.String()))
}

func fileMark(file gate.File) widget.Mark {
	switch {
	case file.Place.Breaks():
		return widget.Fail
	case file.Place == gate.Shared:
		return widget.Blank
	}
	return widget.Pass
}

// fileRows list the files that break the scope first. They stand for the scope gate, which can be overridden from them.
func (p *Pane) fileRows() []row {
	scope, _ := p.report.Gates.Find(string(gate.Scope))
	var breaking, others []row
	for _, file := range p.report.Files {
		r := row{id: "file " + file.Path, file: file, mark: fileMark(file), label: string(file.Action), text: file.Path, word: plain.Words(file.Place)}
		r.detail = func(width, height int) []string { return fileDetail(p.Theme, file, p.diff.text, width, height) }
		if file.Place == gate.Shared {
			r.word = "scope of " + file.Handoff.String()
		}
		if !file.Place.Breaks() {
			others = append(others, r)
			continue
		}
		if r.gate = scope; !scope.Open() {
			r.reason = model.ReasonScopeBreach
		}
		breaking = append(breaking, r)
	}
	return append(breaking, others...)
}

func (p *Pane) breachRows() []row {
	breaches := p.report.Breaches
	if len(breaches) == 0 {
		return nil
	}
	var calls []fact
	denied := 0
	for _, b := range slices.Backward(breaches) {
		if calls = append(calls, tell(widget.Ago(p.Desk.Now(), b.At), b.By.Name+" "+b.Describe())); b.Denied {
			denied++
		}
	}
	r := row{id: "breaches", mark: widget.Warning, label: "Tool breaches", text: breaches[len(breaches)-1].Describe(), word: fmt.Sprint(denied, " stopped"), detail: p.facts(calls...)}
	if through := len(breaches) - denied; through > 0 {
		r.mark, r.word, r.reason = widget.Fail, fmt.Sprint(through, " let through"), model.ReasonToolBreach
	}
	return []row{r}
}

func (p *Pane) progressRows() []row {
	steps := p.dossier.steps
	if len(steps) == 0 {
		return nil
	}
	var counts []string
	var facts []fact
	for _, status := range model.StepStatuses() {
		var texts []string
		for _, step := range steps {
			if step.Status == status {
				texts = append(texts, step.Text)
			}
		}
		if name := plain.Words(status); len(texts) > 0 {
			counts, facts = append(counts, fmt.Sprint(len(texts), " ", name)), append(facts, tell(plain.Capital(name), texts...))
		}
	}
	return []row{{id: "progress", mark: widget.Claim, label: "Progress", text: strings.Join(counts, ", "), word: plain.Count(len(steps), "step"), detail: p.facts(facts...)}}
}
