package shift

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
)

// Part names a section of a report.
type Part string

// The parts, in the order shown.
const (
	PartHandover  Part = "Handover"
	PartQueue     Part = "Needs a decision"
	PartUnplaced  Part = "Conflicts with no handoff"
	PartSnoozed   Part = "Snoozed"
	PartInFlight  Part = "In flight"
	PartFiles     Part = "Handoff files changed"
	PartDecisions Part = "Decisions made"
	PartFinished  Part = "Finished"
	PartSubagents Part = "Subagents"
)

// Section is one part of a report, as every door lays it out.
type Section struct {
	Part Part
	// Count is how many there are, in words; More is how many of them Lines leaves out.
	Count string
	More  int
	Lines []Line
}

// Line is one thing in a section.
type Line struct {
	// Name is an id, Status a few words, and Text a title.
	Name, Status, Text string
	Handoff            model.ID
	Since              time.Time
	Facts              []Fact
	// Item is set if the line is a handoff.
	Item *Item
}

// Sections lays the report out, leaving out the parts that are empty.
func (r Report) Sections() []Section {
	var sections []Section
	add := func(part Part, total int, how string, lines []Line) {
		if len(lines) > 0 {
			sections = append(sections, Section{part, cmp.Or(how, strconv.Itoa(total)), total - len(lines), lines})
		}
	}
	for _, h := range []*Handover{r.Handover, r.Held} {
		if h != nil && len(sections) == 0 {
			sections = append(sections, Section{Part: PartHandover, Lines: []Line{{Name: h.ID.String(), Text: h.Heading(), Handoff: h.ID, Facts: h.Facts()}}})
		}
	}
	ended, how := r.Totals.Ended()
	add(PartQueue, len(r.NeedsYou), "", itemLines(r.NeedsYou))
	add(PartUnplaced, len(r.Unplaced), "", r.unplacedLines())
	add(PartSnoozed, len(r.Snoozed), "", itemLines(r.Snoozed))
	add(PartInFlight, len(r.InFlight), "", itemLines(r.InFlight))
	add(PartFiles, r.Totals.Files, "", r.fileLines())
	add(PartDecisions, r.Totals.Decisions, "", r.decisionLines())
	add(PartFinished, ended, how, itemLines(r.Finished))
	if seen := r.Totals.Delegations; seen.Total > 0 {
		sections = append(sections, Section{Part: PartSubagents, Lines: []Line{{Text: seen.String()}}})
	}
	return sections
}

func itemLines(items []Item) []Line {
	lines := make([]Line, len(items))
	for i, item := range items {
		lines[i] = Line{Name: item.ID.String(), Status: item.Why, Text: item.Title, Handoff: item.ID, Since: item.Since, Facts: item.Facts, Item: &items[i]}
	}
	return lines
}

func (r Report) unplacedLines() []Line {
	var lines []Line
	for _, c := range r.Unplaced {
		sides := strings.TrimPrefix(c.String(), c.ID.String()+" ")
		lines = append(lines, Line{Name: c.ID.String(), Status: "in " + c.Context, Text: sides, Since: c.At, Facts: []Fact{
			{Label: "Settle", Text: "baton conflicts", Background: true},
		}})
	}
	return lines
}

func (r Report) fileLines() []Line {
	var lines []Line
	for _, f := range r.Files {
		line := Line{Name: f.Handoff.String(), Status: plain.Count(f.Versions, "new version"), Text: f.Path + ": " + f.Title, Handoff: f.Handoff, Since: f.At}
		if f.NextAction != "" {
			line.Facts = []Fact{{Label: "Next", Text: f.NextAction, Background: true}}
		}
		lines = append(lines, line)
	}
	return lines
}

func (r Report) decisionLines() []Line {
	var lines []Line
	for _, e := range r.Decisions {
		status := "by " + e.Author
		if e.Status != model.EntryLive {
			status += ", " + string(e.Status)
		}
		lines = append(lines, Line{
			Name: e.ID.String(), Status: status, Text: e.String(), Handoff: e.Handoff, Since: e.At,
			Facts: []Fact{{Label: "Context", Text: e.Context, Background: true}},
		})
	}
	return lines
}

// Title is the section's heading.
func (s Section) Title() string {
	if s.Count == "" {
		return string(s.Part)
	}
	return string(s.Part) + " (" + s.Count + ")"
}

// Rest counts what the section leaves out.
func (s Section) Rest() string { return fmt.Sprintf("and %d more", s.More) }

// printed picks the facts that go on paper: a line there is enough for what asks nothing of the reader.
func (s Section) printed(line Line) []Fact {
	if s.Part == PartQueue || s.Part == PartHandover {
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
			if section.Part == PartQueue {
				fmt.Fprintf(&out, "      → %s\n", line.Item.Command())
			} else if section.Part == PartHandover && r.Handover != nil && r.Handover.Yours {
				out.WriteString("      → baton shift take\n")
			}
		}
		if section.More > 0 {
			fmt.Fprintf(&out, "  %s; a higher --limit shows them\n", section.Rest())
		}
	}
	return plain.Text(out.String())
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
