package stats

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/evals"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// open narrows the inbox to the handoffs behind a figure, or opens a run whose review is.
func open(g evals.Group, all bool) tea.Cmd {
	return pane.Compute(new(pane.Slot), g.Behind, func(cases []evals.Case) tea.Cmd { return openCases(g, cases, all) })
}

func openCases(g evals.Group, cases []evals.Case, all bool) tea.Cmd {
	title := g.Title
	if !all && !g.Clean() {
		cases = slices.DeleteFunc(cases, func(c evals.Case) bool { return !c.Against })
		if g.Better == evals.Higher {
			title = "Missed: " + title
		}
	}
	if g.Label != "" {
		title += ", " + g.Label
	}
	var places []widget.Choice
	targets := map[string]pane.Target{}
	offer := func(name string, target pane.Target) {
		places, targets[name] = append(places, widget.Choice{Value: name}), target
	}
	if ids := evals.HandoffsOf(cases); len(ids) > 0 {
		offer(plain.Count(len(ids), "handoff"), pane.Target{Pane: pane.Inbox, Only: ids, Title: title})
	}
	for _, c := range cases {
		if c.Trace != 0 {
			offer("the run "+c.Name(), pane.Target{Pane: pane.Trace, Run: c.Trace})
		}
	}
	switch len(places) {
	case 0:
		return pane.Notify("No handoff is behind this; `baton conflicts --all` shows " + elsewhere(cases))
	case 1:
		return pane.Go(targets[places[0].Value])
	}
	return pane.Open(&widget.Picker{Title: "Open what is behind it", Choices: places, OnPick: func(name string) tea.Cmd { return pane.Go(targets[name]) }})
}

// elsewhere names the cases that are traces or conflicts, and so have no row in the inbox.
func elsewhere(cases []evals.Case) string {
	var names []string
	for _, c := range cases {
		if c.Handoff == 0 {
			names = append(names, c.Name())
		}
	}
	return model.Sample(names)
}
