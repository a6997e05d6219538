package review

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/trace/report"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (p *Pane) offerReport() tea.Cmd {
	if h := p.handoff; p.at() == atHandoff {
		return pane.Compute(new(pane.Slot), func() string { return report.HandoffMarkdown(h) }, func(text string) tea.Cmd { return p.deliver(h.ID.String(), text) })
	}
	a := p.run.Audit
	return pane.Compute(new(pane.Slot), func() string { return report.Markdown(a) }, func(text string) tea.Cmd { return p.deliver(a.ID.String(), text) })
}

func (p *Pane) deliver(id, markdown string) tea.Cmd {
	const toFile, toClipboard, toScreen = "Save to a file", "Copy to the clipboard", "Read it here"
	title := "Post-mortem of " + id
	return pane.Open(&widget.Picker{Title: title, Choices: widget.Choices([]string{toFile, toClipboard, toScreen}), OnPick: func(where string) tea.Cmd {
		switch where {
		case toClipboard:
			return pane.Copy("the post-mortem of "+id, markdown)
		case toScreen:
			return pane.Open(widget.Read(title, markdown))
		}
		return pane.Open(&widget.Prompt{Title: "Save as", Text: "post-mortem-" + id + ".md", OnSubmit: func(name string) tea.Cmd {
			path := p.Path(name)
			return pane.Write(func(context.Context) (string, error) { return "Saved " + path, create(path, markdown) })
		}})
	}})
}

// create never replaces a file.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return model.Errorf(model.CodeInvalid, "cannot save %s: %w; choose another name", filepath.Base(path), failure.Err)
	}
	return err
}
