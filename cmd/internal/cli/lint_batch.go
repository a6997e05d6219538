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

// linter lints a batch, and lists each repository's files at most once.
type linter struct {
	*app
	kind      model.Kind
	checkouts map[string]*lintCheckout
}

type lintCheckout struct {
	*desk.Desk
	project *project.Project
	env     lint.Env
	listed  bool
}

func (l linter) close() {
	for _, c := range l.checkouts {
		if c.project != l.opened {
			_ = c.project.Close() // it was only read
		}
	}
}

func (l linter) lint(ctx context.Context, source string) ([]linted, error) {
	c, err := l.checkoutOf(source)
	if err != nil {
		return nil, err
	}
	documents, err := l.documents(ctx, c, source)
	if err != nil {
		return nil, err
	}
	handoffs := make([]linted, len(documents))
	for i, d := range documents {
		if l.kind != "" {
			d.Packet.Kind, d.Packet.KindGuessed = l.kind, false
		}
		if i < len(documents)-1 {
			// Only the newest handoff of a file is still to be acted on.
			handoffs[i] = linted{d, lint.Secrets(d, c.env)}
		} else {
			handoffs[i] = linted{d, lint.Check(d, l.envFor(ctx, c, source, d.Packet))}
		}
	}
	return handoffs, nil
}

// checkoutOf gives the repository that holds a file or, failing that, the one that the command runs in.
func (l linter) checkoutOf(source string) (*lintCheckout, error) {
	p, err := l.project()
	if err != nil {
		return nil, err
	}
	root := p.Tree.Root()
	if dir, err := filepath.Abs(filepath.Dir(source)); err == nil {
		if tree := worktree.Open(dir); tree.CommonDir() != "" {
			root = tree.Root()
		}
	}
	if c, known := l.checkouts[root]; known {
		return c, nil
	}
	if root != p.Tree.Root() {
		if p, err = project.Open(project.Options{Dir: root, Store: l.store}); err != nil {
			return nil, inFile(source, err)
		}
		l.warn(p.Warnings...)
	}
	l.warnOfDisabled(p.Config)
	d := p.Desk(model.Actor{Door: model.DoorCLI})
	l.checkouts[root] = &lintCheckout{Desk: d, project: p, env: lint.Env{Now: d.Now(), Disable: p.Config.Lint.Disable}}
	return l.checkouts[root], nil
}

func (a *app) warnOfDisabled(config model.Config) {
	for _, problem := range lint.DisableProblems(config.Lint.Disable) {
		a.warn(".baton.yaml lint.disable: " + problem)
	}
}

// documents reads a file or, if there is none of that name, a stored handoff.
func (l linter) documents(ctx context.Context, c *lintCheckout, source string) ([]packetfile.Document, error) {
	if id, err := model.ParseID(source); err == nil {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			record, err := c.Show(ctx, id)
			return []packetfile.Document{packetfile.Written(record.Packet)}, err
		}
	}
	data, err := l.readFile(ctx, source)
	if err != nil {
		return nil, err
	}
	documents, err := packetfile.Read(data, c.ReadOptions())
	return documents, inFile(source, err)
}

// envFor does without the repository or the ledger, and says so, rather than give no advice.
func (l linter) envFor(ctx context.Context, c *lintCheckout, source string, p model.Packet) lint.Env {
	if !c.listed && lint.NeedsFiles(p) {
		var err error
		if c.env, err = c.LintEnv(ctx); err != nil {
			l.warn("paths were not checked: " + err.Error())
		}
		c.listed = true
	}
	if name, err := filepath.Abs(source); err == nil && p.Task == "" && source != "-" {
		name, _ = filepath.Rel(c.Root(), name) // a file on another volume has no task
		p.Task = filepath.ToSlash(name)
	}
	env := c.env
	var err error
	if env.Ledger, err = c.LintLedger(ctx, p); err != nil {
		l.warn(source + " was not compared with the ledger: " + err.Error())
	}
	return env
}
