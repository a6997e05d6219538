package cli

import (
	"context"
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) importCommand() *cobra.Command {
	var history bool
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Store handoff files as drafts",
		Long: `Store handoff files as drafts. Markdown, labelled text, JSON and YAML are told apart by their content.

An unchanged file does nothing. A changed one revises a handoff that is in repair; otherwise it becomes
the task's next handoff and supersedes the one before, unless that was accepted. The risks, decisions
and open items that vanished between the two are listed. One bad file does not stop the others.`,
		Example: `  baton import HANDOFF.md
  baton import --history HANDOFF.md
  planner | baton import - --json`,
		Args: needsSome("a file to import, or - for standard input"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, names []string) error {
			return a.importFiles(ctx, d, names, history)
		}),
	}
	cmd.Flags().BoolVar(&history, "history", false, "rebuild the chain from each file's git history")
	return cmd
}

func (a *app) importFiles(ctx context.Context, d *desk.Desk, names []string, history bool) error {
	return importEach(a, names, func(name string) (results []shape.Imported, err error) {
		imports, err := a.importFile(ctx, d, name, history)
		for _, imported := range imports {
			if results = append(results, shape.OfImported(imported)); !a.json {
				a.printImported(imported)
			}
			a.warnOfFile(name, imported.Notices)
		}
		if err != nil {
			results = append(results, shape.Imported{Source: name, Error: shape.ErrorOf(err)})
		}
		return results, err
	})
}

// importEach goes on past a file that is refused, and fails at the end. Its JSON holds all that was done, even after a fault.
func importEach[T any](a *app, names []string, one func(name string) ([]T, error)) (failure error) {
	all := []T{}
	for _, name := range names {
		results, err := one(name)
		all = append(all, results...)
		if code := model.CodeOf(err); code == model.CodeUsage || code == model.CodeFault {
			failure = err
			break
		} else if err != nil {
			a.warn(err.Error())
			failure = exitStatus(exitRefused)
		}
	}
	if a.json {
		a.printJSON(all)
	}
	return failure
}

func (a *app) importFile(ctx context.Context, d *desk.Desk, name string, history bool) ([]desk.Imported, error) {
	path := placeOf(d, name)
	if history && path == "" {
		return nil, model.Errorf(model.CodeUsage, "--history needs the name of a file in the repository")
	}
	data, err := a.readFile(ctx, name)
	var imports []desk.Imported
	switch {
	case history && (err == nil || errors.Is(err, fs.ErrNotExist)):
		imports, err = d.ImportHistory(ctx, path, data)
	case err != nil:
		return nil, err
	default:
		imports, err = d.Import(ctx, path, data)
	}
	return imports, inFile(name, err)
}

func (a *app) printImported(i desk.Imported) {
	a.printReceipt(i.Receipt)
	if i.Superseded != 0 {
		a.printf("  It supersedes %s.\n", i.Superseded)
	}
	if len(i.Vanished) == 0 {
		return
	}
	a.printf("  Vanished since the previous version:\n")
	rows := make([][]string, len(i.Vanished))
	for n, item := range i.Vanished {
		rows[n] = []string{item.Noun(), plain.Line(item.Text)}
	}
	a.printTable("    ", rows)
}
