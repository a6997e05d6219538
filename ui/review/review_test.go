package review_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
	"baton/model/trace/tracetest"
	"baton/ui/uitest"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC // the transcript shows local times
	m.Run()
}

// opened shows a run's overview.
func opened(t testing.TB, run *trace.Run, width, height int) *uitest.Screen {
	w := uitest.NewWorld(t)
	w.Check(w.Desk.StoreTrace(t.Context(), run))
	return w.Open(width, height).Press("4", "enter")
}

func failed() *trace.Run { return failedrun.Run(time.Date(2026, 3, 2, 2, 0, 0, 0, time.UTC)) }

// implementer opens the questions of the boundary at which the run went wrong.
func implementer(s *uitest.Screen) *uitest.Screen { return s.Press("j", "j", "j", "enter") }

func marks(s *uitest.Screen, boundary string) string {
	reviews, err := s.Desk.Reviews(s.Context(), 1)
	s.Check(nil, err)
	return fmt.Sprint(reviews[boundary])
}

func TestScreens(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 36}, {200, 50}} {
		s := opened(t, failed(), size[0], size[1]).Golden("review-run")
		implementer(s).Press("j", "j").Golden("review-boundary").Press("enter").Golden("review-transcript")
		s.Press("esc", "esc", "esc").Golden("review-runs")

		w := uitest.NewWorld(t)
		refused := w.SeedNight().Refused
		onHandoff(w, refused, size[0], size[1]).Golden("review-handoff")
	}
}

func onHandoff(w *uitest.World, id model.ID, width, height int) *uitest.Screen {
	s := w.Open(width, height).Press("0", "g", "4")
	for range 5 {
		if strings.Contains(s.Text(), id.String()+"  "+w.Stored(id).Title) {
			return s
		}
		s.Press("}")
	}
	w.Fatalf("%s was never selected:\n%s", id, s.Text())
	return s
}

func TestReviewingAHandoff(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.SeedNight().Refused
	s := onHandoff(w, id, 120, 36).Sees("2 concerns", "refused over versions")
	s.Press("enter").Sees("Events", "artifacts, mismatch").Press("esc")
	s.Press("C").Type("ok\n").Type("the file was renamed\n").Sees("1 concern", "sam corrects: the file was renamed")
	s.Press("m").Type("ask the planner\n").Press("c").Sees("✓ confirmed")
	onHandoff(w, id, 80, 24).Sees("✓ confirmed", "sam corrects").Press("G").Sees("ask the planner")

	w.Check(w.Desk.Assign(t.Context(), id, "", "no time"))
	w.Check(w.As("executor").Submit(t.Context(), id, model.Result{Status: model.Success}))
	s.Poll().Sees("changed since confirmed")
}

func TestEnterGoesToTheCitedSteps(t *testing.T) {
	s := implementer(opened(t, failed(), 80, 24)).Press("j", "j", "enter")
	s.Sees("step 29 of 42", "0.052s").Lacks("TestRefundConcurrent")
	s.Press("]").Sees("step 25 of 42", "--- FAIL: TestRefundConcurrent")
	s.Press("enter").Lacks("--- FAIL").Press("[", "[").Sees("step 30 of 42")
	s.Press("f").Sees("only implementer").Lacks("client-aut").Press("esc").Sees("BOUNDARY 4")
}

func TestSearchLooksInsideFoldedOutput(t *testing.T) {
	s := opened(t, failed(), 80, 24).Press("/").Type("RECEIVED 2\n").Sees("1/2", "step 25 of", "gateway received 2 refunds")
	s.Press("n").Sees("2/2", "step 41 of").Press("n").Sees("1/2").Press("N").Sees("2/2")
	s.Press("/").Type("#7\n").Sees("step 7 of").Press("/").Type("zebra\n").Sees("No step holds “zebra”")
}

func TestATallStepScrollsBeforeTheCursorLeavesIt(t *testing.T) {
	lead := compose.Start("lead", "Look.", time.Time{})
	var output strings.Builder
	for n := range 100 {
		fmt.Fprintf(&output, "line %d;\n", n)
	}
	lead.Shell("seq 100", 0, output.String())
	lead.Say("Seen.")
	s := opened(t, lead.Run(), 80, 24).Press("v", "j", "enter").Sees("line 0;", "more lines").Lacks("line 40;")
	s.Press("pgdown", "pgdown").Sees("line 40;", "step 2 of 3").Press("/").Type("line 99\n").Sees("line 99;")
	s.Press("j").Sees("step 3 of 3", "Seen.")
}

func TestOneKeyConfirmsAndAdvances(t *testing.T) {
	s := opened(t, failed(), 120, 36).Press("j", "enter").Sees("BOUNDARY 7", "Last words")
	s.Press("c").Sees("BOUNDARY 3", "1/7 confirmed").Press("c", "c", "c", "c").Sees("LOOK-UPS", "5/7 confirmed")
	s.Press("c").Sees("all confirmed", "that was the last")
	s.World.Open(80, 24).Press("4").Sees("all confirmed")
}

func TestMarkingABoundary(t *testing.T) {
	s := implementer(opened(t, failed(), 120, 36))
	s.Press("d", "w").Type("assum\n").Press("t").Type("3.2").Press("tab").Type("2.4").Press("tab", "enter").Press("m").Type("a guess became a fact\n")
	if got, want := marks(s, "boundary-4"), "[Decisive Weak section: Assumptions FM-2.4 Information withholding "+
		"FM-3.2 No or incomplete verification Note 1: a guess became a fact]"; got != want {
		t.Errorf("marks = %s\nwant    %s", got, want)
	}
	s.Sees("★ decisive").Press("G", "u", "y", "G", "u", "]", "d").Sees("BOUNDARY 5", "★ decisive")
	if got := marks(s, "boundary-4"); got != "[Weak section: Assumptions FM-2.4 Information withholding]" {
		t.Errorf("marks = %s", got)
	}
}

func TestSortingAndUnfolding(t *testing.T) {
	s := opened(t, failed(), 120, 36).Lacks("Find the refund callers")
	s.Press("s").Sees("BY CONCERN").Press("j", "j").Sees("BOUNDARY 4")
	s.Press("G", "m").Sees("unfold the look-ups").Press("enter", "j").Sees("BOUNDARY 1", "Find the refund callers")
}

func TestReportAndRescue(t *testing.T) {
	s := opened(t, failed(), 120, 36).Press("P", "down", "enter")
	if !strings.Contains(s.Clipboard, "sequenceDiagram") {
		t.Errorf("copied %q", s.Clipboard)
	}
	s.Press("P", "enter", "enter")
	if saved, err := os.ReadFile(filepath.Join(s.Dir, "post-mortem-T-1.md")); err != nil || string(saved) != s.Clipboard {
		t.Errorf("saved %q, %v", saved, err)
	}
	s.Press("P", "enter", "enter").Sees("file exists").Press("esc")
	s.Press("S").Sees("continuation of T-1").Press("y").Sees("Drafted H-1", "Continue: Make refunds idempotent")
	implementer(s.Press("4")).Press("S").Sees("repair of boundary 4").Press("y")
	if p := s.Stored(2).Packet; p.Kind != model.Dispatch || p.To != "implementer" {
		t.Errorf("packet = %+v", p)
	}
}

func TestImporting(t *testing.T) {
	log, err := filepath.Abs("../../testdata/traces/claude-code/s1.jsonl")
	w := uitest.NewWorld(t)
	w.Check(nil, err)
	s := w.Open(120, 36).Press("4").Sees("No run has been imported")
	s.Press("i").Type("missing.jsonl\n").Wait(0).Sees("missing.jsonl: no such file").Lacks("cancel")
	s.Press("i", "enter").Wait(0).Sees("no Claude Code or Codex log")
	s.Press("i").Paste("'"+log+"'").Press("enter").Wait(0).Sees("T-1 added", "WHO HELD THE WORK")
}

func TestAnOpenRunFollowsItsLog(t *testing.T) {
	lead := compose.Start("lead", "注文一覧をページ分割する\x1b[2J", time.Time{})
	worker := lead.Delegate("作業者", "", "Fix a.go.")
	s := opened(t, lead.Run(), 80, 24).Press("j", "enter", "c").Sees("never returned", "all confirmed")
	worker.Return("All tests pass.")
	s.Check(s.As("cron").StoreTrace(t.Context(), lead.Run()))
	s.Poll().Press("enter").Sees("changed since confirmed", "no run of the tests")
	s.Check(s.As("kim").EditReviews(t.Context(), audit.Edit{Subject: audit.Subject{Run: 1, Boundary: "boundary-1"}, Note: "from another shell"}))
	s.Poll().Sees("from another shell")
	for _, size := range [][2]int{{40, 10}, {60, 12}, {160, 11}} {
		s.Resize(size[0], size[1]).Sees("T-1").Press("v").Sees("step").Press("esc", "esc").Sees("T-1").Press("enter")
	}
}

func BenchmarkScrolling50000Steps(b *testing.B) {
	s := opened(b, tracetest.Long(50_000), 200, 50)
	press := func(name string, keys ...string) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				s.Press(keys[i/500%len(keys)]).Frame()
			}
		})
	}
	press("boundaries", "j", "k")
	s.Press("v")
	press("transcript", "j")
	press("pages", "pgdown", "pgup")
}
