package shift_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/shift"
)

var now = time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)

func by(name string, ago time.Duration) model.Stamp {
	return model.Stamp{By: model.Actor{Name: name}, At: now.Add(-ago)}
}

// queued is the item that the inbox makes of a handoff with a concern.
func queued(h model.Handoff) shift.Item {
	concerns := h.Concerns(now, 2*time.Hour)
	slices.SortStableFunc(concerns, model.CompareConcerns)
	first := concerns[0]
	return shift.Item{ID: h.ID, Title: h.Title, State: h.State, Reason: first.Reason, Why: first.Label, Since: first.Since, Concerns: concerns, Handoff: h}
}

func escalated(id model.ID, stamp model.Stamp, why string) shift.Item {
	return queued(model.Handoff{
		ID: id, Title: "Rotate the keys", State: model.StateEscalated, Escalation: &model.Escalation{Stamp: stamp, Why: why, Resume: model.StateAccepted},
	})
}

func held() model.Handoff {
	return model.Handoff{ID: 7, Revision: 1, State: model.StateAccepted, Active: now, Acceptance: &model.Acceptance{Revision: 1}}
}

func submitted(status model.Outcome) model.Handoff {
	h := held()
	h.State, h.Work.Submission = model.StateSubmitted, &model.Submission{Stamp: by("executor", time.Hour), Result: model.Result{Status: status, Summary: "All green"}}
	return h
}

func strayed(h model.Handoff) model.Handoff {
	h.Work.Scope = &model.ScopeFinding{Changed: 2, Outside: 1, Sample: "go.mod"}
	return h
}

func TestTheAnswerFitsTheMostUrgentConcern(t *testing.T) {
	for _, c := range []struct {
		item shift.Item
		want string
	}{
		{escalated(7, by("executor", 0), "Which key?"), "baton resolve H-7 --why TEXT"},
		{queued(submitted(model.Success)), "baton done H-7"},
		{queued(submitted(model.Partial)), "baton send-back H-7"},
		{queued(strayed(submitted(model.Success))), "baton send-back H-7"},
		{queued(strayed(held())), "baton check H-7"},
		{shift.Item{ID: 7, Reason: shift.WaitsOnYou, State: model.StateRepair}, "baton edit H-7"},
	} {
		if got := c.item.Command(); got != c.want {
			t.Errorf("%s, %s: %q, want %q", c.item.State, c.item.Reason, got, c.want)
		}
	}
}

func TestFactsKeepTheClaimApartFromWhatWasObserved(t *testing.T) {
	h := strayed(submitted(model.Success))
	h.Work.Failing, h.Work.FailingIn = []string{model.TextKey("make test")}, 1
	item := queued(h)
	item.Explain(shift.Evidence{
		Packet: model.Packet{
			Goal: "Round totals", Scope: []string{"billing/"}, Verification: []model.Check{{Command: "make test"}, {Command: "make lint"}}, Postcondition: "`make docs`",
		},
		Work: model.WorkLog{Runs: map[string]model.Run{
			model.TextKey("make test"): {CommandRan: model.CommandRan{Command: "make test", Exit: 2, Output: "1\n2\n3\n4\nFAIL\n"}},
			model.TextKey("make lint"): {},
		}},
	})
	want := []shift.Fact{
		{Label: "Outside", Text: "go.mod"},
		{Label: "Failed", Text: "make test (exit 2 in 0s)\n2\n3\n4\nFAIL"},
		{Label: "Claimed", Text: "executor claims success: All green"},
		{Label: "Observed", Text: "Baton found 1 file changed outside scope; saw make lint pass; has not run make docs"},
		{Label: "Goal", Text: "Round totals", Background: true},
		{Label: "Scope", Text: "billing/", Background: true},
	}
	if !slices.Equal(item.Facts, want) {
		t.Errorf("facts = %+v", item.Facts)
	}
}

func TestNewsIsWhatOthersDidSinceTheReaderLastActed(t *testing.T) {
	asked := func(stamp model.Stamp) shift.Report {
		return shift.Report{NeedsYou: []shift.Item{escalated(1, stamp, "Which key?")}}
	}
	for name, c := range map[string]struct {
		report shift.Report
		want   bool
	}{
		"nothing":                    {shift.Report{}, false},
		"a new escalation":           {asked(by("executor", time.Minute)), true},
		"an old escalation":          {asked(by("executor", 2*time.Hour)), false},
		"the reader's own":           {asked(by("sam", time.Minute)), false},
		"a new decision":             {shift.Report{Decisions: []model.Entry{{Author: "planner", At: now}}}, true},
		"a conflict with no handoff": {shift.Report{Unplaced: []shift.Unplaced{{Conflict: model.Conflict{At: now}}}}, true},
		"one that is snoozed":        {shift.Report{Unplaced: []shift.Unplaced{{Conflict: model.Conflict{At: now}, SnoozedUntil: now}}}, false},
		"a shift for the reader":     {shift.Report{Handover: &shift.Handover{Yours: true}}, true},
		"a shift for another":        {shift.Report{Handover: &shift.Handover{}}, false},
	} {
		c.report.For, c.report.LastActed = "sam", now.Add(-time.Hour)
		if c.report.HasNews() != c.want {
			t.Errorf("%s is news: %v", name, !c.want)
		}
	}
}

func TestAnAgentsWordsStayText(t *testing.T) {
	item := escalated(1, by("executor", time.Hour), "\x1b[2J[click](http://example.com)\nFINISHED (9)")
	item.Explain(shift.Evidence{})
	report := shift.Report{Now: now, Since: now, NeedsYou: []shift.Item{item}}
	if text := report.Text(time.UTC); strings.Contains(text, "\x1b") || strings.Contains(text, "\nFINISHED") || !strings.Contains(text, "FINISHED") {
		t.Error(text)
	}
	if text := report.Markdown(time.UTC); !strings.Contains(text, `\[click\](http://example.com) FINISHED (9)`) {
		t.Error(text)
	}
}

func TestHandingOverAgainKeepsOnlyWhatAPersonAdded(t *testing.T) {
	report := shift.Report{For: "sam"}
	for id := range model.ID(6) {
		report.NeedsYou = append(report.NeedsYou, escalated(id+1, by("executor", 0), "Which key?"))
	}
	logins := shift.Watch{For: "failed logins.", Then: "restore the old key"}
	first := shift.Packet(report, shift.Terms{To: "kim", Watches: []shift.Watch{logins}}, model.Packet{})
	if risks := first.Lines(model.FieldRisks); len(risks) != 6 || risks[5] != "2 more handoffs in the queue" || len(first.Progress) != 6 {
		t.Errorf("risks are %q, and progress %v", risks, first.Progress)
	}

	report.NeedsYou = report.NeedsYou[5:]
	second := shift.Packet(report, shift.Terms{To: "kim", Watches: []shift.Watch{logins, {For: "a full disk"}}}, first)
	want := []string{"Watch for failed logins. If it happens: restore the old key", "Watch for a full disk.", "H-6 (escalated): Rotate the keys"}
	if got := second.Lines(model.FieldRisks); !slices.Equal(got, want) || second.NextAction != "Decide on "+want[2] {
		t.Errorf("risks are %q, and next is %q", got, second.NextAction)
	}

	second.NextAction = "Call billing"
	if third := shift.Packet(report, shift.Terms{To: "kim"}, second); third.NextAction != "Call billing" {
		t.Errorf("a person's next action became %q", third.NextAction)
	}
}
