package shift

import (
	"cmp"
	"fmt"
	"strconv"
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

// Asks reports whether the part's lines wait for a decision.
func (p Part) Asks() bool { return p == PartQueue || p == PartUnplaced }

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
	// Item is set if the line is a handoff, and Conflict if it is a conflict that has none.
	Item     *Item
	Conflict *model.Conflict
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
	unplaced, snoozed := r.unplacedLines(false), append(itemLines(r.Snoozed), r.unplacedLines(true)...)
	add(PartQueue, len(r.NeedsYou), "", itemLines(r.NeedsYou))
	add(PartUnplaced, len(unplaced), "", unplaced)
	add(PartSnoozed, len(snoozed), "", snoozed)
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
