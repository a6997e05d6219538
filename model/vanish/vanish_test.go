package vanish_test

import (
	"slices"
	"testing"

	"baton/model"
	"baton/model/vanish"
)

func TestBetween(t *testing.T) {
	earlier := model.Packet{
		Risks:          []model.Risk{{Text: "Shard 1 is nearly full"}, {Text: "Shard 2 is nearly full"}, {Text: "The token expires on Friday"}},
		Decisions:      []model.Decision{{Choice: "Keep the old index", Reason: "rollback needs it"}},
		RequiredChange: []string{"Add a retry to the uploader", "Delete the staging bucket"},
		Progress:       []model.Step{{Text: "Wrote the plan", Status: model.StepDone}, {Text: "Backfill the orders", Status: model.StepInProgress}},
	}
	later := model.Packet{
		Risks:    []model.Risk{{Text: "shard 1 is nearly full."}, {Text: "On Friday the API token expires"}},
		Progress: []model.Step{{Text: "Added a retry to the uploader", Status: model.StepDone}},
	}
	want := []vanish.Item{
		{Field: model.FieldRisks, Text: "Shard 2 is nearly full"},
		{Field: model.FieldDecisions, Text: "Keep the old index"},
		{Field: model.FieldRequiredChange, Text: "Delete the staging bucket"},
		{Field: model.FieldProgress, Text: "Backfill the orders"},
	}
	if got := vanish.Between(earlier, later); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
