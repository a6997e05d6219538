package inbox

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// files is the handoff files in the worktrees that have never been imported.
type files struct {
	slot   pane.Slot
	unseen []desk.File
}

// rereadFiles imports the known files that have changed, and then looks for unseen ones.
func (p *Pane) rereadFiles() tea.Cmd {
	reread := pane.Fetch(p.Desk.Refresh, func(changed []desk.Reread) tea.Cmd {
		if len(changed) == 0 {
			return nil
		}
		var successor pane.Target
		for _, file := range changed {
			for _, imported := range file.Imports {
				if imported.Superseded != 0 && imported.Superseded == p.Selected() {
					successor = pane.Target{Handoff: imported.ID, Unprompted: true}
				}
			}
		}
		return tea.Batch(p.report("Re-read", changed), pane.Go(successor), pane.Reload())
	})
	return tea.Batch(reread, p.findFiles(func() tea.Cmd { return nil }))
}

func (p *Pane) findFiles(then pane.Call) tea.Cmd {
	return pane.Load(&p.files.slot, p.Desk.UnseenFiles, func(unseen []desk.File) tea.Cmd {
		p.files.unseen = unseen
		return then()
	})
}

// filesLine offers the unseen files without getting in the way.
func (p *Pane) filesLine() []string {
	if len(p.files.unseen) == 0 || p.input != nil || p.query.words != "" {
		return nil
	}
	what := plain.Count(len(p.files.unseen), "new handoff file")
	if len(p.files.unseen) == 1 {
		what = "new: " + p.fileName(p.files.unseen[0])
	}
	hint := widget.Hint(p.Theme, keys.For(keys.InboxImport), "import")
	return []string{widget.Spread(p.Theme.Code.Render(widget.Line(what, p.Width)), hint, p.Width), ""}
}

func (p *Pane) offerFiles() tea.Cmd {
	return p.findFiles(func() tea.Cmd {
		unseen := p.files.unseen
		if len(unseen) == 0 {
			return pane.Open(&widget.Prompt{
				Title: "Import a handoff file", Body: "No new file here is named like a handoff.", Placeholder: "its path in the repository",
				OnSubmit: func(path string) tea.Cmd { return p.importFiles([]desk.File{{Path: p.Desk.Locate(p.Path(path))}}) },
			})
		}
		choices := make([]widget.Choice, len(unseen))
		for i, file := range unseen {
			choices[i] = widget.Choice{Value: strconv.Itoa(i), Label: p.fileName(file), Ticked: true}
		}
		return pane.Open(&widget.Picker{Title: "Import these handoff files?", Choices: choices, OnPickMany: func([]string) tea.Cmd {
			var ticked []desk.File
			for i, choice := range choices {
				if choice.Ticked {
					ticked = append(ticked, unseen[i])
				}
			}
			return p.importFiles(ticked)
		}})
	})
}

// importFiles goes on past a bad file, and fails only if all of them are bad.
func (p *Pane) importFiles(chosen []desk.File) tea.Cmd {
	if len(chosen) == 0 {
		return nil
	}
	d := p.Desk
	return pane.Run(func(ctx context.Context) ([]desk.Reread, error) {
		var outcomes []desk.Reread
		var errs []error
		for _, file := range chosen {
			imports, err := d.ImportFile(ctx, file)
			if outcomes = append(outcomes, desk.Reread{File: file, Imports: imports, Err: err}); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", file.Path, err))
			}
		}
		if len(errs) == len(chosen) {
			return nil, errors.Join(errs...)
		}
		return outcomes, nil
	}, func(outcomes []desk.Reread) tea.Cmd {
		var newest pane.Target
		for _, outcome := range outcomes {
			for _, imported := range outcome.Imports {
				newest.Handoff = imported.ID
			}
		}
		return tea.Batch(p.report("Imported", outcomes), pane.Go(newest), p.findFiles(func() tea.Cmd { return nil }))
	})
}

// report says what came of each file. Trouble, and anything that an agent's rewrite dropped, makes it a warning.
func (p *Pane) report(did string, outcomes []desk.Reread) tea.Cmd {
	var read, trouble []string
	for _, outcome := range outcomes {
		name := p.fileName(outcome.File)
		if outcome.Err != nil {
			trouble = append(trouble, name+" was not imported: "+outcome.Err.Error())
		}
		for _, imported := range outcome.Imports {
			read = append(read, name+" as "+imported.ID.String())
			if gone := len(imported.Vanished); gone > 0 {
				trouble = append(trouble, plain.Count(gone, "item")+" vanished in "+imported.ID.String())
			}
			trouble = append(trouble, imported.Notices...)
		}
	}
	var said []string
	if len(read) > 0 {
		said = []string{did + " " + strings.Join(read, ", ")}
	}
	if len(trouble) > 0 {
		return pane.Warn(strings.Join(append(said, trouble...), "; "))
	}
	return pane.Notify(strings.Join(said, ""))
}

func (p *Pane) fileName(file desk.File) string {
	if file.Worktree == "" || file.Worktree == p.Desk.Root() {
		return file.Path
	}
	return file.Path + " (in " + filepath.Base(file.Worktree) + ")"
}
