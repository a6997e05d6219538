package inbox

import tea "github.com/charmbracelet/bubbletea"

type files struct{}

func (p *Pane) rereadFiles() tea.Cmd { return nil }
func (p *Pane) offerFiles() tea.Cmd  { return nil }
func (p *Pane) filesLine() []string  { return nil }
