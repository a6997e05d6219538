package timeline

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/ui/pane"
	"baton/ui/widget"
)

// filter narrows the timeline. Its zero value admits everything.
type filter struct {
	sorts, authors          []string
	text                    string
	liveEntries, oneHandoff bool
}

func (f filter) admits(m *moment, selected model.ID) bool {
	switch {
	case len(f.sorts) > 0 && !slices.Contains(f.sorts, string(m.sort)),
		len(f.authors) > 0 && !slices.Contains(f.authors, m.author),
		f.liveEntries && (!m.isEntry() || !m.entry.Live()),
		f.oneHandoff && m.Handoff != selected:
		return false
	}
	return f.text == "" || strings.Contains(strings.ToLower(m.Handoff.String()+" "+m.author+" "+m.Change.Describe()), f.text)
}

// rows lists the moments that pass, under a date for each day, and counts them.
func (f filter) rows(moments []*moment, selected model.ID) (rows []*moment, passed int) {
	rows = make([]*moment, 0, len(moments)+1)
	var dawn, dusk time.Time
	for _, m := range moments {
		if !f.admits(m, selected) {
			continue
		}
		if m.At.Before(dawn) || !m.At.Before(dusk) {
			year, month, day := m.At.Local().Date()
			dawn = time.Date(year, month, day, 0, 0, 0, 0, time.Local)
			dusk = dawn.AddDate(0, 0, 1)
			rows = append(rows, &moment{Event: &model.Event{Stamp: m.Stamp}})
		}
		rows, passed = append(rows, m), passed+1
	}
	return rows, passed
}

// terms says in words what the filter asks for.
func (f filter) terms(selected model.ID) []string {
	var terms []string
	add := func(applies bool, term string) {
		if applies {
			terms = append(terms, term)
		}
	}
	add(f.liveEntries, "entries that hold")
	add(len(f.sorts) > 0, sort(strings.Join(f.sorts, ", ")).label())
	add(len(f.authors) > 0, "by "+strings.Join(f.authors, ", "))
	add(f.oneHandoff, "on "+selected.String())
	add(f.text != "", "“"+f.text+"”")
	return terms
}

func (p *Pane) pickSorts() tea.Cmd {
	var choices []widget.Choice
	for _, s := range sorts() {
		choices = append(choices, widget.Choice{Value: string(s), Label: s.label()})
	}
	return p.pick("Show which sorts of entry?", choices, &p.filter.sorts, func(m *moment) string { return string(m.sort) })
}

func (p *Pane) pickAuthors() tea.Cmd {
	return p.pick("Show whose entries?", widget.Choices(p.history.agents), &p.filter.authors, func(m *moment) string { return m.author })
}

// pick offers the choices that some moment has, each with its count.
func (p *Pane) pick(title string, choices []widget.Choice, picked *[]string, valueOf func(*moment) string) tea.Cmd {
	counts := map[string]int{}
	for _, m := range p.history.moments {
		counts[valueOf(m)]++
	}
	for i, c := range choices {
		choices[i].Note, choices[i].Ticked = strconv.Itoa(counts[c.Value]), slices.Contains(*picked, c.Value)
	}
	return pane.Open(&widget.Picker{
		Title: title, Body: "Tick any. With none ticked, all are shown.",
		Choices: slices.DeleteFunc(choices, func(c widget.Choice) bool { return counts[c.Value] == 0 && !c.Ticked }),
		OnPickMany: func(values []string) tea.Cmd {
			*picked = values
			return p.arrange()
		},
	})
}

func (p *Pane) askText() tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Filter the timeline", Placeholder: "any part of an entry, or an id", Text: p.filter.text, Optional: true,
		OnSubmit: func(text string) tea.Cmd {
			p.filter.text = strings.ToLower(text)
			return p.arrange()
		},
	})
}
