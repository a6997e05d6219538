package widget

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"baton/model"
	"baton/model/guide"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

const pickerRows = 14

// Choice is one thing to pick.
type Choice struct {
	// Value tells the choice from the others, and is what the answer carries.
	Value string
	// Label is what is shown, if that is not the Value.
	Label string
	// Note stands at the right of the row, as a key or a count does.
	Note string
	// Detail is shown under the list while the cursor is on the choice.
	Detail string
	// Unavailable says why the choice cannot be taken.
	Unavailable error
	Ticked      bool
}

// Choices makes a plain choice of each value.
func Choices[T ~string](values []T) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].Value = string(value)
	}
	return choices
}

// FieldChoices lists a packet's fields. Those of its identity come last, as they are seldom at fault.
func FieldChoices() []Choice {
	var content, identity []Choice
	for _, f := range model.Fields() {
		choice := Choice{Value: string(f), Label: f.Label(), Note: string(f.Group()), Detail: guide.For(f).Hint}
		if f.Group() == model.GroupIdentity {
			identity = append(identity, choice)
		} else {
			content = append(content, choice)
		}
	}
	return append(content, identity...)
}

func (c *Choice) label() string { return cmp.Or(c.Label, c.Value) }

// Picker asks for a choice from a list that typing filters. Set OnPick for
// one choice, or OnPickMany for any number.
type Picker struct {
	Title   string
	Body    string
	Choices []Choice
	// Other, if set, offers what was typed as a last choice with this note.
	Other      string
	OnPick     func(value string) tea.Cmd
	OnPickMany func(values []string) tea.Cmd

	form
	filter *Input
	list   List[*Choice]
}

func (p *Picker) start() {
	if p.filter == nil {
		p.filter = NewInput("", "type to filter", false)
		p.list.ID = func(c *Choice) string { return c.Value }
		p.narrow()
	}
}

// narrow keeps the choices that match the filter: the one that is it, those that start with it,
// those that hold it whole, then the fuzzy matches.
func (p *Picker) narrow() {
	query := strings.TrimSpace(p.filter.Value())
	var whole, loose []*Choice
	labels := make([]string, len(p.Choices))
	for i := range p.Choices {
		if labels[i] = p.Choices[i].label(); strings.Contains(strings.ToLower(labels[i]), strings.ToLower(query)) {
			whole = append(whole, &p.Choices[i])
			labels[i] = ""
		}
	}
	late := func(c *Choice) int {
		if strings.EqualFold(c.label(), query) {
			return -1
		}
		return min(strings.Index(strings.ToLower(c.label()), strings.ToLower(query)), 1)
	}
	slices.SortStableFunc(whole, func(a, b *Choice) int { return late(a) - late(b) })
	switch {
	case p.Other == "":
		for _, match := range fuzzy.Find(query, labels) {
			loose = append(loose, &p.Choices[match.Index])
		}
	case query != "" && !slices.ContainsFunc(whole, func(c *Choice) bool { return c.Value == query }):
		loose = []*Choice{{Value: query, Note: p.Other}}
	}
	p.list.SetItems(append(whole, loose...))
	p.list.Move(keys.Top)
}

// Scope implements pane.Dialog.
func (p *Picker) Scope() keys.Scope {
	if p.OnPickMany != nil {
		return keys.MultiPicker()
	}
	return keys.Picker()
}

// Type implements pane.Dialog.
func (p *Picker) Type(key tea.KeyMsg) tea.Cmd {
	p.start()
	p.problem = ""
	p.filter.Type(key)
	p.narrow()
	return nil
}

// Do implements pane.Dialog.
func (p *Picker) Do(action keys.Action) tea.Cmd {
	p.start()
	p.problem = ""
	choice, chosen := p.list.Selected()
	switch {
	case p.list.Move(action):
	case action == keys.Cancel:
		return pane.Close(p)
	case action == keys.Submit && p.OnPickMany != nil:
		return p.submit(p, func() tea.Cmd { return p.OnPickMany(p.ticked()) })
	case !chosen || choice.Unavailable != nil:
	case action == keys.Toggle:
		choice.Ticked = !choice.Ticked
		p.filter.SetValue("")
		p.narrow()
		p.list.Select(choice.Value)
	default:
		return p.submit(p, func() tea.Cmd { return p.OnPick(choice.Value) })
	}
	return nil
}

func (p *Picker) ticked() []string {
	var values []string
	for _, choice := range p.Choices {
		if choice.Ticked {
			values = append(values, choice.Value)
		}
	}
	return values
}

// View implements pane.Dialog.
func (p *Picker) View(t *themes.Theme, width, height int) string {
	p.start()
	inner := min(width, narrowDialog+8) - BoxWidth
	head := intro(p.Body, inner, height/3)
	head = append(head, t.Accent.Render("› ")+p.filter.View(t, inner-2, 1)[0], Rule(t, inner))
	foot := append(p.detail(t, inner), p.status(t, inner, height)...)

	rows := max(min(len(p.Choices)+min(len(p.Other), 1), pickerRows, height-BoxHeight-len(head)-len(foot)), 1)
	list := p.list.View(t, pane.Frame{Width: inner, Height: rows, Focused: true}, func(c *Choice, width int, _ bool) []string {
		return []string{p.row(t, c, width)}
	})
	if len(list) == 0 {
		list = []string{t.Muted.Render("  Nothing matches.")}
	}
	return dialogBox(t, p.Title, inner, height, head, Fill(list, rows), foot)
}

func (p *Picker) row(t *themes.Theme, c *Choice, width int) string {
	label, note := Line(c.label(), width), Line(c.Note, width/2)
	switch {
	case c.Unavailable != nil:
		return Spread(t.Muted.Render(label+" (not now)"), t.Muted.Render(note), width)
	case c.Ticked:
		label = t.Good.Render("[x] ") + label
	case p.OnPickMany != nil:
		label = t.Muted.Render("[ ] ") + label
	}
	return Spread(label, t.Code.Render(note), width)
}

// detail is always of one height, so that the box does not jump as the cursor moves.
func (p *Picker) detail(t *themes.Theme, width int) []string {
	const rows = 3
	if !slices.ContainsFunc(p.Choices, func(c Choice) bool { return c.Detail != "" || c.Unavailable != nil }) {
		return nil
	}
	lines := make([]string, 1+rows)
	if choice, chosen := p.list.Selected(); chosen && choice.Unavailable != nil {
		copy(lines[1:], Clip(Warning.Say(t, keys.Reword(choice.Unavailable.Error()), width), width, rows))
	} else if chosen {
		copy(lines[1:], Paint(t.Muted, Clip(Wrap(choice.Detail, width), width, rows)))
	}
	return lines
}
