package shift

import (
	"fmt"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
)

// printed picks the facts that go on paper: a line there is enough for what asks nothing of the reader.
func (s Section) printed(line Line) []Fact {
	if s.Part.Asks() || s.Part == PartHandover {
		return line.Facts
	}
	var facts []Fact
	for _, fact := range line.Facts {
		if fact.Label == labelNote || fact.Label == labelEnded && line.Item.State == model.StateFailed {
			facts = append(facts, fact)
		}
	}
	return facts
}

// standing words a line's status and age.
func (r Report) standing(line Line) string {
	if line.Status == "" {
		return ""
	}
	status := line.Status
	if line.Item != nil && line.Item.SnoozedUntil.IsZero() {
		status = line.Item.Reasons()
	}
	if r.Now.Sub(line.Since) < time.Minute {
		return status + ", just now"
	}
	return status + ", " + plain.Age(r.Now.Sub(line.Since))
}

// summary is the lines under a printed report's title.
func (r Report) summary() []string {
	lines := []string{plain.Join(": ", r.Verdict(), r.Tally()) + "."}
	if r.OnDuty != "" {
		lines = append(lines, "On duty: "+r.OnDuty)
	}
	return lines
}

// Text is the report for a terminal.
func (r Report) Text(zone *time.Location) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Shift change, %s\n%s\n", r.Period(zone), strings.Join(r.summary(), "\n"))
	for _, section := range r.Sections() {
		fmt.Fprintf(&out, "\n%s\n", strings.ToUpper(section.Title()))
		for _, line := range section.Lines {
			fmt.Fprintf(&out, "  %s\n", plain.Join("  ", line.Name, plain.Line(r.standing(line)), plain.Line(line.Text)))
			writeFacts(&out, section.printed(line))
			if command := r.command(section.Part, line); command != "" {
				fmt.Fprintf(&out, "      → %s\n", command)
			}
		}
		if section.More > 0 {
			fmt.Fprintf(&out, "  %s; --limit 0 shows all\n", section.Rest())
		}
	}
	return plain.Text(out.String())
}

// command is what the reader should run for a line, if anything.
func (r Report) command(part Part, line Line) string {
	switch {
	case part == PartQueue:
		return line.Item.Command()
	case part == PartUnplaced:
		return "baton conflicts"
	case part == PartHandover && r.Handover != nil && r.Handover.Yours:
		return "baton shift take"
	}
	return ""
}

// Text is the handover's facts for a terminal.
func (h Handover) Text() string {
	var out strings.Builder
	writeFacts(&out, h.Facts())
	return out.String()
}

// writeFacts indents every line of a text, so that none can pass for a line of the report.
func writeFacts(out *strings.Builder, facts []Fact) {
	last := ""
	for _, fact := range facts {
		for text := range strings.Lines(plain.Text(fact.Text)) {
			label := fact.Label
			if label == last {
				label = ""
			}
			fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("      %-10s %s", label, text), " \n"))
			last = fact.Label
		}
	}
}

// Markdown is the report for pasting into a chat. Nothing that anybody wrote is taken for markup.
func (r Report) Markdown(zone *time.Location) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Shift change, %s\n", r.Period(zone))
	for _, line := range r.summary() {
		fmt.Fprintf(&out, "\n%s\n", plain.Markdown(line))
	}
	for _, section := range r.Sections() {
		fmt.Fprintf(&out, "\n## %s\n\n", section.Title())
		for _, line := range section.Lines {
			lead := plain.Join(" ", line.Name, plain.Markdown(r.standing(line)))
			if lead != "" {
				lead = "**" + lead + "**"
			}
			fmt.Fprintf(&out, "- %s\n", plain.Join(" ", lead, plain.Markdown(line.Text)))
			for _, fact := range section.printed(line) {
				fmt.Fprintf(&out, "  - %s: %s\n", fact.Label, plain.Markdown(fact.Text))
			}
		}
		if section.More > 0 {
			fmt.Fprintf(&out, "- %s\n", section.Rest())
		}
	}
	return out.String()
}
