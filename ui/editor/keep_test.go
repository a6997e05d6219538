package editor_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
)

func TestWorkSurvivesAKill(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	fill(w.Open(120, 36).Press("e"), "risks", "A race\nHalf a sen").Wait(pause)

	s := w.Open(120, 36).Sees("Your unsaved edits to H-1 are back", "A race", "› Half a sen")
	if w.Stored(id).Revision != 1 {
		t.Error("work in progress made a revision")
	}
	s.Press("1").Type("tence").Press("ctrl+s")
	expect(t, w.Stored(id).Packet.Lines(model.FieldRisks), "A race", "Half a sentence")
	w.Open(120, 36).Lacks("unsaved")
}

func TestANewPacketSurvivesAKillAndAChangeOfSelection(t *testing.T) {
	w := shop(t)
	w.Draft("planner", dispatch)
	store(w, model.Packet{Title: "Another"})
	w.Open(120, 36).Type("n\nRotate the keys").Press("esc", "}").Sees("H-1  Stop double", "n goes on with your new packet “Rotate the keys”").Wait(pause)

	s := w.Open(120, 36).Type("ndispatch\n").Sees("Discard the new packet “Rotate the keys”?").Press("enter")
	s.Press("n", "enter", "s")
	expect(t, []string{w.Stored(3).Title}, "Rotate the keys")
}

func TestEditsStayWithTheirHandoff(t *testing.T) {
	w := shop(t)
	w.Draft("planner", dispatch)
	store(w, model.Packet{Title: "Another"})
	s := fill(w.Open(120, 36).Press("e"), "risks", "A race").Press("esc", "}").Lacks("A race").Press("{").Sees("A race", "● unsaved")
	s.Press("q").Sees("Your edits to H-2 are not saved").Press("n", "Z", "y").Lacks("A race").Press("q")
	if !s.Quit {
		t.Error("quitting asks with nothing unsaved")
	}
	w.Open(120, 36).Lacks("unsaved")
}

func TestOthersWritesLeaveTypingAlone(t *testing.T) {
	w := shop(t)
	s := w.Open(120, 36).Type("n\nMy own")
	w.Offer("planner", "executor", dispatch)
	s.Poll().Type(" packet").Press("ctrl+s")
	expect(t, []string{w.Stored(2).Title}, "My own packet")
}

func TestASaveOverANewerRevisionShowsBothAndLosesNeither(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	s := fill(w.Open(120, 36).Press("e"), "title", " now").Press("esc")
	fill(s, "done", "Mine is met").Press("esc")
	revise(w, id, func(p *model.Packet) {
		p.Title, p.DoneCriteria, p.Risks = "Their title", append(p.DoneCriteria, "Theirs is met"), []model.Risk{{Text: "Their risk"}}
	})
	s.Poll().Sees("Rev 2 was saved meanwhile", "Mine is met").Wait(pause)

	s = w.Open(120, 36).Press("1", "s").Sees("Stop double charges now", "Their title", "Mine is met", "Theirs is met").Golden("editor-merge")
	s.Resize(80, 24).Golden("editor-merge").Press("t", "s").Sees("Saved H-1 as rev 3")
	p := w.Stored(id).Packet
	expect(t, append(p.DoneCriteria[2:], p.Title, p.Risks[0].Text), "Theirs is met", "Mine is met", "Their title", "Their risk")
}

func TestAPacketThatIsOnlyReadFollowsTheStore(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	s := w.Open(120, 36)
	revise(w, id, func(p *model.Packet) { p.WhyNow = "The auditors come on Monday." })
	s.Poll().Sees("The auditors come on Monday.").Lacks("meanwhile")
}

// failing is a store whose disk can fill up.
type failing struct {
	desk.Store
	full bool
}

func (f *failing) Write(ctx context.Context, write func(desk.Tx) error) error {
	if f.full {
		return errors.New("the disk is full")
	}
	return f.Store.Write(ctx, write)
}

func TestTheDraftIsKeptWhileTheStoreFails(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	disk := &failing{Store: w.Store, full: true}
	w.Desk = w.DeskOver(disk)
	s := fill(w.Open(120, 36).Press("e"), "risks", "A race").Press("ctrl+s").Sees("not saved, but your edits are kept: the disk is full", "A race")
	s.Wait(pause).Sees("Your edits are only on this screen").Press("q").Sees("will be lost").Press("n")

	disk.full = false
	s.Wait(time.Minute).Lacks("only on this screen")
	w.Open(120, 36).Sees("A race")
	s.Press("s")
	expect(t, w.Stored(id).Packet.Lines(model.FieldRisks), "A race")
}
