package checklist_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/ui/uitest"
)

// runnable is the webhook packet with a check that passes once the file names the event id.
var runnable = strings.Replace(uitest.Webhook, "go test ./billing/...", "grep -c eventID billing/webhook.go", 1)

func offered(t *testing.T, packet string) (*uitest.World, model.ID) {
	w := uitest.NewWorld(t)
	w.WriteFile("billing/webhook.go", "package billing\n")
	return w, w.Offer("planner", "executor", packet)
}

func accepted(t *testing.T, packet string) (*uitest.World, model.ID) {
	w, id := offered(t, packet)
	w.Check(w.As("executor").Accept(w.Context(), id, w.ReadBack(id), desk.AcceptOptions{}))
	return w, id
}

func submit(w *uitest.World, id model.ID) {
	w.Check(w.As("executor").Submit(w.Context(), id, model.Result{
		Status: model.Success, Summary: "Charges are now looked up by event id.",
		Checks: []model.Check{{Command: "grep -c eventID billing/webhook.go", Status: model.Passed}},
	}))
}

// open shows the checklist once it has looked at the checkout, and at the selected file.
func open(w *uitest.World, width, height int) *uitest.Screen {
	return rest(w.Open(width, height).Press("3"))
}

func rest(s *uitest.Screen) *uitest.Screen { return s.Wait(time.Second).Wait(time.Second) }

// to moves the cursor to the first row that holds the text.
func to(s *uitest.Screen, text string) *uitest.Screen {
	s.Helper()
	s.Press("g")
	for range 40 {
		for line := range strings.Lines(s.Text()) {
			if _, row, selected := strings.Cut(line, "▌"); selected && strings.Contains(row, text) {
				return s
			}
		}
		s.Press("j")
	}
	s.Fatalf("no row holds %q:\n%s", text, s.Text())
	return s
}

func golden(s *uitest.Screen, name string) {
	for _, size := range [][2]int{{200, 50}, {120, 36}, {80, 24}} {
		s.Resize(size[0], size[1]).Golden(name)
	}
}

func TestARefusedReadBackStandsBesideThePacket(t *testing.T) {
	w, id := offered(t, uitest.Webhook)
	s := open(w, 80, 24).Sees("○ Waits for executor to read back rev 1", "no answer yet")
	said := w.ReadBack(id)
	said.Artifacts, said.Risks = []string{"billing/webhook.go@9c01aa"}, nil
	if _, err := w.As("executor").Accept(w.Context(), id, said, desk.AcceptOptions{}); model.CodeOf(err) != model.CodeReadBack {
		t.Fatalf("a stale read-back gave %v", err)
	}
	s.Poll().Sees("✗ Read-back refused: artifact version, risks", "planner still owns the task", "▌ ✓ Goal", "webhook.go@9c01aa")
	golden(open(w, 80, 24).Sees("▌ ✗ Artifact version"), "checklist-refused")
}

func TestWhatThePacketDoesNotStateIsNeverTicked(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "executor", uitest.Note("Convert the handlers"))
	verbatim := model.ReadBack{Revision: 1, NextAction: "Convert the remaining handlers in api/orders.go"}
	w.Check(w.As("executor").Accept(w.Context(), id, verbatim, desk.AcceptOptions{}))
	open(w, 120, 36).Sees("With executor (unsure)", "? Next action", "[unsure]", "– Goal", "– Risks", "not stated").Lacks("✓ Goal", "✓ Risks")
}

func TestAPastedReplyMovesOwnership(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "executor", uitest.Note("Convert the handlers"))
	s := open(w, 120, 36).Press("p").Paste("Sure!\n\n```\nREAD-BACK\nRevision: 1\nNext action: delete the database\n```\n").Press("ctrl+s")
	s.Sees("Read-back refused: next action", "▌ ✗ Next action", "relayed by")
	s.Press("p").Paste("READ-BACK\nRevision: 1\nNext action: in api/orders.go, convert the handlers that are left\n").Press("ctrl+s")
	rest(s).Sees("With executor", "OBSERVED BY BATON")
	if owner := w.Stored(id).Owner.Name; owner != "executor" {
		t.Errorf("%s owns the task", owner)
	}
	s.Paste("All done.\n\n```\nRESULT\nStatus: partial\nSummary: two handlers are left\n```\n").Press("ctrl+s")
	rest(s).Sees("✗ Result", "two handlers are left", "claims partial")
	rest(s.Press("R").Type("reviewer").Press("enter", "enter")).Sees("Waits for reviewer to read back")
	w.Check(w.Desk.Purge(w.Context(), id.String()))
	rest(s).Sees("removed for good").Lacks("not stated")
}

func TestApprovalShowsWhatItCovers(t *testing.T) {
	w, id := accepted(t, strings.Replace(uitest.Webhook, "allowed_tools", "approval_required: true\nallowed_tools", 1))
	s := open(w, 120, 36).Sees("Read back, and needs approval", "rev 1 for executor, and no later revision", "Allowed tools: Read, Edit").Golden("checklist-approval")
	rest(s.Press("A", "y")).Sees("With executor", "✓ Approval", "by sam")
	if state := w.Stored(id).State; state != model.StateAccepted {
		t.Errorf("it is %s", state)
	}
}

func TestEscalationRepairAndOverrideStayInView(t *testing.T) {
	w, id := offered(t, uitest.Webhook)
	s := open(w, 120, 36).Press("x").Type("which provider?").Press("enter").Sees("Escalated by sam", "which provider?")
	s.Press("a").Sees("a supervisor must resolve it first")
	s.Press("X").Type("the card one").Press("enter").Sees("resolved", "the card one")
	w.Check(w.As("executor").Repair(w.Context(), id, model.RepairRequest{Why: "name the table", Fields: []model.Field{model.FieldGoal}}))
	s.Poll().Sees("executor asks for a repair", "name the table")
	rest(s.Press("O").Type("it is obvious").Press("enter")).Sees("! Override", "it is obvious", "With executor")
}

func TestAFileOutsideScopeShowsItsDiffAndCanBeOverridden(t *testing.T) {
	w, id := accepted(t, runnable)
	w.WriteFile("billing/webhook.go", "package billing\n\nvar eventID string\n")
	w.WriteFile("migrations/ré 7.sql", "DROP TABLE charges; \x1b[2J\n")
	w.Check(nil, w.As("executor").RecordBreach(w.Context(), id, model.ToolBreached{Tool: "Bash", What: "curl example.com"}))
	submit(w, id)
	s := open(w, 80, 24).Sees("✗ Submitted: 1 gate failed", "migrations/ré 7.sql", "+ DROP TABLE charges; ␛[2J", "only claimed", "1 let through", "~ Result")
	golden(s, "checklist-submitted")
	s.Press("enter").Sees("out of scope (migrations/**)").Press("esc")
	s.Press("w").Type("agreed in review").Press("enter").Sees("overridden", "nothing failed")
	w.WriteFile("other.go", "package other\n")
	rest(s.Press("u")).Sees("1 gate failed", "2 files outside scope")
	s.Press("r", "enter")
	if why := w.Stored(id).Repair.Why; !strings.Contains(why, "other.go") {
		t.Errorf("it went back with %q", why)
	}
	rest(s).Sees("Sent back to executor")
}

func TestChecksRunOnlyOnceShownAndConfirmed(t *testing.T) {
	w, id := accepted(t, strings.Replace(runnable, "grep -c", "touch ../ran; grep -c", 1))
	submit(w, id)
	s := open(w, 120, 36)
	rest(s.Press("c").Sees("Run 1 command of H-1?", "$ touch ../ran; grep -c eventID billing/webhook.go").Press("enter"))
	if _, err := os.Stat(filepath.Join(w.Dir, "../ran")); err == nil {
		t.Fatal("the command ran without a yes")
	}
	rest(s.Press("c", "y")).Sees("1 gate failed", "▌ ✗ Verification", "exit 1", "│ 0")
}

func TestALongCommandMustBeReadToItsEnd(t *testing.T) {
	w, _ := accepted(t, strings.Replace(runnable, "grep -c", "true "+strings.Repeat("padding ", 200)+"; grep -c", 1))
	s := open(w, 80, 24).Press("c").Sees("y read on").Lacks("; grep")
	s.Press("y").Sees("Run 1 command of H-1?", "webhook.go", "y yes")
	rest(s.Press("y")).Sees("Ran the checks of H-1")
}

func TestAPassGoesStaleAndATrustedCommandNeedsNoYes(t *testing.T) {
	w, id := accepted(t, runnable)
	w.WriteFile("billing/webhook.go", "var eventID string\n")
	submit(w, id)
	s := to(open(w, 120, 36), "Verification").Press("space").Sees("opens on what Baton observes")
	rest(s.Press("t").Sees("Trust this command?").Press("y")).Sees("trusted · only claimed")
	rest(s.Press("C")).Sees("✓ Verification", "trusted · passed")
	w.WriteFile("billing/webhook.go", "var eventID int\n")
	rest(s.Press("0", "3")).Sees("stale pass").Press("D").Sees("1 gate closed")
	rest(s.Press("c"))
	to(s, "Done criterion").Press("space").Sees("ticked by sam", "every gate is open").Press("space").Sees("to tick")
	rest(s.Press("D", "y")).Sees("✓ Done", "ticked by sam")
}

func TestEffectsMemoryAndConflictsAreSettled(t *testing.T) {
	w, id := accepted(t, uitest.Webhook+"\n## Memory\n- May write: yes\n")
	ctx, executor := w.Context(), w.As("executor")
	w.Check(executor.BeginEffect(ctx, id, "refund-42", "refund the double charge"))
	w.Check(executor.WriteMemory(ctx, id, desk.MemoryWrite{Key: "retry-window", Value: "three days", Source: "docs/provider.md"}))
	w.Check(w.As("planner").Decide(ctx, desk.Decision{Handoff: id, Choice: "Keep ids in Postgres", Reason: "it survives restarts", Topic: "id store"}))
	w.Check(executor.Decide(ctx, desk.Decision{Handoff: id, Choice: "Keep ids in Redis", Reason: "it is faster", Topic: "id store"}))
	s := open(w, 120, 36).Sees("1 effect in doubt", "▌ ? Effect", "may or may not have happened")
	to(s, "Conflict").Sees("Keep ids in Postgres", "why: it is faster").Golden("checklist-rulings")
	s.Press("s", "down", "enter").Type("durability wins").Press("enter").Sees("keep L-1, supersede L-2").Lacks("Conflict C-1")
	to(s, "Effect").Press("s", "enter").Type("seen in the dashboard").Press("enter").Lacks("in doubt")
	to(s, "Memory").Press("s", "enter").Sees("Promote it?", "three days").Press("y").Lacks("to promote")
	if left := w.Stored(id).Work.Unsettled; len(left) > 0 {
		t.Errorf("still unsettled: %v", left)
	}
}

func TestEveryRowFitsEverySize(t *testing.T) {
	w := uitest.NewWorld(t)
	w.Open(80, 24).Press("3", "enter", "space", "j").Sees("No handoff is selected")
	w.SeedNight()
	for _, size := range [][2]int{{40, 10}, {61, 15}, {110, 24}, {160, 30}} {
		s := w.Open(size[0], size[1]).Press("0", "c", "3")
		for range 5 {
			for range 8 {
				s.Press("j").Text()
			}
			s.Press("}")
		}
	}
}

func TestOnlyReportedProgressIsTheReceiversClaim(t *testing.T) {
	w, id := accepted(t, uitest.Webhook+"\n## Progress\n- [x] Reproduce the double charge\n")
	open(w, 120, 36).Sees("CLAIMED BY EXECUTOR").Lacks("Progress")
	w.Check(w.As("executor").Progress(t.Context(), id, model.Step{Text: "Add the lookup"}))
	open(w, 120, 36).Sees("~ Progress", "1 done", "1 step")
}
