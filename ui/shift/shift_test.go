package shift_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
	"baton/ui/uitest"
)

// night is SeedNight with one more item of each sort that is settled in a way of its own.
type night struct {
	uitest.Night
	effect, result model.ID
}

func seed(t *testing.T) (*uitest.World, night) {
	w := uitest.NewWorld(t)
	n, ctx := night{Night: w.SeedNight()}, t.Context()
	held := func(title string) model.ID {
		id := w.Offer("planner", "executor", uitest.Note(title))
		w.Check(w.As("executor").Accept(ctx, id, model.ReadBack{Revision: 1, NextAction: "convert the handlers that remain in api/orders.go"}, desk.AcceptOptions{NoCheckout: true}))
		return id
	}
	n.effect, n.result = held("Mail the customers"), held("Convert the order handlers")
	w.Check(w.As("executor").BeginEffect(ctx, n.effect, "send-apology", "mail 2 customers"))
	w.Check(w.As("executor").Submit(ctx, n.result, model.Result{Status: model.Success, Summary: "Every handler takes a cursor."}))
	w.Check(w.As("planner").Decide(ctx, desk.Decision{Handoff: n.Offered, Choice: "Page by cursor", Reason: "offsets skip rows", Topic: "paging"}))
	w.Check(w.As("executor").Decide(ctx, desk.Decision{Handoff: n.Offered, Choice: "Page by offset", Reason: "it is simpler", Topic: "paging"}))
	w.Now = w.Now.Add(10 * time.Minute)
	return w, n
}

func colleague(w *uitest.World, name string) *desk.Desk {
	return w.Desk.As(model.Actor{Name: name, Door: model.DoorTUI, Supervisor: true})
}

func TestTheQueueIsWorkedThroughWithEnter(t *testing.T) {
	w, n := seed(t)
	s := w.Arrive(80, 24).Sees("5 need a decision", "two services still verify", "enter resolve").Golden("shift-queue")
	s.Resize(120, 36).Golden("shift-queue")

	s.Press("enter").Type("Wait for both").Press("enter").Sees("4 need a decision", "no next action was given")
	s.Press("enter").Sees("[x] Next action").Press("enter").Sees("executor's read-back was refused on").Press("enter").Sees("3 need a decision", "send-apology: mail 2 customers")
	s.Press("enter", "enter").Type("It is in the outbox").Press("enter").Sees("2 need a decision", "Later")
	s.Press("enter", "enter").Type("Offsets skip rows").Press("enter").Sees("1 needs a decision", "executor claims success")
	s.Press("enter", "y").Sees("Nothing needs a decision", "1 DONE")

	for id, want := range map[model.ID]model.State{n.Escalated: model.StateOffered, n.Refused: model.StateRepair, n.result: model.StateDone} {
		if got := w.Stored(id).State; got != want {
			t.Errorf("%s is %s, want %s", id, got, want)
		}
	}
}

func TestAnItemWithASecondReasonComesRoundAgain(t *testing.T) {
	w, n := seed(t)
	w.Check(w.As("executor").Escalate(t.Context(), n.effect, "", "did the mail go out?"))
	s := w.Arrive(120, 36).Press("j").Sees("did the mail go out?")
	// As when the reload overtakes the news that the action has succeeded.
	w.Check(w.Desk.Resolve(t.Context(), n.effect, desk.Ruling{Why: "I will look"}))
	s.Poll().Sees("no next action was given").Press("j").Sees("send-apology")
}

func TestAConflictWithNoHandoffIsSnoozedAndSettledLikeAnyItem(t *testing.T) {
	w := uitest.NewWorld(t)
	w.Check(w.As("planner").Decide(t.Context(), desk.Decision{Context: "shop", Choice: "Page by cursor", Reason: "offsets skip rows", Topic: "paging"}))
	w.Check(w.As("executor").Decide(t.Context(), desk.Decision{Context: "shop", Choice: "Page by offset", Reason: "it is simpler", Topic: "paging"}))
	s := w.Arrive(120, 36).Sees("1 needs a decision", "Earlier", "enter settle the conflict")
	s.Press("z").Sees("Nothing needs a decision", "wakes in 1h")
	s.Press("u").Sees("1 needs a decision")
	s.Press("enter", "enter").Type("Offsets skip rows").Press("enter").Sees("Nothing needs a decision")
}

func TestItOpensByItselfOnlyForNews(t *testing.T) {
	uitest.NewWorld(t).Arrive(80, 24).Sees("No handoffs yet").Press("5").Golden("shift-empty")

	w, n := seed(t)
	w.Arrive(80, 24).Sees("[5 Shift]")
	w.Arrive(80, 24).Sees("[5 Shift]").Press("m").Type("asked the mobile team").Press("enter").Sees("sam: asked the mobile team")
	w.Arrive(80, 24).Sees("[0 Inbox]")

	w.Now = w.Now.Add(time.Minute)
	w.Check(w.As("executor").Escalate(t.Context(), n.effect, "", "did the mail go out?"))
	w.Arrive(80, 24).Sees("[5 Shift]")
}

func TestASnoozeLastsUntilItsTimeOrUntilSomethingNew(t *testing.T) {
	w, n := seed(t)
	s := w.Arrive(120, 36).Press("z").Sees("4 need you", "SNOOZED (1)", "wakes in 1h", "no next action was given")
	if !strings.Contains(s.Title, "4 need you") {
		t.Errorf("the window's title is %q", s.Title)
	}
	s.Press("Z").Type("3d").Press("enter").Sees("3 need you", "wakes in 3d")

	s.Wait(59 * time.Minute).Sees("3 need you")
	s.Wait(2 * time.Minute).Sees("4 need you")
	w.Check(w.As("executor").Escalate(t.Context(), n.Refused, "", "which checkout is right?"))
	if s.Poll().Sees("5 need you").Lacks("SNOOZED"); s.Bells != 2 {
		t.Errorf("the bell rang %d times, want once for each waking", s.Bells)
	}

	s.Press("g", "z", "]", "u").Sees("5 need you").Lacks("SNOOZED")
}

func TestTheShiftIsHandedOverAndTakenWithOneKey(t *testing.T) {
	w, n := seed(t)
	w.Check(w.As("executor").Escalate(t.Context(), n.effect, uitest.Supervisor, "did the mail go out?"))
	s := w.Arrive(80, 24).Press("H").Type("kim").Press("enter")
	s.Type("failed logins").Press("enter").Type("restore the old key").Press("enter").Sees("• failed logins")
	s.Press("enter").Sees("on duty: sam", "sam is on duty until kim takes the shift")

	w.Now = w.Now.Add(time.Minute)
	w.Desk = colleague(w, "kim")
	s = w.Arrive(80, 24).Sees("on duty: sam", "If it happens: restore the old key").Golden("shift-handover")
	s.Press("t").Sees("on duty: kim", "two services still verify")
	if got := w.Stored(n.effect).WaitingOn(); got != "kim" {
		t.Errorf("the escalation waits on %s", got)
	}
	s.Wait(5 * time.Hour).Press("0").Sees("on duty: kim")
	duty, err := w.Desk.Duty(t.Context())
	w.Check(nil, err)
	if concerns := duty.Held.Concerns(w.Now, time.Hour); len(concerns) > 0 {
		t.Errorf("being on duty raises %v", concerns)
	}
}

func TestALongHandoverIsShownWholeBeforeItIsTaken(t *testing.T) {
	w, terms := uitest.NewWorld(t), shift.Terms{To: uitest.Supervisor}
	for i := range 20 {
		terms.Watches = append(terms.Watches, shift.Watch{For: fmt.Sprintf("shard %d filling up", i)})
	}
	w.Check(colleague(w, "kim").HandShift(t.Context(), terms, false))
	s := w.Arrive(80, 24).Lacks("shard 19")
	s.Press("t").Sees("shard 19", "on duty: kim")
	s.Press("t").Sees("on duty: sam")
}

func TestThePeriodIsChosenAndTheReportCopied(t *testing.T) {
	w, _ := seed(t)
	s := w.Arrive(120, 36).Sees("FINISHED")
	s.Press("s").Type("soon").Press("enter").Sees("cannot read").Press("ctrl+u").Type("5m").Press("enter").Lacks("FINISHED")
	if s.Press("c"); !strings.Contains(s.Clipboard, "## Needs a decision (5)") {
		t.Errorf("the clipboard holds %q", s.Clipboard)
	}
	s.Press("s", "enter").Sees("FINISHED").Press("E", "y").Sees("since your last shift ended").Lacks("FINISHED")
	s.Press("l").Sees("[3 Checklist]").Press("esc").Sees("[5 Shift]")
}

func TestDelegationsAreCountedAndNotQueued(t *testing.T) {
	w := uitest.NewWorld(t)
	for i, outcome := range []model.DelegationOutcome{model.DelegationReturned, model.DelegationReturned, model.DelegationErrored} {
		w.Check(nil, w.As("planner").ObserveDelegation(t.Context(), model.Agent{Session: "night"}, model.Delegation{
			Call: fmt.Sprint("call-", i), Outcome: outcome, Brief: `Find {"outcome":"errored"} in the logs`,
		}))
	}
	w.Open(80, 24).Press("5").Sees("Nothing needs a decision", "3 delegations seen by hooks: 2 returned, 1 errored, 0 unfinished")
}

func TestAReassignedOverdueHandoffLeavesTheQueueUntilItIsAccepted(t *testing.T) {
	w := uitest.NewWorld(t)
	due := w.Now.Add(time.Hour).Format(time.RFC3339)
	id := w.Offer("planner", "executor", strings.Replace(uitest.Webhook, "task:", "deadline: "+due+"\ntask:", 1))
	w.Now = w.Now.Add(2 * time.Hour)
	s := w.Arrive(80, 24).Sees("overdue", "enter reassign").Press("enter").Type("backup\n\n").Sees("Nothing needs a decision")
	w.Check(w.As("backup").Accept(t.Context(), id, w.ReadBack(id), desk.AcceptOptions{}))
	s.Poll().Sees("1 needs a decision", "overdue")
}

func TestABreachThatWasSentBackLeavesTheQueueUntilTheNext(t *testing.T) {
	w, ctx := uitest.NewWorld(t), t.Context()
	id, executor := w.Offer("planner", "executor", uitest.Webhook), w.As("executor")
	breach := func() {
		w.Now = w.Now.Add(time.Minute)
		if err := executor.RecordBreach(ctx, id, model.ToolBreached{Tool: "Bash", Field: model.FieldAuthority, What: "psql " + w.Now.String()}); err != nil {
			t.Fatal(err)
		}
	}
	w.Check(executor.Accept(ctx, id, w.ReadBack(id), desk.AcceptOptions{}))
	breach()
	w.Check(executor.Submit(ctx, id, model.Result{Status: model.Success, Summary: "One charge per event."}))
	s := w.Arrive(80, 24).Sees("1 tool breach").Press("r").Type("stay out of the database\n").Sees("Nothing needs a decision")
	breach()
	s.Poll().Sees("2 tool breaches")
}

func TestOnesOwnEscalationAtAShellIsNoNews(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "executor", uitest.Webhook)
	shell := w.Desk.As(model.Actor{Name: uitest.Supervisor, Door: model.DoorCLI, Supervisor: true})
	w.Check(shell.Escalate(t.Context(), id, "", "is this safe?"))
	w.Arrive(80, 24).Sees("[0 Inbox]", "escalated")
}
