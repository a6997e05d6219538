package desk_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/desk"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
	"baton/storage"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// auditRoom is a desk over a repository with one file, and a clock that the test moves.
type auditRoom struct {
	*testing.T
	Desk  *desk.Desk
	Store *storage.Store
	Now   time.Time
}

func newAuditRoom(t *testing.T) *auditRoom {
	dir := t.TempDir()
	w := &auditRoom{T: t, Store: storetest.Open(t, storetest.SQLite(t)), Now: time.Unix(1_800_000_000, 0)}
	t.Setenv("HOME", t.TempDir())
	w.Check(exec.Command("git", "init", "-q", dir).CombinedOutput())
	w.Desk = desk.New(desk.Options{
		Store: w.Store, Tree: worktree.Open(dir), Config: model.DefaultConfig(),
		Actor: model.Actor{Name: "sam", Supervisor: true}, Now: func() time.Time { return w.Now },
	})
	w.WriteFile("billing/webhook.go", "package billing\n")
	return w
}

func (w *auditRoom) Check(_ any, err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w *auditRoom) As(agent string) *desk.Desk { return w.Desk.As(model.Actor{Name: agent}) }

func (w *auditRoom) WriteFile(name, text string) {
	path := filepath.Join(w.Desk.Root(), name)
	w.Check(nil, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
}

func webhookPacket() model.Packet {
	return model.Packet{
		Kind: model.Dispatch, Task: "webhook", Goal: "A webhook delivered twice with the same event id creates one charge.",
		Scope: []string{"billing/webhook.go"}, OutOfScope: []string{"migrations/**"}, Artifacts: []model.Artifact{{Name: "billing/webhook.go"}},
		RequiredChange: []string{"Look up the event id before creating the charge"}, Verification: []model.Check{{Command: "make test"}},
		DoneCriteria: []string{"Replaying one event twice leaves one row in charges"}, Authority: &model.Authority{AllowedTools: []string{"Read", "Edit"}},
	}
}

func (w *auditRoom) draft(p model.Packet) model.ID {
	receipt, err := w.As("planner").Draft(w.Context(), p)
	w.Check(nil, err)
	return receipt.ID
}

// answer offers a draft, and has the executor read it back with the pinned version or else the one given.
func (w *auditRoom) answer(id model.ID, version string) (desk.Judgement, error) {
	offered, err := w.As("planner").Offer(w.Context(), id, desk.OfferOptions{To: "executor"})
	w.Check(nil, err)
	return w.As("executor").Accept(w.Context(), id, model.ReadBack{
		Revision: 1, Goal: "one charge when a webhook with the same event id is delivered twice",
		NextAction: "before the charge is created, look up the event id", AllowedTools: []string{"Read", "Edit"},
		Artifacts: []string{"billing/webhook.go@" + cmp.Or(version, offered.Pins()[0].Version)},
	}, desk.AcceptOptions{})
}

func acceptWebhook(w *auditRoom) model.ID {
	id := w.draft(webhookPacket())
	w.Check(w.answer(id, ""))
	return id
}

type expectation struct {
	verdict audit.Verdict
	says    string
}

func wantAnswers(t *testing.T, answers audit.Answers, want map[audit.Question]expectation) {
	t.Helper()
	for question, want := range want {
		got := answers[question.Number()-1]
		if got.Verdict != want.verdict || !strings.Contains(fmt.Sprint(got.Findings()), want.says) || len(got.Events)+len(got.Steps) == 0 {
			t.Errorf("%s is %+v\nwant %s, saying %q, with a citation", question, got, want.verdict, want.says)
		}
	}
}

func handoffAnswers(w *auditRoom, id model.ID) audit.Answers {
	w.Helper()
	audited, err := w.Desk.AuditHandoff(w.Context(), id)
	w.Check(nil, err)
	return audited.Answers
}

func TestAuditOfARefusedHandoff(t *testing.T) {
	w := newAuditRoom(t)
	id := w.draft(webhookPacket())
	wantAnswers(t, handoffAnswers(w, id), map[audit.Question]expectation{
		audit.Handover: {audit.Unknown, "Nothing has been offered"}, audit.Acceptance: {audit.Unknown, "not been offered"},
	})
	if _, err := w.answer(id, "9c01aa"); model.CodeOf(err) != model.CodeReadBack {
		t.Fatalf("a stale read-back gave %v", err)
	}
	wantAnswers(t, handoffAnswers(w, id), map[audit.Question]expectation{
		audit.Handover: {audit.OK, "dispatch packet, rev 1"}, audit.Versions: {audit.Concern, "refused over versions"},
		audit.Checks: {audit.Unknown, "not been run yet"}, audit.Acceptance: {audit.Concern, "ownership stayed"},
	})
	w.Check(w.Desk.Assign(t.Context(), id, "", "no time"))
	wantAnswers(t, handoffAnswers(w, id), map[audit.Question]expectation{audit.Acceptance: {audit.Concern, "by override"}})
}

func TestAuditSetsClaimsAgainstWhatWasObserved(t *testing.T) {
	w, ctx := newAuditRoom(t), t.Context()
	id, executor := acceptWebhook(w), w.As("executor")
	w.WriteFile("migrations/1.sql", "drop table charges")
	w.Check(nil, executor.RecordBreach(ctx, id, model.ToolBreached{Tool: "Bash", What: "psql"}))
	w.Check(executor.Submit(ctx, id, model.Result{Status: model.Success, Summary: "All tests pass."}))
	wantAnswers(t, handoffAnswers(w, id), map[audit.Question]expectation{
		audit.Versions: {audit.OK, "billing/webhook.go@"}, audit.Evidence: {audit.Unknown, "has not run it"}, audit.Tools: {audit.Concern, "psql"},
		audit.Checks: {audit.Concern, "not seen it done"}, audit.Acceptance: {audit.OK, "ownership moved"},
	})
	w.Check(w.Desk.RunChecks(ctx, id, desk.RunOptions{})) // fails: there is no Makefile
	wantAnswers(t, handoffAnswers(w, id), map[audit.Question]expectation{
		audit.Evidence: {audit.Concern, "saw `make test` fail"}, audit.Tools: {audit.Concern, "migrations/1.sql"}, audit.Checks: {audit.Concern, "it failed"},
	})
}

func TestAuditFollowsAnAssumptionIntoTheNextPacket(t *testing.T) {
	w := newAuditRoom(t)
	first, second := webhookPacket(), webhookPacket()
	first.Assumptions, second.Facts = []string{"Every client sends the version header"}, []model.Fact{{Text: "Every client sends the version header"}}
	w.Check(w.answer(w.draft(first), ""))
	next := w.draft(second)
	wantAnswers(t, handoffAnswers(w, next), map[audit.Question]expectation{
		audit.Assumptions: {audit.Concern, "H-1 only assumed"}, audit.Evidence: {audit.Concern, "No evidence"},
	})
}

func TestATraceIsHeldToTheHandoffThatItMentions(t *testing.T) {
	w := newAuditRoom(t)
	id := acceptWebhook(w)
	audited := func(start time.Time, delegate bool) *audit.Audit {
		lead := compose.Start("lead", "Carry on.", start)
		worker := lead
		if delegate {
			worker = lead.Delegate("executor", "", "Take Baton handoff "+id.String()+".")
		}
		worker.Shell("baton accept "+id.String()+" --file -", 0, "")
		worker.Edit("migrations/1.sql", "")
		worker.Shell("curl localhost", 0, "")
		a, err := w.Desk.AuditRun(t.Context(), lead.Run())
		w.Check(nil, err)
		return a
	}
	wantAnswers(t, audited(w.Now, true).Boundaries[0].Answers, map[audit.Question]expectation{
		audit.Tools: {audit.Concern, "outside the scope of H-1"}, audit.Checks: {audit.Concern, "H-1 asks for `make test`"},
		audit.Acceptance: {audit.OK, "H-1: executor read rev 1 back"},
	})
	if links := fmt.Sprint(audited(w.Now, false).Handoffs); !strings.Contains(links, "Bash(curl localhost), beyond the tools that H-1 grants") {
		t.Errorf("with no boundary: %s", links)
	}
	if links := audited(w.Now.AddDate(-1, 0, 0), true).Handoffs; links != nil {
		t.Errorf("a run from before the handoff was linked: %+v", links)
	}
}

func TestReviewsAreCountedByPeriodAndHaveOneDecisiveBoundary(t *testing.T) {
	w, ctx := newAuditRoom(t), t.Context()
	stored, err := w.Desk.StoreTrace(ctx, failedrun.Run(w.Now))
	w.Check(nil, err)
	for _, key := range []string{"boundary-3", "boundary-4"} {
		w.Now = w.Now.Add(time.Hour)
		w.Check(w.Desk.EditReviews(ctx, audit.Edit{Subject: audit.Subject{Run: stored.ID, Boundary: key}, Tag: audit.Modes()[:1], Decisive: new(true)}))
	}
	reviews, err := w.Desk.Reviews(ctx, stored.ID)
	if err != nil || reviews["boundary-3"].Has(audit.MarkDecisive) || !reviews["boundary-4"].Has(audit.MarkDecisive) {
		t.Errorf("reviews = %+v, %v", reviews, err)
	}
}
