package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/storage/worktree"
)

// lintBatch lints each source in its own repository.
type lintBatch struct {
	*app
	kind      model.Kind
	checkouts map[string]lintCheckout
}

type lintCheckout struct {
	*desk.Desk
	project *project.Project
	linter  *desk.Linter
}

func (b lintBatch) close() {
	for _, c := range b.checkouts {
		if c.project != b.opened {
			_ = c.project.Close() // it was only read
		}
	}
}

func (b lintBatch) lint(ctx context.Context, source string) ([]desk.Linted, error) {
	c, err := b.checkoutOf(source)
	if err != nil {
		return nil, err
	}
	documents, err := b.documents(ctx, c, source)
	if err != nil {
		return nil, err
	}
	handoffs := c.linter.File(ctx, placeOf(c.Desk, source), documents, b.kind)
	for _, h := range handoffs {
		b.warnOfFile(source, h.Notices)
	}
	return handoffs, nil
}

// checkoutOf gives the repository that holds a file or, failing that, the one that the command runs in.
func (b lintBatch) checkoutOf(source string) (lintCheckout, error) {
	p, err := b.project()
	if err != nil {
		return lintCheckout{}, err
	}
	root := p.Tree.Root()
	if dir, err := filepath.Abs(filepath.Dir(source)); err == nil {
		if tree := worktree.Open(dir); tree.CommonDir() != "" {
			root = tree.Root()
		}
	}
	if c, known := b.checkouts[root]; known {
		return c, nil
	}
	if root != p.Tree.Root() {
		if p, err = project.Open(project.Options{Dir: root, Store: b.store}); err != nil {
			return lintCheckout{}, inFile(source, err)
		}
		b.warn(p.Warnings...)
	}
	b.warnOfDisabled(p.Config)
	d := p.Desk(model.Actor{Door: model.DoorCLI})
	b.checkouts[root] = lintCheckout{d, p, d.Linter()}
	return b.checkouts[root], nil
}

func (a *app) warnOfDisabled(config model.Config) {
	for _, problem := range lint.DisableProblems(config.Lint.Disable) {
		a.warn(".baton.yaml lint.disable: " + problem)
	}
}

// documents reads a file or, if there is none of that name, a stored handoff.
func (b lintBatch) documents(ctx context.Context, c lintCheckout, source string) ([]packetfile.Document, error) {
	if id, err := model.ParseID(source); err == nil {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			record, err := c.Show(ctx, id)
			return []packetfile.Document{packetfile.Written(record.Packet)}, err
		}
	}
	data, err := b.readFile(ctx, source)
	if err != nil {
		return nil, err
	}
	documents, err := packetfile.Read(data, c.ReadOptions())
	return documents, inFile(source, err)
}
