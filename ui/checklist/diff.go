package checklist

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/gate"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

// fileDiff is the diff of the file under the cursor.
type fileDiff struct {
	path, text string
	// current is cleared by each look at the checkout. The text stays in view until it has been read again.
	current bool
}

func (p *Pane) previewDiff() tea.Cmd {
	r, _ := p.rows.Selected()
	if r.file.Path == "" || r.file.Path == p.diff.path && p.diff.current {
		return nil
	}
	if r.file.Path != p.diff.path {
		p.diffs.drop()
		p.diff = fileDiff{path: r.file.Path, text: "Reading the diff…"}
	}
	p.diff.current = true
	d, id := p.Desk, p.id
	return p.diffs.ask(promptly, func(ctx context.Context) pane.Call {
		text, err := d.FileDiff(ctx, id, r.file.FileChange)
		if err != nil {
			text = "The diff cannot be read: " + err.Error()
		}
		return func() tea.Cmd {
			p.diff.text = text
			return nil
		}
	})
}

func (p *Pane) openDiff(file gate.File) tea.Cmd {
	d, t, id := p.Desk, p.Theme, p.id
	read := func(ctx context.Context) (string, error) { return d.FileDiff(ctx, id, file.FileChange) }
	return pane.Fetch(read, func(text string) tea.Cmd {
		return pane.Open(&widget.Reader{Title: file.Path, Lines: func(width int) []string { return fileDetail(t, file, text, width, widget.Unlimited) }})
	})
}

// fileDetail says where a file lies and shows its diff, stopping once that exceeds height.
func fileDetail(t *themes.Theme, file gate.File, diff string, width, height int) []string {
	story := file.Path + ": " + string(file.Action)
	if file.From != "" {
		story += " from " + file.From
	}
	story += ", " + string(file.Stage) + ", " + file.Verdict()
	if file.WasDirty {
		story += ". It had uncommitted changes at acceptance, which the diff includes"
	}
	lines := fileMark(file).Say(t, story, width)
	if _, hunks, found := strings.Cut(diff, "\n@@"); found {
		diff = "@@" + hunks
	}
	for line := range strings.Lines(diff) {
		if len(lines) > height {
			break
		}
		lines = append(lines, widget.DiffLine(t, widget.Opening(line, width, height), width)...)
	}
	return lines
}
