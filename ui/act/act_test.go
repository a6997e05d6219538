package act_test

import (
	"strings"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/ui/pane"
	"baton/ui/uitest"
)

// offered opens the screen on the webhook packet, offered to executor.
func offered(t *testing.T, packet string) (*uitest.Screen, model.ID) {
	w := uitest.NewWorld(t)
	w.WriteFile("billing/webhook.go", "package billing\n")
	id := w.Offer("planner", "executor", packet)
	return w.Open(80, 24).Press("0"), id
}

func reply(s *uitest.Screen, id model.ID) string {
	return "Sure, here it is.\n\n```\nREAD-BACK\nRevision: 1\nGoal: one charge is created when a webhook with the same event id comes twice\n" +
		"Next action: look up the event id first, then create the charge\nArtifacts:\n- " + s.Stored(id).Pins()[0].String() +
		"\nRisks:\n- deliveries may race between lookup and insert\nAllowed tools: Read, Edit\n```\nShall I start?"
}

func want(s *uitest.Screen, id model.ID, state model.State, owner string) desk.Record {
	s.Helper()
	got := s.Stored(id)
	if got.State != state || got.Owner.Name != owner {
		s.Fatalf("%s is %s with %s, want %s with %s\n%s", id, got.State, got.Owner, state, owner, s.Text())
	}
	return got
}

func TestAChatAgentGoesFromBriefToDoneByCopyAndPaste(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	if s.Press("y").Sees("clipboard"); !strings.Contains(s.Clipboard, "creates one charge") || strings.Contains(s.Clipboard, "package billing") {
		t.Errorf("the brief is %q", s.Clipboard)
	}
	if s.Press("Y"); !strings.Contains(s.Clipboard, "package billing") {
		t.Errorf("the chat brief is %q", s.Clipboard)
	}
	s.Paste(reply(s, id)).Sees("Reply from executor on H-1 (relayed by you)").Press("ctrl+s").Sees("executor owns the task")
	if by := want(s, id, model.StateAccepted, "executor").Answer.By; by.RelayedBy != uitest.Supervisor {
		t.Errorf("the read-back is by %+v", by)
	}

	result := "RESULT\nStatus: success\nSummary: deduplicated on the event id"
	s.Press("p").Paste(result).Press("ctrl+s", "r").Type("add a test\n")
	want(s, id, model.StateAccepted, "executor")
	s.Press("p").Paste(result+", with a test").Press("ctrl+s", "D").Sees("gate closed", "go test")
	want(s, id, model.StateSubmitted, "executor")
	s.Press("O").Type("I ran the tests myself\n")
	want(s, id, model.StateDone, "executor")
}

func TestAReplyWithNoAnswerInItStaysInTheDialog(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	s.Press("p").Paste("Happy to help!").Press("ctrl+s").Sees("Happy to help!", "✗")
	s.Paste("\nREPAIR REQUEST\nWhy: the scope misses the tests\nFields: scope").Press("ctrl+s")
	want(s, id, model.StateRepair, "planner")
}

func TestARefusedReplyLeadsToTheChecklist(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	s.Paste(strings.Replace(reply(s, id), "webhook.go@", "webhook.go@0000", 1)).Press("ctrl+s").Sees("[3 Checklist]", "read-back refused")
	want(s, id, model.StateOffered, "planner")
}

func TestAcceptWalksThroughTheBlanks(t *testing.T) {
	s, id := offered(t, uitest.Note("Orders"))
	s.Press("a").Golden("accept").Type("bake bread").Press("ctrl+s").Sees("refused", "Next action: bake bread")
	s.Press("ctrl+w", "ctrl+w").Type("finish converting the handlers of api/orders.go").Press("ctrl+s")
	want(s, id, model.StateAccepted, "executor")
}

func TestApprovalShowsWhatIsAtStakeAndHoldsForThatRevisionOnly(t *testing.T) {
	s, id := offered(t, strings.Replace(uitest.Webhook, "task:", "approval_required: true\ntask:", 1))
	s.Press("A").Sees("Approve H-1 rev 1", "Allowed tools: Read, Edit")
	widened := s.Stored(id).Packet
	widened.Authority.AllowedTools = []string{"Bash"}
	s.Check(s.As("planner").Revise(t.Context(), id, 1, widened))
	if s.Poll().Press("y").Sees("now at rev 2"); s.Stored(id).Approval != nil {
		t.Fatal("a revision was approved unseen")
	}
	if s.Press("n", "A").Sees("Allowed tools: Bash").Press("y"); s.Stored(id).Approval == nil {
		t.Error("it was not approved")
	}
}

func TestOfferAsksForAReceiverAndShowsWhatLintRefuses(t *testing.T) {
	w := uitest.NewWorld(t)
	ready := w.Draft("planner", uitest.Note("Orders"))
	w.Draft("planner", "---\nkind: dispatch\nto: executor\n---\n# Bare\n\n## Goal\nThe orders list returns 50 rows a page.\n")
	s := w.Open(80, 24).Press("0", "o").Sees("[1 Packet]", "cannot be offered")
	s.Send(pane.Target{Handoff: ready, Pane: pane.Inbox}).Press("o").Type("night owl\n").Sees("waits on night owl")
	want(s, ready, model.StateOffered, "planner")
}

func TestSupervisorsRulings(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	s.Press("X").Sees("cannot resolve: H-1 is offered").Press("A").Sees("nothing on H-1 awaits approval")
	s.Press("x", "enter").Sees("needs an answer").Type("is this safe?\n")
	want(s, id, model.StateEscalated, "planner")
	s.Press("X").Sees("sam: is this safe?").Type("yes\n").Press("R").Type("backup\n\n")
	if got := want(s, id, model.StateOffered, "planner"); got.To != "backup" {
		t.Errorf("it is offered to %s", got.To)
	}
	s.Press("O").Type("briefed by phone\n")
	want(s, id, model.StateAccepted, "backup")
	s.Press("F").Type("risks\n").Sees("returns to planner").Type("the race was real\n")
	if got := want(s, id, model.StateFailed, "planner"); got.Ending.Weak != model.FieldRisks {
		t.Errorf("the weak section is %q", got.Ending.Weak)
	}
}

func TestRepairNamesFieldsAndWithdrawCloses(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	s.Press("r").Type("goal risks ").Golden("repair-fields").Press("enter").Type("too vague\n")
	if got := want(s, id, model.StateRepair, "planner").Repair; model.List(got.Fields) != "goal, risks" || got.Why != "too vague" {
		t.Errorf("the request is %+v", got)
	}
	s.Press("W").Type("not needed\n")
	want(s, id, model.StateWithdrawn, "planner")
}

func TestRulingOnOnesOwnWorkIsAnOverride(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", uitest.Supervisor, uitest.Note("Orders"))
	w.Check(w.As("planner").Escalate(t.Context(), id, "", "who takes this?"))
	s := w.Open(80, 24).Press("0", "X").Sees("recorded as an override").Type("I do\n")
	if got := want(s, id, model.StateOffered, "planner"); len(got.Overrides) != 1 {
		t.Errorf("the overrides are %+v", got.Overrides)
	}
}

func TestANameTypedInFullOutranksOneThatStartsWithIt(t *testing.T) {
	w := uitest.NewWorld(t)
	w.Offer("planner", "executor", uitest.Note("Prices"))
	w.Offer("planner", "executor-2", uitest.Note("Search"))
	id := w.Draft("planner", uitest.Note("Orders"))
	w.Open(80, 24).Send(pane.Target{Handoff: id, Pane: pane.Inbox}).Press("o").Type("executor\n")
	if got := w.Stored(id).To; got != "executor" {
		t.Errorf("it is offered to %s", got)
	}
}

func TestARivalOfferIsReplacedOnAYes(t *testing.T) {
	s, first := offered(t, uitest.Webhook)
	second := s.Draft("planner", strings.Replace(uitest.Webhook, "task:", "to: backup\ntask:", 1))
	s.Poll().Send(pane.Target{Handoff: second, Pane: pane.Inbox}).Press("o").Sees("already offered to executor")
	if strings.Contains(s.Text(), "--replace") {
		t.Errorf("the question names a flag:\n%s", s.Text())
	}
	want(s.Press("y"), first, model.StateSuperseded, "planner")
}

func TestFinishingNamesTheKeysForAClosedGateAndShowsWhatAYesConfirms(t *testing.T) {
	s, id := offered(t, uitest.Webhook)
	s.Check(s.As("executor").Accept(t.Context(), id, s.ReadBack(id), desk.AcceptOptions{}))
	s.Check(s.As("executor").Submit(t.Context(), id, model.Result{Status: model.Success, Summary: "One charge per event."}))
	s.Poll().Press("D").Sees("[3 Checklist]", "1 gate closed: c runs the checks")
	s.Check(s.Desk.OverrideGate(t.Context(), id, "verification-1", "seen in CI"))
	s.Poll().Press("D").Sees("With yes, you confirm:", "• Replaying one event twice").Press("y")
	want(s, id, model.StateDone, "executor")
}
