// Package desk holds Baton's use cases. Every door calls it, so each rule is
// written once. One use case is one transaction; git and commands run outside it.
package desk

import (
	"context"
	"time"

	"baton/model"
)

// Desk is every service, bound to one store, one checkout and one actor.
type Desk struct {
	*core
	Handover
	Ledger
	Work
	Review
	Reports
}

// Handover drafts packets and moves them from giver to receiver.
type Handover struct{ *core }

// Ledger keeps a context's decisions.
type Ledger struct{ *core }

// Work holds accepted work to its contract.
type Work struct{ *core }

// Review audits handoffs and traces after the fact.
type Review struct{ *core }

// Reports reads the store for whoever asks.
type Reports struct{ *core }

// Options is what a desk is made from.
type Options struct {
	Store  Store
	Tree   Tree
	Config model.Config
	// Logs is needed only to import traces from disk.
	Logs Logs
	// Actor may be nameless; such a desk can read but not write.
	Actor model.Actor
	// Now defaults to the system clock.
	Now func() time.Time
	// Committed, if set, is told of the events of each transaction once it has committed.
	Committed func([]model.Event)
}

type core struct {
	store     Store
	tree      Tree
	logs      Logs
	config    model.Config
	actor     model.Actor
	clock     func() time.Time
	committed func([]model.Event)
}

// New makes a desk. It touches neither store nor checkout until asked to.
func New(o Options) *Desk {
	if o.Now == nil {
		o.Now = time.Now
	}
	return serve(core{store: o.Store, tree: o.Tree, logs: o.Logs, config: o.Config, actor: o.Actor, clock: o.Now, committed: o.Committed})
}

func serve(shared core) *Desk {
	c := &shared
	return &Desk{c, Handover{c}, Ledger{c}, Work{c}, Review{c}, Reports{c}}
}

// As is the same desk for another actor.
func (c *core) As(actor model.Actor) *Desk {
	shared := *c
	shared.actor = actor
	return serve(shared)
}

// In is the same desk in another checkout.
func (c *core) In(tree Tree) *Desk {
	shared := *c
	shared.tree = tree
	return serve(shared)
}

// Actor is who acts at this desk.
func (c *core) Actor() model.Actor { return c.actor }

// Config is the project's configuration.
func (c *core) Config() model.Config { return c.config }

// Root is the checkout's top folder.
func (c *core) Root() string { return c.tree.Root() }

// Files lists the repository's paths. It is nil outside git.
func (c *core) Files(ctx context.Context) ([]string, error) { return c.tree.Files(ctx) }

// Now is the desk's time, as exact as the store keeps it.
func (c *core) Now() time.Time { return c.clock().UTC().Truncate(time.Millisecond) }

// Version changes whenever anybody writes to the store. It is cheap enough to poll.
func (c *core) Version(ctx context.Context) (int64, error) { return c.store.Version(ctx) }
