package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
)

// mostDrawn keeps a diagram within what Mermaid will render.
const mostDrawn = 100

// diagram is a Mermaid sequence diagram. Participants get ids of its own making, so no name is ever syntax.
type diagram struct {
	keys  []string
	head  []string
	lines []timedLine
}

type timedLine struct {
	at   int64
	text string
}

func (d *diagram) participant(key, name string) string {
	i := slices.Index(d.keys, key)
	if i < 0 {
		i, d.keys = len(d.keys), append(d.keys, key)
		d.head = append(d.head, fmt.Sprintf("participant p%d as %s", i, label(name)))
	}
	return fmt.Sprintf("p%d", i)
}

func (d *diagram) add(at int64, lead, text string) {
	d.lines = append(d.lines, timedLine{at, lead + ": " + label(text)})
}

func (d *diagram) String() string {
	slices.SortStableFunc(d.lines, func(a, b timedLine) int { return cmp.Compare(a.at, b.at) })
	lines := append([]string{"sequenceDiagram"}, d.head...)
	for _, line := range d.lines {
		lines = append(lines, line.text)
	}
	return strings.Join(lines, "\n    ")
}

// label writes as an entity every character that Mermaid could act on.
func label(text string) string {
	const longest = 60
	var safe strings.Builder
	for _, r := range cmp.Or(plain.Clip(text, longest), "?") {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,_/?-", r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, "#%d;", r)
		}
	}
	return safe.String()
}

// runMermaid draws who handed what to whom. Of a long run it keeps the boundaries that most need a look.
func runMermaid(a *audit.Audit) string {
	var d diagram
	boundaries, lookUps := a.Sorted(audit.ByConcern)
	drawn := append(boundaries, lookUps...)[:min(len(a.Boundaries), mostDrawn)]
	slices.SortFunc(drawn, func(a, b audit.Boundary) int { return a.Number - b.Number })
	end := int64(len(a.Steps) + 1)
	for _, b := range drawn {
		from, to := d.participant(b.From, b.From), d.participant(b.To, b.To)
		if b.Kind == trace.Compaction {
			d.add(int64(b.Start), "Note over "+from, fmt.Sprintf("%d. history compacted", b.Number))
			continue
		}
		d.add(int64(b.Start), from+"->>"+to, fmt.Sprintf("%d. %s", b.Number, cmp.Or(Subject(b.Boundary), string(b.Kind))))
		if b.Review.Has(audit.MarkDecisive) {
			d.add(int64(b.Start), "Note over "+from+","+to, "decisive boundary")
		}
		outcome := fmt.Sprintf("%d. %s", b.Number, Outcome(b.Outcome))
		if concerns := b.Answers.Count(audit.Concern); concerns > 0 {
			outcome += ", " + plain.Count(concerns, "concern")
		}
		switch at := cmp.Or(int64(b.End), end); {
		case b.Outcome.Unfinished():
			d.add(at, to+"--x"+from, outcome)
		case b.Kind == trace.Delegation && b.Outcome == trace.Returned:
			d.add(at, to+"-->>"+from, outcome)
		}
	}
	if left := len(a.Boundaries) - len(drawn); left > 0 {
		d.add(end, "Note over p0", plain.Count(left, "more boundary")+" not drawn")
	}
	return d.String()
}

func handoffMermaid(h *audit.Handoff) string {
	var d diagram
	giver, receiver := d.participant(h.From, h.From), d.participant(h.To, h.To)
	for _, e := range h.Events[max(len(h.Events)-mostDrawn, 0):] {
		actor := d.participant(e.By.Name, e.By.Name)
		lead := "Note over " + actor
		switch e.Change.(type) {
		case model.Offered:
			lead = actor + "->>" + receiver
		case model.Answered, model.RepairAsked, model.Submitted:
			if actor != giver {
				lead = actor + "-->>" + giver
			}
		}
		d.add(e.Seq, lead, e.Change.Describe())
	}
	return d.String()
}
