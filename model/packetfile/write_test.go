package packetfile_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"pgregory.net/rapid"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
)

// awkward is text that a reader could take for structure.
var awkward = []string{
	"word", "two words", "é中", " ", "  ", "\t", "\n", "\n\n", "\r", "\x00", "\x1b[2J", "\u202e", "\u00a0", "\ufeff", "\u2028",
	"# ", "## Goal", "### Next steps", "Goal", "Risks:", "**Decided**:", "Note:", "<goal>", "</goal>", "---", "===", "2030-01-02",
	"- ", "* ", "• ", "1. ", "[x] ", "[ ] ", "[done] ", "[blocker] ", "[authoritative] ", "~~", "✅", "|", "| a | b |",
	"None", "n/a", " — because ", " because ", " — ", " — evidence: ", " (topic: t)", "@", ": ", ", ", "; ", " #", `"`, `\`, "{", "[",
	"`", "```", "```verbatim\n", "`go test`", "make", "a/b.go", "literal: ", `"x"`, "null", "true", "fix", "?",
}

var anyText = rapid.OneOf(
	rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkward), 0, 5).Draw(t, "parts"), "")
	}),
	rapid.SampledFrom(awkward),
	rapid.StringN(0, 8, -1),
)

// drawer draws the parts of one packet, leaving most of them out.
type drawer struct{ *rapid.T }

func (d drawer) present() bool { return rapid.IntRange(0, 3).Draw(d.T, "present") == 3 }
func (d drawer) flag() bool    { return rapid.Bool().Draw(d.T, "flag") }
func (d drawer) text() string  { return anyText.Draw(d.T, "text") }

func (d drawer) maybe() string {
	if d.present() {
		return d.text()
	}
	return ""
}

func oneOf[T ~string](d drawer, values ...T) T {
	return rapid.SampledFrom(append(values, "")).Draw(d.T, "value")
}

func some[T any](d drawer, item func() T) []T {
	if !d.present() {
		return nil
	}
	items := make([]T, rapid.IntRange(0, 3).Draw(d.T, "items"))
	for i := range items {
		items[i] = item()
	}
	return items
}

func (d drawer) packet() model.Packet {
	approach := func() model.Approach { return model.Approach{Text: d.text(), Reason: d.maybe()} }
	p := model.Packet{
		Title: d.maybe(), Kind: oneOf(d, model.Kinds()...), Task: d.maybe(), Context: d.maybe(), From: d.maybe(), To: d.maybe(),
		Goal: d.maybe(), Objective: oneOf(d, model.Objectives()...), WhyNow: d.maybe(), Postcondition: d.maybe(),
		FailureExit: d.maybe(), CurrentState: d.maybe(), NextAction: d.maybe(),
		Scope: some(d, d.text), OutOfScope: some(d, d.text), Constraints: some(d, d.text), DoneCriteria: some(d, d.text),
		Evidence: some(d, d.text), Assumptions: some(d, d.text), RequiredChange: some(d, d.text),
		OpenQuestions: some(d, d.text), StopConditions: some(d, d.text), DeadEnds: some(d, approach), NotTried: some(d, approach),
		Progress:  some(d, func() model.Step { return model.Step{Text: d.text(), Status: oneOf(d, model.StepStatuses()...)} }),
		Artifacts: some(d, func() model.Artifact { return model.Artifact{Name: d.text(), Version: d.maybe(), Note: d.maybe()} }),
		Inputs:    some(d, func() model.Input { return model.Input{Text: d.text(), Authoritative: d.flag()} }),
		Facts:     some(d, func() model.Fact { return model.Fact{Text: d.text(), Evidence: d.maybe()} }),
		Risks:     some(d, func() model.Risk { return model.Risk{Text: d.text(), Kind: oneOf(d, model.PlainRisk, model.Blocker)} }),
		Decisions: some(d, func() model.Decision { return model.Decision{Choice: d.text(), Reason: d.maybe(), Topic: d.maybe()} }),
		Verification: some(d, func() model.Check {
			return model.Check{Text: d.maybe(), Command: d.maybe(), Status: oneOf(d, model.Passed, model.NotRun)}
		}),
		Notes:     some(d, func() model.Note { return model.Note{Heading: d.text(), Text: d.text()} }),
		Inherited: some(d, func() model.Field { return rapid.SampledFrom(model.Fields()).Draw(d.T, "field") }),
	}
	if d.present() {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(d.T, "zone"))
		p.Deadline = time.Unix(0, rapid.Int64().Draw(d.T, "deadline")).In(zone)
	}
	if d.present() {
		p.ExpectedOutputSchema, _ = json.Marshal(map[string]string{"description": d.text()})
	}
	if d.present() {
		p.Authority = &model.Authority{AllowedTools: some(d, d.text), DataBoundaries: some(d, d.text), ApprovalRequired: d.flag(), ApprovalFor: some(d, d.text)}
	}
	if d.present() {
		p.Memory = &model.MemoryRights{MayRead: some(d, d.text), MayWrite: d.flag(), MustCite: d.flag(), Standing: oneOf(d, model.Advisory), Promoter: d.maybe()}
	}
	p.GuessKind()
	return p
}

func TestAnyPacketRoundTrips(t *testing.T) {
	schema := packetSchema(t)
	rapid.Check(t, func(t *rapid.T) {
		p := drawer{t}.packet()
		wantRoundTrip(t, p)
		if strings.ContainsFunc(packetfile.Markdown(p)+packetfile.JSON(p), plain.Unsafe) {
			t.Fatalf("a terminal would act on %q", packetfile.Markdown(p))
		}
		var instance any
		_ = json.Unmarshal([]byte(packetfile.JSON(p)), &instance)
		if err := schema.Validate(instance); err != nil {
			t.Fatal(err)
		}
	})
}

func TestItemsSetBackChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawer{t}.packet()
		got := want
		for _, f := range model.Fields() {
			if err := packetfile.SetItems(&got, f, packetfile.Items(want, f)); err != nil {
				t.Fatal(f, err)
			}
		}
		wantPacket(t, got, want)
	})
}

func TestAnOrdinaryPacketIsWrittenAsAPersonWould(t *testing.T) {
	p := read(t, fixture(t, "dispatch.json")).Packet
	if got, want := packetfile.Markdown(p), fixture(t, "dispatch.md"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if line := packetfile.Written(p).Line(model.FieldScope, 1); line != 16 {
		t.Errorf("the second scope entry is at line %d", line)
	}
}

func TestOnlyTheAwkwardPartIsEscaped(t *testing.T) {
	got := packetfile.Markdown(model.Packet{
		Goal:           "First\n## Risks",
		RequiredChange: []string{"Plain", "[x] ticked"},
		Notes:          []model.Note{{Heading: "Goal", Text: "An old one"}},
	})
	want := "## Goal\n```verbatim\nFirst\n## Risks\n```\n\n## Required change\n- Plain\n- literal: \"[x] ticked\"\n\n## Note: Goal\nAn old one\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMove(t *testing.T) {
	original := read(t, "## Risks\n- a\n- b\n## Dragons\n- c — because d\n- e").Packet
	before := original.Digest()
	p := original
	for _, m := range []struct {
		from model.Field
		item int
		to   model.Field
	}{
		{model.FieldNotes, 0, model.FieldDeadEnds}, {model.FieldRisks, 1, model.FieldGoal}, {model.FieldRisks, packetfile.Whole, model.FieldNotes},
	} {
		if err := packetfile.Move(&p, m.from, m.item, m.to); err != nil {
			t.Fatal(err)
		}
	}
	want := read(t, "## Goal\nb\n## Dead ends\n- c — because d\n- e\n## Note: Risks\n- a").Packet
	wantPacket(t, p, want)
	for _, to := range []model.Field{model.FieldDeadline, model.FieldMemory} {
		if packetfile.Move(&p, model.FieldGoal, packetfile.Whole, to) == nil {
			t.Errorf("a goal became the %s", to)
		}
	}
	wantPacket(t, p, want)
	if original.Digest() != before {
		t.Error("moving changed the packet that was copied")
	}
}

func TestExportsReadBack(t *testing.T) {
	p := read(t, fixture(t, "dispatch.md")).Packet
	p.Inputs, p.Constraints = []model.Input{{Text: "docs/media.md"}}, []string{"Stay under 50 ms"}
	h := model.Handoff{ID: 1, Task: p.Task, State: model.StateDraft}
	wantPacket(t, read(t, packetfile.WorkPacket(p)).Packet, p)
	wantPacket(t, read(t, packetfile.A2A(h, p)).Packet, p)

	retired := model.Entry{Kind: model.EntryConstraint, Choice: p.Constraints[0], Status: model.EntryRetired}
	upstream := model.Entry{Kind: model.EntryDecision, Choice: "Use WebP", Status: model.EntryLive}
	text, err := packetfile.Decisions(h, p, []model.Entry{retired, upstream}, nil)
	if err != nil {
		t.Fatal(err)
	}
	got := read(t, text).Packet
	if !slices.Equal(got.Decisions, append([]model.Decision{{Choice: "Use WebP"}}, p.Decisions...)) || !slices.Equal(got.DeadEnds, p.DeadEnds) || len(got.Constraints) > 0 {
		t.Errorf("got %s", text)
	}
}

func packetSchema(t *testing.T) *jsonschema.Resolved {
	t.Helper()
	text, err := packetfile.Schema()
	var schema jsonschema.Schema
	if err != nil || json.Unmarshal([]byte(text), &schema) != nil {
		t.Fatal(err, text)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	if resolved.Validate(map[string]any{"kind": "dispach"}) == nil {
		t.Error("the schema allows any kind")
	}
	return resolved
}
