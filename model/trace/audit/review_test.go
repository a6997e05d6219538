package audit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
)

func apply(t *testing.T, review audit.Review, by string, edit audit.Edit) (audit.Review, []string) {
	t.Helper()
	review, changes, err := review.Apply(edit, model.Stamp{By: model.Actor{Name: by}, At: night})
	if err != nil {
		t.Fatal(err)
	}
	return review, changes
}

func TestRepeatingAnEditChangesNothing(t *testing.T) {
	edit := audit.Edit{
		Confirm: "x", Note: "slow", Tag: audit.Modes()[:2], Weak: new(model.FieldRisks), Decisive: new(true),
		Correct: []audit.Correction{{Question: audit.Tools, Verdict: audit.OK}},
	}
	first, changes := apply(t, nil, "sam", edit)
	again, repeated := apply(t, first, "sam", edit)
	if len(changes) != 7 || len(repeated) != 0 || fmt.Sprint(first) != fmt.Sprint(again) {
		t.Errorf("changes %q, then %q", changes, repeated)
	}
	cleared, _ := apply(t, again, "kim", audit.Edit{
		Unconfirm: true, DropNote: 1, Untag: audit.Modes(), Weak: new(model.Field), Decisive: new(false),
		Correct: []audit.Correction{{Question: audit.Tools}},
	})
	if len(cleared) != 0 {
		t.Errorf("left over: %v", cleared)
	}
}

func TestAWeakSectionReplacesTheLast(t *testing.T) {
	review, _ := apply(t, nil, "sam", audit.Edit{Weak: new(model.FieldRisks)})
	review, _ = apply(t, review, "kim", audit.Edit{Weak: new(model.FieldScope)})
	if len(review) != 1 || review[0].Value != "scope" || review[0].By.Name != "kim" {
		t.Errorf("review = %+v", review)
	}
}

func TestAConfirmationLapsesWhenTheAnswersChange(t *testing.T) {
	lead := compose.Start("lead", "Fix it.", time.Time{})
	worker := lead.Delegate("worker", "", "Fix a.go.")
	before := audit.Of(lead.Run(), audit.Env{})
	review, _ := apply(t, nil, "sam", audit.Edit{
		Confirm: before.Boundaries[0].Standing, Correct: []audit.Correction{{Question: audit.Tools, Verdict: audit.Concern, Why: "it used the network"}},
	})
	reviews := audit.Reviews{before.Boundaries[0].Key: review}
	b := before.With(reviews).With(reviews).Boundaries[0]
	if tools := b.Answers[4]; !b.Confirmed() || tools.CorrectedBy != "sam" || tools.More[0].CorrectedBy != "" || !strings.Contains(tools.More[0].Text, "no tool") {
		t.Errorf("reviewed: %+v", b.Sheet)
	}
	worker.Return("All tests pass.")
	if b := audit.Of(lead.Run(), audit.Env{}).With(reviews).Boundaries[0]; b.Confirmed() || !b.Lapsed() {
		t.Errorf("after the log grew: %+v", b.Sheet)
	}
}

func TestModesAreFoundByIDOrName(t *testing.T) {
	for _, text := range []string{"FM-2.4", "fm-2.4", "2.4", "information withholding"} {
		if mode, err := audit.ParseMode(text); err != nil || mode.ID != "FM-2.4" {
			t.Errorf("%q gives %v, %v", text, mode, err)
		}
	}
	if _, err := audit.ParseMode("2.7"); model.CodeOf(err) != model.CodeUsage || len(audit.Modes()) != 14 {
		t.Errorf("2.7 gives %v, among %d modes", err, len(audit.Modes()))
	}
}
