package trace

import (
	"slices"
	"sync"

	"baton/model/secret"
)

// Mask replaces the secrets in everything that the log supplied.
func (r *Run) Mask() {
	mask(&r.Title, &r.Dir, &r.Branch, &r.Ask.Text, &r.Ending.Text)
	if r.Label != nil {
		mask(&r.Label.Agent, &r.Label.Reason, &r.Label.Expected)
	}
	for i := range r.Agents {
		mask(&r.Agents[i].Name, &r.Agents[i].Key)
	}
	for i := range r.Aborted {
		mask(&r.Aborted[i].To, &r.Aborted[i].Text)
	}
	for i := range r.Warnings {
		mask(&r.Warnings[i].First)
	}
	const perWorker = 2048
	var workers sync.WaitGroup
	for boundaries := range slices.Chunk(r.Boundaries, perWorker) {
		workers.Go(func() { maskBoundaries(boundaries) })
	}
	for steps := range slices.Chunk(r.Steps, perWorker) {
		workers.Go(func() { maskSteps(steps) })
	}
	workers.Wait()
}

func maskBoundaries(boundaries []Boundary) {
	for i := range boundaries {
		b := &boundaries[i]
		mask(&b.From, &b.To, &b.Title, &b.Policy, &b.Brief.Text, &b.Report.Text, &b.LastWords.Text)
		maskEach(b.AllowedTools)
	}
}

func maskSteps(steps []Step) {
	for i := range steps {
		mask(&steps[i].Text)
		if call := steps[i].Call; call != nil {
			mask(&call.Tool, &call.Command, &call.Input, &call.Output)
			maskEach(call.Paths)
			for j := range call.Todos {
				mask(&call.Todos[j].Text)
			}
		}
	}
}

func mask(texts ...*string) {
	for _, text := range texts {
		*text = secret.Mask(*text)
	}
}

func maskEach(texts []string) {
	for i := range texts {
		mask(&texts[i])
	}
}
