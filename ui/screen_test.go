package ui_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui"
	"baton/ui/pane"
	"baton/ui/uitest"
)

func night(t *testing.T) (*uitest.Screen, uitest.Night) {
	w := uitest.NewWorld(t)
	n := w.SeedNight()
	return w.Open(80, 24).Press("0"), n
}

func TestPanesInViewFollowTheWidth(t *testing.T) {
	s, _ := night(t)
	s.Sees("[0 Inbox]", "2 need you").Lacks("[1 Packet]")
	s.Press("2").Sees("[2 Timeline]", "Rotate the signing keys").Lacks("[0 Inbox]")
	s.Resize(120, 36).Sees("[0 Inbox]", "[2 Timeline]").Lacks("[1 Packet]")
	s.Resize(200, 50).Sees("[0 Inbox]", "[1 Packet]", "[2 Timeline]")
	s.Press("6").Sees("[6 Stats]").Lacks("[0 Inbox]")
	s.Press("esc").Sees("[0 Inbox]")
}

func TestTabGoesRoundTheHandoffsPanes(t *testing.T) {
	s, _ := night(t)
	for _, tab := range []string{"[1 Packet]", "[2 Timeline]", "[3 Checklist]", "[4 Trace]", "[0 Inbox]"} {
		s.Press("tab").Sees(tab)
	}
	s.Press("shift+tab").Sees("[4 Trace]")
	s.Press("}").Sees("[4 Trace]", "Stop double charges")
}

func TestEveryViewFitsEverySize(t *testing.T) {
	s, _ := night(t)
	for _, size := range [][2]int{{40, 10}, {41, 13}, {60, 15}, {80, 24}, {109, 11}, {110, 30}, {160, 20}, {200, 50}} {
		s.Resize(size[0], size[1])
		for _, key := range strings.Fields("1 2 3 4 5 6 0 j j") {
			s.Press(key).Sees("baton")
		}
		for _, key := range strings.Fields("? : ! x r p a F") {
			s.Press(key).Lacks("? help").Press("esc").Sees("? help")
		}
	}
}

func TestATinyTerminalSaysSoAndStillQuits(t *testing.T) {
	s, n := night(t)
	s.Resize(1, 1).Frame()
	s.Resize(30, 6).Sees("40x10").Press("W").Type("x\n")
	if s.Stored(n.Escalated).State != model.StateEscalated {
		t.Error("a key acted on a screen that nobody could see")
	}
	if !s.Press("q").Quit {
		t.Error("q did not quit")
	}
}

func TestKeysTypedAheadReachTheDialogThatTheyFollow(t *testing.T) {
	s, n := night(t)
	s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("jxquery")}, tea.KeyMsg{Type: tea.KeyEnter})
	if got := s.Stored(n.Refused); s.Quit || got.Escalation == nil || got.Escalation.Why != "query" {
		t.Errorf("quit %v, escalation %+v", s.Quit, got.Escalation)
	}
}

func TestThePaletteRunsAnActionOrSaysWhyNot(t *testing.T) {
	s, _ := night(t)
	s.Press(":").Type("offer the p").Sees("(not now)", "cannot offer: H-2 is escalated").Press("enter").Sees("Commands")
	s.Press("esc", ":").Type("rslv esc").Press("enter").Sees("Resolve H-2")
	s.Press("esc", "2", ":").Type("closed work").Sees("Inbox: Show or hide closed work", "0 c").Press("enter").Sees("CLOSED")
}

func TestHelpListsTheKeysInForce(t *testing.T) {
	s, _ := night(t)
	s.Press("?").Golden("help").Press("G").Sees("Quit").Press("?").Lacks("Quit")
}

func TestALongErrorCanBeReadInFull(t *testing.T) {
	s, _ := night(t)
	s.Send(pane.Failure{Err: errors.New(strings.Repeat("a long cause ", 30) + "\x1b]0;x\a the way out")})
	s.Sees("✗ a long cause", "read all").Lacks("way out").Press("!").Sees("␛]0;x␇", "way out")
}

func TestOnlyNewsFromOthersRingsTheBell(t *testing.T) {
	s, n := night(t)
	s.Press("j", "x").Type("stale twice\n").Poll().Wait(2 * time.Minute)
	if s.Bells != 0 || s.Title != "(2 need you) baton: shop-api" {
		t.Errorf("before any news: %d bells, title %q", s.Bells, s.Title)
	}
	s.Check(s.As("reviewer").Escalate(t.Context(), n.Offered, "", "which branch?"))
	s.Poll().Sees("H-4 needs you: escalated").Wait(time.Minute)
	if s.Bells != 1 || s.Title != "(3 need you) baton: shop-api" {
		t.Errorf("after news: %d bells, title %q", s.Bells, s.Title)
	}
}

func TestThePollIsSilentUntilSomethingChanges(t *testing.T) {
	w := uitest.NewWorld(t)
	poller := ui.NewPoller(t.Context(), w.Desk)
	for _, step := range []struct {
		name string
		do   func()
		news bool
	}{
		{"idle", func() { w.Now = w.Now.Add(time.Second) }, false},
		{"a write", func() { w.Draft("planner", uitest.Note("New")) }, true},
		{"idle again", func() {}, false},
		{"a minute", func() { w.Now = w.Now.Add(time.Minute) }, true},
	} {
		step.do()
		if _, news := poller.Poll(t.Context()); news != step.news {
			t.Errorf("%s: news is %v", step.name, news)
		}
	}
}

// fickle is a store that can be taken away.
type fickle struct {
	desk.Store
	err error
}

func (f *fickle) Version(ctx context.Context) (int64, error) {
	if f.err != nil {
		return 0, f.err
	}
	return f.Store.Version(ctx)
}

func (f *fickle) Write(ctx context.Context, write func(desk.Tx) error) error {
	if f.err != nil {
		return f.err
	}
	return f.Store.Write(ctx, write)
}

func TestALostStoreIsShownAndNothingTypedIsLost(t *testing.T) {
	w := uitest.NewWorld(t)
	n := w.SeedNight()
	store := &fickle{Store: w.Store}
	w.Desk = w.DeskOver(store)
	s := w.Open(80, 24).Press("0", "X").Type("cut them off")

	store.err = errors.New("connection refused")
	s.Poll().Sees("store unreachable").Press("enter").Sees("connection refused", "cut them off")
	store.err = nil
	s.Poll().Lacks("store unreachable").Press("enter").Sees("Resolved H-2")
	if why := s.Stored(n.Escalated).Escalation.Resolution.Why; why != "cut them off" {
		t.Errorf("the resolution is %q", why)
	}
}

func TestQuittingAsksBeforeTypedTextIsLost(t *testing.T) {
	s, _ := night(t)
	s.Press("X").Type("q half").Press("ctrl+c").Sees("Quit Baton?", "has not been sent").Press("enter").Sees("q half")
	s.Press("esc").Sees("again to discard")
	if s.Quit {
		t.Fatal("it quit unasked")
	}
	if !s.Press("ctrl+c", "ctrl+c").Quit {
		t.Error("a second ctrl+c did not quit")
	}
}

func TestAnUnpromptedViewDoesNotInterrupt(t *testing.T) {
	s, _ := night(t)
	s.Send(pane.Target{Pane: pane.Stats, Unprompted: true}).Sees("[0 Inbox]")
}

func TestTextTypedAheadOfARefusedActionIsNotRunAsKeys(t *testing.T) {
	w := uitest.NewWorld(t)
	w.Draft("planner", uitest.Note("Orders"))
	w.Open(80, 24).Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("xneeds a decision")}).Sees("[0 Inbox]", "cannot escalate")
}

func TestAKeyTypedAheadActsOnTheRowThatTheCursorMovedTo(t *testing.T) {
	s, _ := night(t)
	s.Resize(120, 36).Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("je")}).Sees("H-3  Stop double charges", "webhook-retries", "saved as rev 1")
}

func TestRefusalsNameKeysAndNotCommands(t *testing.T) {
	s, n := night(t)
	s.Resize(200, 50).Send(pane.Target{Handoff: n.Withdrawn}).Press("x").Sees("n starts a new one like it")
	s.Press("e").Sees("n starts a new one like it").Press("0", ":").Type("escalate to").Sees("n starts").Lacks("baton new").Press("esc")

	bare := s.Draft("planner", "---\nkind: dispatch\nto: executor\n---\n# Bare\n\n## Goal\nThe orders list returns 50 rows a page.\n")
	s.Poll().Send(pane.Target{Handoff: bare, Pane: pane.Inbox}).Press("o").Sees("cannot be offered", "with ]").Lacks("baton lint")

	s.Press("5", "H").Type("sam\n").Sees("press E").Lacks("baton shift").Press("esc")

	s.Send(pane.Target{Handoff: n.Refused, Pane: pane.Timeline}).Press("d").Type("Use Redis because it is fast (topic: store)\n")
	s.Press("d").Type("Use Postgres because it lasts (topic: store)\n").Sees("see the timeline (2)").Lacks("baton conflicts")
}
