// Package demo plays an invented fortnight at an online shop through the real
// use cases, so that every pane has something worth seeing.
package demo

import (
	"cmp"
	"context"
	_ "embed" // for the shop's files
	"fmt"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/model/plain"
)

//go:embed shop.txtar
var shop string

// Repository gives the files that the demo's repository starts with.
func Repository() map[string]string { return filesUnder("repo/") }

func filesUnder(prefix string) map[string]string {
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(shop)).Files {
		if name, ok := strings.CutPrefix(file.Name, prefix); ok {
			files[name] = string(file.Data)
		}
	}
	return files
}

// Checkout is a git repository that holds the files of Repository, and that the agents may change.
type Checkout interface {
	desk.Tree
	AddWorktree(ctx context.Context, name string) (desk.Tree, error)
	Write(root string, files map[string]string) error
}

// nightSupervisor was on duty while the story happened.
const nightSupervisor = "night-shift"

// Play fills an empty store with a story that ends just before now.
func Play(ctx context.Context, store desk.Store, checkout Checkout, now time.Time) error {
	s := &stage{ctx: ctx, checkout: checkout, now: now, packets: filesUnder("packet/")}
	s.desk = desk.New(desk.Options{Store: store, Tree: checkout, Config: model.DefaultConfig(), Now: s.tick})
	s.playFortnight()
	s.playNight()
	if s.err != nil {
		return model.Errorf(model.CodeFault, "cannot set the demo up: %w", s.err)
	}
	return nil
}

// stage keeps the story's clock and its first error, so that the story can be told without a check at every line.
type stage struct {
	ctx      context.Context
	checkout Checkout
	desk     *desk.Desk
	packets  map[string]string
	now      time.Time
	clock    time.Time
	err      error
}

// tick lets a few seconds pass with every call, as they would.
func (s *stage) tick() time.Time {
	s.clock = s.clock.Add(3 * time.Second)
	return s.clock
}

// ago moves the story to a moment before now.
func (s *stage) ago(hours, minutes int) {
	s.clock = s.now.Add(-time.Duration(hours)*time.Hour - time.Duration(minutes)*time.Minute)
}

func (s *stage) as(name string) *desk.Desk {
	if name == nightSupervisor {
		return s.desk.As(model.Actor{Name: name, Door: model.DoorTUI, Supervisor: true})
	}
	return s.desk.As(model.Actor{Name: name, Door: model.DoorMCP})
}

// inWorktree gives an agent a worktree of its own.
func (s *stage) inWorktree(agent, name string) *desk.Desk {
	tree, err := s.checkout.AddWorktree(s.ctx, name)
	s.check(err)
	return s.as(agent).In(tree)
}

// edit makes the changes kept under the name in the agent's worktree.
func (s *stage) edit(agent *desk.Desk, name string) {
	s.check(s.checkout.Write(agent.Root(), filesUnder("edit/"+name+"/")))
}

func (s *stage) check(err error) { s.err = cmp.Or(s.err, err) }

// do takes the results of a call that must succeed.
func (s *stage) do(_ any, err error) { s.check(err) }

// refused takes the results of a call that the story needs to be refused.
func (s *stage) refused(_ any, err error) {
	if err == nil || model.CodeOf(err) == model.CodeFault {
		s.check(fmt.Errorf("a call should have been refused: %w", err))
	}
}

func (s *stage) packet(name string) model.Packet {
	p, err := packetfile.ReadOne([]byte(s.packets[name+".md"]), packetfile.Options{})
	s.check(err)
	return p
}

// send has a packet's giver offer it.
func (s *stage) send(p model.Packet) model.ID {
	receipt, err := s.as(p.From).Send(s.ctx, p, desk.OfferOptions{})
	s.check(err)
	return receipt.ID
}

// readBack is a careful receiver's: the words given, and the versions and rights as the packet has them.
func (s *stage) readBack(id model.ID, goal, nextAction string, risks ...string) model.ReadBack {
	record, err := s.desk.Show(s.ctx, id)
	s.check(err)
	return model.ReadBack{
		Revision: record.Revision, Goal: goal, NextAction: nextAction, Risks: risks,
		AllowedTools: record.Packet.AllowedTools(), ApprovalRequired: record.NeedsApproval,
		Artifacts: plain.Strings(record.Pins()),
	}
}

func (s *stage) accept(agent *desk.Desk, id model.ID, goal, nextAction string, risks ...string) {
	s.do(agent.Accept(s.ctx, id, s.readBack(id, goal, nextAction, risks...), desk.AcceptOptions{}))
}
