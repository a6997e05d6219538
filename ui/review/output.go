package review

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/model/trace/report"
	"baton/model/trace/rescue"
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
			path := p.resolve(name)
			return pane.Write(func(context.Context) (string, error) { return "Saved " + path, create(path, markdown) })
		}})
	}})
}

// resolve reads a path as it is typed or dropped on a terminal, from the top of the checkout.
func (p *Pane) resolve(name string) string {
	name = strings.ReplaceAll(strings.Trim(name, `"'`), `\ `, " ")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Desk.Root(), name)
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

func (p *Pane) offerRescue() tea.Cmd {
	a, d := p.run.Audit, p.Desk
	s, _ := p.subject()
	title, draft := "Save this continuation of "+s.name+" as a draft?", func() model.Packet { return rescue.Continuation(a) }
	if b, single := p.run.current().boundary(); single {
		title, draft = "Save this repair of "+s.name+" as a draft?", func() model.Packet { return rescue.Repair(a, b) }
	}
	return pane.Compute(new(pane.Slot), draft, func(packet model.Packet) tea.Cmd {
		return pane.Open(&widget.Confirm{Title: title, Body: packetfile.Markdown(packet), OnYes: func() tea.Cmd {
			return pane.Run(func(ctx context.Context) (desk.Receipt, error) { return d.Draft(ctx, packet) }, func(r desk.Receipt) tea.Cmd {
				return tea.Batch(pane.Go(pane.Target{Handoff: r.ID, Pane: pane.Packet}), pane.Notify("Drafted "+r.ID.String()+"; check its assumptions"))
			})
		}})
	})
}
