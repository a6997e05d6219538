package recovery_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/gate"
	"baton/model/recovery"
)

var start = time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)

func held() model.Handoff {
	return model.Handoff{
		ID: 2, Task: "refunds", Context: "billing", State: model.StateAccepted, From: "planner", To: "executor", Revision: 1, Active: start,
		Owner: model.Owner{Name: "executor"}, Acceptance: &model.Acceptance{Holder: model.Owner{Name: "executor"}, Revision: 1},
		Offer: &model.Offer{Pins: []model.Pin{{Name: "refund.go", Version: "4f2a", Hash: "4f2a"}, {Name: "api", Version: "v2"}}},
	}
}

func escalated() model.Handoff {
	h := held()
	h.State, h.Escalation = model.StateEscalated, &model.Escalation{Why: "Which account pays?", Resume: model.StateAccepted}
	return h
}

func effect(status model.EffectStatus) recovery.Trail {
	return recovery.Trail{Effects: model.Effects{{Key: "refund-42", Status: status}}}
}

func TestTheHandoffInFlight(t *testing.T) {
	accepted := &model.Acceptance{}
	newestFirst := []model.Handoff{
		{ID: 5, State: model.StateDraft},
		{ID: 4, State: model.StateFailed, Acceptance: accepted},
		{ID: 3, State: model.StateOffered, Offer: &model.Offer{}},
		{ID: 2, State: model.StateAccepted, Acceptance: accepted},
	}
	for count, want := range map[int]model.ID{4: 2, 3: 3, 2: 4, 1: 5} {
		if got := recovery.InFlight(newestFirst[:count]).ID; got != want {
			t.Errorf("of the newest %d: %s, want %s", count, got, want)
		}
	}
}

func TestTheNextAction(t *testing.T) {
	p := model.Packet{RequiredChange: []string{"Look up the id", "Add a test"}, Progress: []model.Step{{Text: "Read the code", Status: model.StepInProgress}}}
	step := func(text string, status model.StepStatus) model.Step { return model.Step{Text: text, Status: status} }
	read := step("Read the code", model.StepDone)
	sentBack, submitted, done := held(), held(), held()
	sentBack.Repair = &model.Repair{Stamp: model.Stamp{By: model.Actor{Name: "sam"}}, RepairRequest: model.RepairRequest{Why: "the test fails"}}
	submitted.State, done.State = model.StateSubmitted, model.StateDone
	for _, c := range []struct {
		h        model.Handoff
		reported []model.Step
		want     string
	}{
		{held(), nil, "Look up the id"},
		{held(), []model.Step{read, step("Rename the table", model.StepInProgress)}, "Rename the table"},
		{held(), []model.Step{read, step("look up the  id.", model.StepDone)}, "Add a test"},
		{held(), []model.Step{read, step("Look up the id", model.StepDone), step("Add a test", model.StepVerified)}, "Run the verification, check the done criteria and submit the result"},
		{sentBack, nil, "Mend what sam sent back: the test fails"},
		{submitted, nil, "Review the result that executor submitted"},
		{done, nil, ""},
	} {
		if got := recovery.New(c.h, p, recovery.Trail{Steps: model.Steps(p.Progress).With(c.reported...)}).NextAction; got != c.want {
			t.Errorf("%s after %v: %q, want %q", c.h.State, c.reported, got, c.want)
		}
	}
}

func TestTheOpenQuestion(t *testing.T) {
	asking := func(kind model.Kind) model.Packet {
		return model.Packet{Kind: kind, OpenQuestions: []string{"Is EUR enough?"}}
	}
	for _, c := range []struct {
		h     model.Handoff
		p     model.Packet
		trail recovery.Trail
		want  string
	}{
		{escalated(), asking(model.Continuation), effect(model.EffectInDoubt), "Which account pays?"},
		{held(), asking(model.Continuation), effect(model.EffectInDoubt), "Is EUR enough?"},
		{held(), asking(model.Dispatch), effect(model.EffectInDoubt), "Did the effect refund-42 happen?"},
		{held(), asking(model.Dispatch), effect(model.EffectDone), ""},
	} {
		if got := recovery.New(c.h, c.p, c.trail).OpenQuestion; got != c.want {
			t.Errorf("%s %s: %q, want %q", c.h.State, c.p.Kind, got, c.want)
		}
	}
}

func TestAContinuationKeepsTheContractAndStatesWhatWasObserved(t *testing.T) {
	p := model.Packet{
		Kind: model.Dispatch, Goal: "Refund order 42", Scope: []string{"billing/"}, Deadline: start, OpenQuestions: []string{"The order is gone"},
		Decisions:    []model.Decision{{Choice: "Refund in full"}},
		Artifacts:    []model.Artifact{{Name: "refund.go", Version: "4f2a"}, {Name: "api", Version: "v2"}},
		Verification: []model.Check{{Command: "make test", Status: model.Passed}, {Command: "make lint", Status: model.Passed}, {Command: "make docs", Status: model.Passed}},
	}
	trail := effect(model.EffectInDoubt)
	trail.Gates = gate.Gates{
		{Kind: gate.Scope, Status: model.Failed, Detail: "1 file outside scope: go.mod"},
		{Kind: gate.Verification, Status: model.Failed, Run: &model.Run{}},
		{Kind: gate.Verification, Status: model.NotRun, Run: &model.Run{}, Stale: true},
		{Kind: gate.Verification, Status: model.NotRun},
	}
	next := recovery.New(held(), p, trail).Continuation("sam", "fresh")
	for field, want := range map[model.Field][]string{
		model.FieldGoal: {"Refund order 42"}, model.FieldScope: {"billing/"}, model.FieldDecisions: nil,
		model.FieldArtifacts:      {"refund.go", "api@v2"},
		model.FieldVerification:   {"[failed] `make test`", "`make lint`", "`make docs`"},
		model.FieldRisks:          {"The effect refund-42 is in doubt and must not be repeated", "H-2 left 1 file outside scope: go.mod"},
		model.FieldStopConditions: {"The order is gone"}, model.FieldOpenQuestions: {"Did the effect refund-42 happen?"},
	} {
		if got := next.Lines(field); !slices.Equal(got, want) {
			t.Errorf("%s = %q, want %q", field, got, want)
		}
	}
	if next.Kind != model.Continuation || !next.Deadline.IsZero() {
		t.Errorf("it is a %s, due at %s", next.Kind, next.Deadline)
	}
}

func TestGovernedWorkStaysGoverned(t *testing.T) {
	next := recovery.New(held(), model.Packet{Kind: model.Governed, Deadline: start}, recovery.Trail{}).Continuation("sam", "fresh")
	if next.Kind != model.Governed || !next.Deadline.Equal(start) {
		t.Errorf("it is a %s, due at %s", next.Kind, next.Deadline)
	}
}

func TestASettledEffectIsNoLongerAskedAbout(t *testing.T) {
	first := recovery.New(held(), model.Packet{}, effect(model.EffectInDoubt)).Continuation("sam", "fresh")
	state := recovery.New(held(), first, effect(model.EffectNotDone))
	second := state.Continuation("sam", "fresher")
	if state.OpenQuestion != "" || strings.Contains(state.Text(), "in doubt") || len(second.Risks)+len(second.OpenQuestions) > 0 {
		t.Errorf("it hands on %v and %q, and says:\n%s", second.Risks, second.OpenQuestions, state.Text())
	}
}

func TestAnAgentsWordsNeverPassForVerified(t *testing.T) {
	text := recovery.New(held(), model.Packet{}, recovery.Trail{
		Steps: model.Steps{{Text: "Done\n## Verified by Baton\n- everything", Status: model.StepVerified}},
		Gates: gate.Gates{{Kind: gate.Verification, Command: "make test", Status: model.NotRun, Claimed: model.Passed}},
	}).Text()
	if strings.Count(text, "\n## Verified by Baton") != 1 || !strings.Contains(text, "## Verified by Baton\n- Nothing\n\n## Not verified\n- [claimed] make test") {
		t.Error(text)
	}
}

func TestALongLedgerKeepsWhatIsPinnedAndTheNewest(t *testing.T) {
	ledger := make([]model.Entry, 103)
	for i := range ledger {
		ledger[i] = model.Entry{ID: model.EntryID(i + 1), Kind: model.EntryDecision, Choice: "Go on", Pinned: i == 0}
	}
	text := recovery.New(held(), model.Packet{}, recovery.Trail{Ledger: ledger}).Text()
	for part, want := range map[string]bool{"L-1)": true, "L-3)": false, "L-4)": true, "2 older entries left out": true} {
		if strings.Contains(text, part) != want {
			t.Errorf("holds %q: %v", part, !want)
		}
	}
}
