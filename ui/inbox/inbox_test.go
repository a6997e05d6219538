package inbox_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/ui/pane"
	"baton/ui/uitest"
)

func night(t *testing.T) (*uitest.Screen, uitest.Night) {
	w := uitest.NewWorld(t)
	n := w.SeedNight()
	return w.Open(80, 24).Press("0"), n
}

func TestRowsAreGroupedByWhoMustAct(t *testing.T) {
	s, _ := night(t)
	s.Golden("inbox").Resize(50, 30).Golden("inbox")
}

func TestAnEmptyStoreSaysWhatToDo(t *testing.T) {
	s := uitest.NewWorld(t).Open(80, 24).Golden("inbox-empty")
	s.Press("j", "G", "x").Sees("no handoff is selected").Press("enter").Sees("no row to open")
}

func TestARowOpensOnThePaneThatExplainsIt(t *testing.T) {
	s, _ := night(t)
	s.Press("j", "enter").Sees("[3 Checklist]", "Stop double charges")
	s.Press("0", "G", "enter").Sees("[1 Packet]", "Paginate")
}

func TestOthersWritesLeaveTheCursorOnItsHandoff(t *testing.T) {
	s, n := night(t)
	s.Press("j", "j").Sees("▌ H-4")
	s.Offer("planner", "executor", uitest.Note("A newer offer"))
	s.Poll().Sees("A newer offer", "▌ H-4")

	s.Check(s.As("executor").Withdraw(t.Context(), n.Offered, "not needed"))
	s.Poll().Sees("▌ H-4  withdrawn").Wait(time.Minute).Sees("▌ H-4  withdrawn")
	s.Press("k").Wait(time.Minute).Lacks("H-4")
}

func TestAgesAndDeadlinesMoveWithTheClock(t *testing.T) {
	w := uitest.NewWorld(t)
	deadline := "deadline: " + w.Now.Add(10*time.Minute).Format(time.RFC3339) + "\ntask:"
	w.Offer("planner", "executor", strings.Replace(uitest.Webhook, "task:", deadline, 1))
	s := w.Open(80, 24).Press("0").Sees("now").Lacks("overdue")
	s.Wait(5*time.Minute).Sees("5m").Wait(6*time.Minute).Sees("1 overdue", "NEEDS YOU")
}

func TestFilterNarrowsAsYouType(t *testing.T) {
	s, _ := night(t)
	s.Press("f").Type("OPERATOR keys").Sees("Rotate").Lacks("Stop double")
	s.Type(" q").Sees("No row matches").Press("esc").Sees("Rotate", "Stop double")
}

func TestSearchFindsTextInOpenAndClosedWork(t *testing.T) {
	s, _ := night(t)
	s.Press("/").Type("deliveries race\n").Sees("▌ H-3", "Two deliveries can race").Lacks("Rotate")
	s.Press("esc", "/").Type("redis").Sees("▌ H-1  withdrawn")
	s.Press("esc", "/").Type("h-5").Sees("▌ H-5")
	s.Press("esc", "/").Type(`"zebra AND`).Sees("Nothing holds all those words")
}

func TestClosedWorkComesOnRequestAPageAtATime(t *testing.T) {
	w := uitest.NewWorld(t)
	for i := range 60 {
		w.Check(w.Desk.Withdraw(t.Context(), w.Draft("planner", uitest.Note(fmt.Sprint("Old work ", i))), "not needed"))
	}
	s := w.Open(80, 24).Press("0").Sees("Nothing is open")
	s.Press("c").Sees("CLOSED 50+", "▌ H-60").Press("G", "G").Sees("▌ H-1 ")
	s.Press("c").Sees("Nothing is open")
}

func TestAnotherPaneCanLeadToAnyHandoffs(t *testing.T) {
	s, n := night(t)
	s.Press("f").Type("rotate\n").Send(pane.Target{Handoff: n.Withdrawn}).Sees("▌ H-1  withdrawn")
	s.Press("6").Send(pane.Target{Pane: pane.Inbox, Only: []model.ID{n.Withdrawn, n.Refused}, Title: "First pass"})
	s.Sees("FIRST PASS 2", "H-1", "H-3").Lacks("H-2")
	s.Press("esc").Sees("[6 Stats]").Press("0").Sees("H-2")
}

func TestAgentsTextCannotReachTheTerminal(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "executor", uitest.Note("Plain"))
	w.Check(w.As("executor").Escalate(t.Context(), id, "", "\x1b[8mhidden \x1b]52;c;eA==\a \u202eover"))
	s := w.Open(80, 24).Press("0")
	for _, key := range []string{"0", "X"} {
		if frame := s.Press(key).Sees("␛[8mhidden").Frame(); strings.ContainsAny(frame, "\x1b\a\u202e") {
			t.Errorf("after %s the frame is %q", key, frame)
		}
	}
}

func TestTheDemoLeadsFromTheShiftToWhatIsMostUrgent(t *testing.T) {
	s := uitest.NewDemoWorld(t).Arrive(80, 24).Sees("hands you the shift")
	s.Press("0").Sees("NEEDS YOU", "▌ H-20").Lacks("↑ more")
	s.Press("G").Sees("↑ more", "DRAFTS").Lacks("NEEDS YOU")
	s.Press("g").Sees("NEEDS YOU").Lacks("↑ more")
}
