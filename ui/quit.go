package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/ui/pane"
	"baton/ui/widget"
)

// quit lets the panes keep what they can, and then asks if anything would still be lost.
func (r *Root) quit() tea.Cmd {
	if confirm, asking := r.keyed().(*widget.Confirm); asking && confirm == r.farewell {
		return tea.Quit
	}
	var keep []tea.Cmd
	for _, s := range r.seats {
		if drafter, ok := s.Pane.(pane.Drafter); ok {
			keep = append(keep, drafter.Keep())
		}
	}
	r.keyboard.first(func() tea.Cmd {
		unsaved := r.unsaved()
		if len(unsaved) == 0 {
			return tea.Quit
		}
		r.farewell = &widget.Confirm{Title: "Quit Baton?", Body: strings.Join(unsaved, "\n"), OnYes: func() tea.Cmd { return tea.Quit }}
		return pane.Open(r.farewell)
	})
	return tea.Batch(keep...)
}

func (r *Root) unsaved() []string {
	var unsaved []string
	for _, s := range r.seats {
		if drafter, ok := s.Pane.(pane.Drafter); ok && drafter.Unsaved() != "" {
			unsaved = append(unsaved, drafter.Unsaved())
		}
	}
	for _, dialog := range r.dialogs {
		if prompt, ok := dialog.(*widget.Prompt); ok && prompt.Edited() {
			unsaved = append(unsaved, "What you typed under “"+prompt.Title+"” has not been sent.")
		}
	}
	return unsaved
}

func (r *Root) stop() {
	for _, s := range r.seats {
		if stopper, ok := s.Pane.(pane.Stopper); ok {
			stopper.Stop()
		}
	}
}
