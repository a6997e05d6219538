// Package project finds, for any door, the checkout, the config and the store
// that a folder belongs to, and who is acting.
package project

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/storage"
	"baton/storage/tracefile"
	"baton/storage/worktree"
)

// Options says where a door stands.
type Options struct {
	// Dir defaults to the working directory.
	Dir string
	// Store defaults to BATON_STORE, and then to the project's own.
	Store string
	// Patience is how long to wait for a busy store; zero is as long as a person would.
	Patience time.Duration
	// Warn, if set, is told on Close of any notify command that failed.
	Warn func(messages ...string)
}

// Project is one checkout with its config and its store.
type Project struct {
	Tree   *worktree.Tree
	Config model.Config
	Store  *storage.Store
	// Warnings says what in the config was ignored.
	Warnings []string

	notifier *notifier
}

// Open reads the config and locates the store, but does not touch it.
func Open(o Options) (*Project, error) {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, model.Errorf(model.CodeFault, "cannot tell the working directory (%w); change to a folder that exists", err)
	}
	tree, home := locate(dir)
	config, warnings, err := readConfig(tree.Root())
	if err != nil {
		return nil, err
	}
	location := cmp.Or(o.Store, os.Getenv("BATON_STORE"), filepath.Join(home, "baton.db"))
	store := storage.Open(location, cmp.Or(o.Patience, storage.DefaultPatience))
	if !storage.IsURL(location) {
		tree.IgnoreStore(store.String())
	}
	return &Project{Tree: tree, Config: config, Store: store, Warnings: warnings, notifier: &notifier{warn: o.Warn}}, nil
}

// locate gives the checkout around dir and the folder of its store.
func locate(dir string) (*worktree.Tree, string) {
	const folder = ".baton"
	tree := worktree.Open(dir)
	if common := tree.CommonDir(); common != "" {
		return tree, filepath.Join(common, "baton")
	}
	for above := dir; ; above = filepath.Dir(above) {
		if info, err := os.Stat(filepath.Join(above, folder)); err == nil && info.IsDir() {
			return worktree.Open(above), filepath.Join(above, folder)
		}
		if above == filepath.Dir(above) {
			return tree, filepath.Join(dir, folder)
		}
	}
}

// Folder is where Baton keeps its private files for the project. It may not exist yet.
func (p *Project) Folder() string {
	_, folder := locate(p.Tree.Root())
	return folder
}

// MoveTo takes the project to another worktree of its repository, keeping its store and config.
func (p *Project) MoveTo(dir string) error {
	tree := worktree.Open(dir)
	if tree.Root() == p.Tree.Root() {
		return nil
	}
	if tree.CommonDir() == "" || tree.CommonDir() != p.Tree.CommonDir() {
		return model.Errorf(model.CodeUsage, "%s is no worktree of the repository at %s; name one that is, or none", dir, p.Tree.Root())
	}
	p.Tree = tree
	return nil
}

// Desk gives the project's use cases to an actor.
func (p *Project) Desk(actor model.Actor) *desk.Desk {
	o := desk.Options{Store: p.Store, Tree: p.Tree, Config: p.Config, Actor: actor, Logs: tracefile.Logs{Worktrees: p.Tree.Worktrees}}
	reader := desk.New(o)
	o.Committed = func(events []model.Event) { p.notifier.committed(reader, events) }
	return desk.New(o)
}

// Close waits for any notify command, and lets go of the store.
func (p *Project) Close() error {
	p.notifier.finish()
	return p.Store.Close()
}
