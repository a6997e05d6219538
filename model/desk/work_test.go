package desk_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// workplace is work that executor holds, in a folder outside git, under a clock that tests move.
type workplace struct {
	*testing.T
	supervisor, executor *desk.Desk
	id                   model.ID
	now                  time.Time
}

func newWorkplace(t *testing.T, commands ...string) *workplace {
	w := &workplace{T: t, now: time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)}
	store := storetest.Open(t, storetest.SQLite(t))
	w.supervisor = desk.New(desk.Options{
		Store: store, Tree: worktree.Open(t.TempDir()), Config: model.DefaultConfig(),
		Actor: model.Actor{Name: "sam", Supervisor: true}, Now: func() time.Time { return w.now },
	})
	w.executor = w.supervisor.As(model.Actor{Name: "executor"})
	p := model.Packet{
		Title: "Round totals", To: "executor", CurrentState: "Totals are not rounded.", NextAction: "Round the totals to cents",
		Deadline: w.now.Add(8 * time.Hour), Memory: &model.MemoryRights{MayWrite: true},
	}
	for _, command := range commands {
		p.Verification = append(p.Verification, model.Check{Command: command})
	}
	sent, err := w.supervisor.Send(t.Context(), p, desk.OfferOptions{})
	w.id = sent.ID
	w.must(sent, err)
	w.must(w.supervisor.Assign(t.Context(), w.id, "", "start at once"))
	return w
}

func (w *workplace) must(_ any, err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workplace) wantReasons(want ...model.Reason) {
	w.Helper()
	inbox, err := w.supervisor.Inbox(w.Context())
	w.must(inbox, err)
	var got []model.Reason
	for _, concern := range inbox.Rows[0].Concerns {
		got = append(got, concern.Reason)
	}
	if !slices.Equal(got, want) {
		w.Errorf("reasons = %v, want %v", got, want)
	}
}

func gateWords(c desk.Checked) string {
	var words []string
	for _, g := range c.Gates {
		if g.Command != "" {
			words = append(words, g.Word())
		}
	}
	return strings.Join(words, ", ")
}

func TestOnlyConfirmedCommandsOfThePacketRun(t *testing.T) {
	w := newWorkplace(t, "touch one", "touch two")
	checked, err := w.supervisor.RunChecks(t.Context(), w.id, desk.RunOptions{Only: []string{"touch two", "touch three"}})
	w.must(checked, err)
	made, _ := os.ReadDir(w.supervisor.Root())
	if got := gateWords(checked); got != "not run, passed" || len(made) != 1 || made[0].Name() != "two" {
		t.Errorf("gates are %s, and the folder holds %v", got, made)
	}
}

func TestCancellingKeepsFinishedRuns(t *testing.T) {
	w := newWorkplace(t, "printf 'a\\nb'", "echo waiting; sleep 900", "touch never")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var lines []string
	checked, err := w.supervisor.RunChecks(ctx, w.id, desk.RunOptions{Line: func(line string) {
		if lines = append(lines, line); line == "waiting" {
			cancel()
		}
	}})
	if got := gateWords(checked); !errors.Is(err, context.Canceled) || got != "passed, not run, not run" || !slices.Equal(lines, []string{"a", "b", "waiting"}) {
		t.Errorf("gates are %s after %q: %v", got, lines, err)
	}
}

func TestOverrideLapsesWhenTheTreeChanges(t *testing.T) {
	w := newWorkplace(t, "exit 3")
	w.must(w.executor.Submit(t.Context(), w.id, model.Result{}))
	w.must(w.supervisor.RunChecks(t.Context(), w.id, desk.RunOptions{}))
	w.wantReasons(model.ReasonGateFailed, model.ReasonResult)
	w.must(w.supervisor.OverrideGate(t.Context(), w.id, "verification-1", "known to be flaky"))
	w.wantReasons(model.ReasonResult)
	w.must(nil, os.WriteFile(filepath.Join(w.supervisor.Root(), "later"), nil, 0o600))
	if _, err := w.supervisor.Done(t.Context(), w.id, desk.Ruling{}); model.CodeOf(err) != model.CodeGates {
		t.Errorf("done after a later change: %v", err)
	}
}

func TestStalePassStaysStaleOnceOverridden(t *testing.T) {
	w := newWorkplace(t, "exit 0")
	w.must(w.executor.RunChecks(t.Context(), w.id, desk.RunOptions{}))
	w.must(nil, os.WriteFile(filepath.Join(w.supervisor.Root(), "later"), nil, 0o600))
	w.must(w.executor.Submit(t.Context(), w.id, model.Result{}))
	w.now = w.now.Add(time.Minute)
	checked, err := w.supervisor.Done(t.Context(), w.id, desk.Ruling{Override: true, Why: "only a note changed"})
	if g, _ := checked.Gates.Find("verification-1"); err != nil || !g.Stale || g.Override == nil || g.Override.Why != "only a note changed" {
		t.Errorf("gate = %+v, %v", g, err)
	}
}

func TestProgressIsActivityButDoesNotMoveTheDeadline(t *testing.T) {
	w := newWorkplace(t)
	for _, want := range [][]model.Reason{nil, nil, {model.ReasonOverdue}} {
		w.now = w.now.Add(3 * time.Hour)
		w.wantReasons(append(want, model.ReasonSilent)...)
		w.must(w.executor.Progress(t.Context(), w.id, model.Step{Text: "Step at " + w.now.String()}))
		w.wantReasons(want...)
	}
}

func TestOnlyBreachesThatWentThroughNeedASupervisor(t *testing.T) {
	w := newWorkplace(t)
	w.must(nil, w.executor.RecordBreach(t.Context(), w.id, model.ToolBreached{Tool: "Bash", What: "git push", Denied: true}))
	w.wantReasons()
	w.must(nil, w.executor.RecordBreach(t.Context(), w.id, model.ToolBreached{Tool: "Bash", What: "git push"}))
	w.wantReasons(model.ReasonToolBreach)
	if checked, err := w.supervisor.Check(t.Context(), w.id); err != nil || len(checked.Breaches) != 2 {
		t.Errorf("breaches = %v, %v", checked.Breaches, err)
	}
}

func TestAReasonTooLongForABriefIsRefused(t *testing.T) {
	w := newWorkplace(t, "exit 3")
	w.must(w.executor.Submit(t.Context(), w.id, model.Result{}))
	log := strings.Repeat("FAIL\n", 2000)
	_, sendBack := w.supervisor.SendBack(t.Context(), w.id, log)
	_, override := w.supervisor.OverrideGate(t.Context(), w.id, "verification-1", log)
	_, done := w.supervisor.Done(t.Context(), w.id, desk.Ruling{Override: true, Why: log})
	for name, err := range map[string]error{"send-back": sendBack, "override": override, "done": done} {
		if model.CodeOf(err) != model.CodeInvalid {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheReasonForRejectingAMemoryIsMasked(t *testing.T) {
	w := newWorkplace(t)
	w.must(w.executor.WriteMemory(t.Context(), w.id, desk.MemoryWrite{Key: "login", Value: "the staging login"}))
	w.must(w.supervisor.RuleOnMemory(t.Context(), w.id, desk.MemoryRuling{Key: "login", Reject: true, Why: "it is now password=Xk29fjq0Lm3zzQ"}))
	events, err := w.supervisor.Events(t.Context(), desk.EventFilter{Handoff: w.id, Last: 1})
	w.must(events, err)
	if got := events[0].Change.Describe(); !strings.HasSuffix(got, "password=[masked password]") {
		t.Errorf("the log says %q", got)
	}
}

func TestMemoryRewrittenSinceItWasReadIsNotPromoted(t *testing.T) {
	w := newWorkplace(t)
	for _, value := range []string{"72 hours", "1 hour"} {
		w.must(w.executor.WriteMemory(t.Context(), w.id, desk.MemoryWrite{Key: "window", Value: value}))
	}
	if _, err := w.supervisor.RuleOnMemory(t.Context(), w.id, desk.MemoryRuling{Key: "window", Seen: "72 hours"}); model.CodeOf(err) != model.CodeConflict {
		t.Errorf("promoting the old value: %v", err)
	}
	w.wantReasons(model.ReasonPromotion)
	w.must(w.supervisor.RuleOnMemory(t.Context(), w.id, desk.MemoryRuling{Key: "window", Seen: "1 hour"}))
	w.wantReasons()
}
