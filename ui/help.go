package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// help lists the keys in force, nearest first, and marks those that do nothing now.
func (r *Root) help() pane.Dialog {
	const keysWidth = 15
	t, layers := r.Theme, r.focused().Scope().WithShared()
	return &widget.Reader{Title: "Keys", Lines: func(width int) []string {
		var lines []string
		for _, scope := range layers {
			lines = append(lines, "", widget.Section(t, scope.Name, width))
			for _, binding := range scope.Bindings {
				names, key, text, style := strings.Join(binding.AllKeys(), " "), t.Accent, binding.Help, t.Text
				if names == "" {
					names = "via " + keys.For(keys.Palette)
				}
				if r.can(binding.Action) != nil {
					key, text, style = t.Muted, text+" (not now)", t.Muted
				}
				lines = append(lines, widget.Hang(key.Render(widget.Pad(names, keysWidth))+" ", text, style, width)...)
			}
		}
		return lines[1:]
	}}
}

// palette offers every action in force by name, the possible ones first.
func (r *Root) palette() pane.Dialog {
	var possible, impossible []widget.Choice
	for _, scope := range r.focused().Scope().WithShared() {
		for _, binding := range scope.Bindings {
			choice := widget.Choice{Value: string(binding.Action), Label: binding.Help, Note: binding.Key(), Unavailable: r.can(binding.Action)}
			switch {
			case binding.Action == keys.Palette || binding.Action.Moves():
			case choice.Unavailable != nil:
				impossible = append(impossible, choice)
			default:
				possible = append(possible, choice)
			}
		}
	}
	elsewhere, homes := r.elsewhere()
	return &widget.Picker{Title: "Commands", Choices: slices.Concat(possible, elsewhere, impossible), OnPick: func(value string) tea.Cmd {
		action := keys.Action(value)
		if home, away := homes[action]; away {
			// The pane has to load before it can tell whether the action is possible.
			r.keyboard.first(func() tea.Cmd { return r.perform(action) })
			return pane.Go(pane.Target{Pane: home})
		}
		return pane.Perform(action)
	}}
}

// elsewhere gives the actions of the other panes, and the pane of each.
func (r *Root) elsewhere() ([]widget.Choice, map[keys.Action]pane.Name) {
	var choices []widget.Choice
	homes := map[keys.Action]pane.Name{}
	here := r.focused().Scope().WithShared()
	for digit, s := range r.seats {
		for _, binding := range s.Scope().Bindings {
			_, listed := homes[binding.Action]
			if listed || s.Scope().Typing || slices.ContainsFunc(here, func(scope keys.Scope) bool { return scope.Has(binding.Action) }) {
				continue
			}
			homes[binding.Action] = s.name
			choices = append(choices, widget.Choice{
				Value: string(binding.Action), Label: string(s.name) + ": " + binding.Help,
				Note: strings.TrimSpace(keys.For(tabs()[digit].action) + " " + binding.Key()),
			})
		}
	}
	return choices, homes
}
