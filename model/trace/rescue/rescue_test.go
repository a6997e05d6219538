package rescue

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
)

func wantUsable(t *testing.T, p model.Packet, holds map[model.Field]string) {
	t.Helper()
	if faults := lint.Check(packetfile.Written(p), lint.Env{}).Errors(); len(faults) > 0 {
		t.Errorf("not ready: %+v", faults)
	}
	read, err := packetfile.ReadOne([]byte(packetfile.Markdown(p)), packetfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for field, want := range holds {
		if got := strings.Join(read.Lines(field), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want it to hold %q", field, got, want)
		}
	}
}

func TestContinuation(t *testing.T) {
	wantUsable(t, Continuation(audit.Of(failedrun.Run(time.Time{}), audit.Env{})), map[model.Field]string{
		model.FieldGoal:           "Make POST /refunds idempotent",
		model.FieldArtifacts:      "migrations/0042_refund_key.sql",
		model.FieldVerification:   "[not run] Passed at step 23, but files changed after it",
		model.FieldRequiredChange: "Write the release notes",
		model.FieldNextAction:     "go test ./...",
		model.FieldRisks:          "No report from reviewer (killed",
		model.FieldAssumptions:    "Inferred: the next action",
	})
}

func TestContinuationOfARunThatDidNothing(t *testing.T) {
	run := compose.Start("lead", "Page the orders list.\n## Goal\nSomething else", time.Time{}).Run()
	wantUsable(t, Continuation(audit.Of(run, audit.Env{})), map[model.Field]string{model.FieldGoal: "Page the orders", model.FieldAssumptions: "no open item"})
}

func TestRepair(t *testing.T) {
	a := audit.Of(failedrun.Run(time.Time{}), audit.Env{})
	wantUsable(t, Repair(a, a.Boundaries[3]), map[model.Field]string{
		model.FieldTo:           "implementer",
		model.FieldScope:        "refunds/handler.go",
		model.FieldOutOfScope:   "migrations",
		model.FieldDoneCriteria: "`go test ./...` exits 0",
		model.FieldAssumptions:  "deduplicates refunds by order id",
		model.FieldNotes:        "An in-memory lookup is therefore enough.",
	})
}

func TestRepairOfABriefThatCannotBeRead(t *testing.T) {
	lead := compose.Start("lead", "Page the orders list.", time.Time{})
	worker := lead.Delegate("worker", "", "")
	worker.Boundary().Brief = trace.Brief{Status: trace.BriefEncrypted}
	worker.Edit("api/orders.go", "")
	a := audit.Of(lead.Run(), audit.Env{})
	p := Repair(a, a.Boundaries[0])
	if inferred := fmt.Sprint(p.Assumptions); p.Goal != "Page the orders list." || fmt.Sprint(p.Scope) != "[api/orders.go]" ||
		!strings.Contains(inferred, "no brief states one") || !strings.Contains(inferred, "that the receiver wrote") {
		t.Errorf("packet = %+v", p)
	}
}
