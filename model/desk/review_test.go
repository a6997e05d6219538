package desk_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/desk"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
	"baton/ui/uitest"
)

// acceptWebhook has the executor take the webhook packet on, with `make test` as its check.
func acceptWebhook(w *uitest.World) model.ID {
	w.Helper()
	w.WriteFile("billing/webhook.go", "package billing\n")
	id := w.Offer("planner", "executor", strings.Replace(uitest.Webhook, "go test ./billing/...", "make test", 1))
	w.Check(w.As("executor").Accept(w.Context(), id, model.ReadBack{
		Revision: 1, Goal: "one charge when a webhook with the same event id is delivered twice",
		NextAction: "before the charge is created, look up the event id", Artifacts: []string{w.Stored(id).Pins()[0].String()},
		Risks: []string{"deliveries may race between lookup and insert"}, AllowedTools: []string{"Read", "Edit"},
	}, desk.AcceptOptions{}))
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

func handoffAnswers(w *uitest.World, id model.ID) audit.Answers {
	w.Helper()
	audited, err := w.Desk.AuditHandoff(w.Context(), id)
	w.Check(nil, err)
	return audited.Answers
}

func TestAuditOfARefusedHandoff(t *testing.T) {
	w := uitest.NewWorld(t)
	night := w.SeedNight()
	wantAnswers(t, handoffAnswers(w, night.Refused), map[audit.Question]expectation{
		audit.Handover: {audit.OK, "dispatch packet, rev 1"}, audit.Versions: {audit.Concern, "refused over versions"},
		audit.Checks: {audit.Unknown, "not been run yet"}, audit.Acceptance: {audit.Concern, "ownership stayed"},
	})
	wantAnswers(t, handoffAnswers(w, night.Draft), map[audit.Question]expectation{
		audit.Handover: {audit.Unknown, "Nothing has been offered"}, audit.Acceptance: {audit.Unknown, "not been offered"},
	})
	w.Check(w.Desk.Assign(t.Context(), night.Refused, "", "no time"))
	wantAnswers(t, handoffAnswers(w, night.Refused), map[audit.Question]expectation{audit.Acceptance: {audit.Concern, "by override"}})
}

func TestAuditSetsClaimsAgainstWhatWasObserved(t *testing.T) {
	w, ctx := uitest.NewWorld(t), t.Context()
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
	w := uitest.NewWorld(t)
	packet := strings.Replace(uitest.Note("Convert"), "---\n#", "task: convert\n---\n#", 1)
	w.Offer("night", "day", packet+"\n## Assumptions\n- Every client sends the version header\n")
	next := w.Draft("night", packet+"\n## Facts\n- Every client sends the version header\n")
	wantAnswers(t, handoffAnswers(w, next), map[audit.Question]expectation{
		audit.Assumptions: {audit.Concern, "H-1 only assumed"}, audit.Evidence: {audit.Concern, "No evidence"},
	})
}

func TestATraceIsHeldToTheHandoffThatItMentions(t *testing.T) {
	w := uitest.NewWorld(t)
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
	w, ctx := uitest.NewWorld(t), t.Context()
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
	w.Check(nil, w.Store.Read(ctx, func(tx desk.Tx) error {
		for want, period := range map[int][2]time.Time{2: {}, 1: {w.Now}, 0: {{}, w.Now.Add(-time.Hour)}} {
			if counts, err := tx.CountMarks(audit.MarkMode, period[0], period[1]); err != nil || counts["FM-1.1"] != want {
				t.Errorf("from %v to %v: %v, %v; want %d", period[0], period[1], counts, err, want)
			}
		}
		return nil
	}))
}
