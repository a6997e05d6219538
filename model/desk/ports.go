package desk

import (
	"context"
	"time"

	"baton/model"
)

// Store runs transactions. Writers take turns; a reader sees one moment.
type Store interface {
	Read(ctx context.Context, read func(Tx) error) error
	// Write commits if write returns nil, and otherwise changes nothing.
	Write(ctx context.Context, write func(Tx) error) error
	Version(ctx context.Context) (int64, error)
}

// Tx is one transaction. Each feature declares its part beside its use cases.
type Tx interface {
	handoffTx
	eventTx
	ledgerTx
	unsavedTx
	purgeTx
	importTx
	conflictTx
	traceTx
	reviewTx
	agentTx
	shiftTx
	statsTx
}

type handoffTx interface {
	// Handoff fails with model.CodeNotFound for an unknown id.
	Handoff(id model.ID) (model.Handoff, error)
	// Handoffs lists newest first.
	Handoffs(Filter) ([]model.Handoff, error)
	Packet(model.Revision) (model.Packet, error)
	// Task gives a task that is not stored as one with only its name.
	Task(name string) (model.Task, error)
	NextID() (model.ID, error)
	PutHandoff(model.Handoff) error
	PutTask(model.Task) error
}

type eventTx interface {
	// Append stores the event and gives it its Seq.
	Append(*model.Event) error
	// Events lists oldest first.
	Events(EventFilter) ([]model.Event, error)
	// Search gives the newest event that holds all the words for each of at most limit handoffs.
	Search(words string, limit int) ([]model.Event, error)
}

// Filter picks handoffs. Its zero value picks all of them.
type Filter struct {
	IDs     []model.ID
	States  []model.State
	Task    string
	Context string
	// Agent is the giver or the receiver.
	Agent string
	// ChangedSince keeps handoffs whose state changed at or after this time.
	ChangedSince time.Time
	// Unsettled keeps handoffs, open or closed, with an effect in doubt or memory that awaits promotion.
	Unsettled bool
	// Before pages: only lower ids are kept.
	Before model.ID
	Limit  int
}

// EventFilter picks events. Its zero value picks all of them.
type EventFilter struct {
	Handoff model.ID
	Task    string
	Context string
	Types   []model.EventType
	Since   time.Time
	// After keeps the events that follow this sequence number.
	After int64
	// Last keeps only so many of the newest.
	Last int
}

// Tree is the actor's checkout, which may be a folder outside git.
type Tree interface {
	Root() string
	Files(ctx context.Context) ([]string, error)
	Head(ctx context.Context) (string, error)
	// Hash is empty if the tree holds no such file.
	Hash(ctx context.Context, name string) (string, error)
	ReadFile(name string, limit int64) ([]byte, error)
	importTree
	workTree
}
