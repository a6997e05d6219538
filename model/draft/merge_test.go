package draft_test

import (
	"testing"

	"baton/model"
	"baton/model/draft"
)

func TestMergeKeepsBothSides(t *testing.T) {
	base := model.Packet{Title: "t", To: "a", Goal: "g", DoneCriteria: []string{"kept", "I drop", "they drop"}}
	mine := model.Packet{Title: "my title", To: "b", Goal: "my goal", DoneCriteria: []string{"kept", "they drop", "mine", "ours"}}
	theirs := model.Packet{Title: "t", To: "c", Goal: "their goal", DoneCriteria: []string{"kept", "I drop", "ours", "theirs"}, Risks: []model.Risk{}}

	merge := draft.Compare(base, mine, theirs)
	var summary []string
	for _, d := range merge.Differences {
		summary = append(summary, d.Label()+" "+string(d.Keep))
	}
	expect(t, summary, "To mine", "Goal both", "Done criteria both", "Title mine", "Risks theirs")

	merged, err := merge.Packet()
	must(t, err)
	expect(t, []string{merged.Title, merged.To, merged.Goal}, "my title", "b", "their goal\n\nmy goal")
	expect(t, merged.DoneCriteria, "kept", "ours", "theirs", "mine")
	if !merged.Has(model.FieldRisks) {
		t.Error("their None was lost")
	}

	merge.Differences[0].Keep = draft.Theirs
	merged, err = merge.Packet()
	must(t, err)
	expect(t, []string{merged.To}, "c")
}

func TestDifferentRightsDoNotClash(t *testing.T) {
	base := model.Packet{Authority: &model.Authority{AllowedTools: []string{"Read"}}}
	mine := model.Packet{Authority: &model.Authority{AllowedTools: []string{"Read", "Edit"}}}
	theirs := model.Packet{Authority: &model.Authority{AllowedTools: []string{"Read"}, ApprovalRequired: true}}
	merged, err := draft.Compare(base, mine, theirs).Packet()
	must(t, err)
	expect(t, merged.Lines(model.FieldAuthority), "Allowed tools: Read, Edit", "Approval required: yes")
}
