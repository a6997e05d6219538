package draft_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"baton/model"
	"baton/model/draft"
)

var (
	goal     = draft.Slot{Field: model.FieldGoal}
	criteria = draft.Slot{Field: model.FieldDoneCriteria}
	tools    = draft.Slot{Field: model.FieldAuthority, Right: "allowed_tools"}
	approval = draft.Slot{Field: model.FieldAuthority, Right: "approval_required"}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAddReorderDeleteUndoRedo(t *testing.T) {
	c := draft.Open(model.Packet{DoneCriteria: []string{"a", "c"}})
	must(t, c.Enter(draft.Entry{Place: criteria.At(1), IsNew: true, Text: " b "}))
	expect(t, c.Packet().DoneCriteria, "a", "b", "c")
	at, err := c.Shift(criteria.At(0), 1)
	must(t, err)
	must(t, c.Delete(at))
	expect(t, c.Packet().DoneCriteria, "b", "c")

	c.Undo()
	expect(t, c.Packet().DoneCriteria, "b", "a", "c")
	c.Redo()
	expect(t, c.Packet().DoneCriteria, "b", "c")
	expect(t, c.Base().DoneCriteria, "a", "c")
}

func TestTheLastItemTakesItsFieldAlongButNoneStays(t *testing.T) {
	c := draft.Open(model.Packet{DoneCriteria: []string{"a"}})
	must(t, c.Delete(criteria.At(0)))
	if c.Packet().Has(model.FieldDoneCriteria) {
		t.Error("an emptied list reads as None")
	}
	must(t, c.DeclareNone(criteria))
	must(t, c.Enter(draft.Entry{Place: criteria.At(0), IsNew: true}))
	if !c.Packet().Has(model.FieldDoneCriteria) {
		t.Error("a blank entry removed None")
	}
}

func TestAnInvalidValueChangesNothing(t *testing.T) {
	c := draft.Open(model.Packet{Deadline: time.Unix(1e9, 0).UTC()})
	err := c.Enter(draft.Entry{Place: draft.Slot{Field: model.FieldDeadline}.At(0), Text: "soonish"})
	if err == nil || c.Changed() {
		t.Errorf("err = %v, changed = %t", err, c.Changed())
	}
}

func TestAnEditRestatesAnInheritedField(t *testing.T) {
	c := draft.Open(model.Packet{Goal: "old", Inherited: []model.Field{model.FieldGoal}})
	must(t, c.Enter(draft.Entry{Place: goal.At(0), Text: "old"}))
	if c.Changed() {
		t.Error("the same text counts as a change")
	}
	must(t, c.Enter(draft.Entry{Place: goal.At(0), Text: "new"}))
	if len(c.Packet().Inherited) != 0 || len(c.Base().Inherited) != 1 {
		t.Errorf("inherited: now %v, base %v", c.Packet().Inherited, c.Base().Inherited)
	}
}

func TestRightsComeAndGoOneByOne(t *testing.T) {
	c := draft.Open(model.Packet{})
	must(t, c.Enter(draft.Entry{Place: tools.At(0), IsNew: true, Text: "Bash(go test:*)"}))
	must(t, c.Enter(draft.Entry{Place: approval.At(0), Text: "yes"}))
	expect(t, c.Packet().Lines(model.FieldAuthority), "Allowed tools: Bash(go test:*)", "Approval required: yes")
	must(t, c.Delete(approval.At(draft.Whole)))
	must(t, c.Delete(tools.At(0)))
	if c.Changed() {
		t.Errorf("authority is left as %+v", c.Packet().Authority)
	}
}

func TestEveryExampleCanBeEnteredAsItIs(t *testing.T) {
	for _, s := range draft.Slots(model.Fields()...) {
		if example := s.Advice().Example; example != "" {
			p, err := draft.Entry{Place: s.At(0), Text: example}.Into(model.Packet{})
			if err != nil || len(s.Items(p)) != 1 {
				t.Errorf("%s: %q, %v", s.Label(), s.Items(p), err)
			}
		}
	}
}

func TestUndoingEverythingGivesTheBaseBack(t *testing.T) {
	slots := []draft.Slot{goal, criteria, tools, {Field: model.FieldRisks}, {Field: model.FieldProgress}}
	rapid.Check(t, func(t *rapid.T) {
		base := model.Packet{Goal: "g", Risks: []model.Risk{{Text: "r"}}, Authority: &model.Authority{AllowedTools: []string{"Read"}}}
		digest, c := base.Digest(), draft.Open(base)
		for range rapid.IntRange(1, 20).Draw(t, "steps") {
			s := rapid.SampledFrom(slots).Draw(t, "slot")
			at := s.At(rapid.IntRange(draft.Whole, len(s.Items(c.Packet()))-1).Draw(t, "item"))
			rapid.SampledFrom([]func(){
				func() { _ = c.Enter(draft.Entry{Place: at, IsNew: true, Text: "new"}) },
				func() { _ = c.Delete(at) },
				func() { _, _ = c.Shift(at, 1) },
				func() { c.CycleMark(at) },
				func() { _ = c.Move(at, model.FieldConstraints) },
			}).Draw(t, "edit")()
		}
		for c.CanUndo() {
			c.Undo()
		}
		if c.Packet().Digest() != digest || c.Changed() {
			t.Fatalf("left with %+v", c.Packet())
		}
	})
}

func TestPastedItems(t *testing.T) {
	expect(t, draft.PastedItems(criteria, "- one\n\n2. two\n"), "one", "two")
	expect(t, draft.PastedItems(criteria, "one sentence\nthat wraps"), "one sentence\nthat wraps")
	expect(t, draft.PastedItems(draft.Slot{Field: model.FieldScope}, "a.go\n*.md"), "a.go", "*.md")
	expect(t, draft.PastedItems(goal, "- a\n- b"), "- a\n- b")
}
