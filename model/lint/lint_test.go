package lint

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/outputschema"
	"baton/model/packetfile"
)

var shop = Env{
	Now:   time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
	Files: []string{"README.md", "billing/webhook.go", "billing/webhook_test.go", "export/csv.go", "export/csv_test.go"},
}

const dispatch = `---
kind: dispatch
---
# Export currencies

## Goal
Every exported order row has a currency.

## Why now
Finance adds euros to dollars.

## Files in scope
- export/csv.go
- export/*_test.go

## Out of scope
- billing/**

## Current state
Exporting order 81 gives 3 columns.

## Decisions
- Use ISO codes — because symbols are ambiguous

## Not tried
None

## Required change
- Write the order's currency after its total

## Verification
- ` + "`go test ./export/...`" + `

## Done criteria
- A mixed export sums correctly for each of 2 currencies

## Open questions
- If an old order has no currency, stop and ask
`

func read(t testing.TB, text string) packetfile.Document {
	t.Helper()
	documents, err := packetfile.Read([]byte(text), packetfile.Options{})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return documents[len(documents)-1]
}

// with is the sound dispatch with one field rewritten.
func with(t testing.TB, f model.Field, items ...string) packetfile.Document {
	t.Helper()
	p := read(t, dispatch).Packet
	if err := packetfile.SetItems(&p, f, items); err != nil {
		t.Fatal(err)
	}
	return packetfile.Written(p)
}

func (fs Findings) of(rule Rule) Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return f.Rule != rule })
}

func TestEachRuleFiresOnItsBadExampleOnly(t *testing.T) {
	for _, spec := range Rules() {
		found := Check(read(t, spec.Bad), shop).of(spec.ID)
		if len(found) == 0 {
			t.Errorf("%s misses its bad example", spec.ID)
		}
		for _, f := range found {
			if f.Line < 1 || f.Message == "" || f.Fix == "" || f.Field == "" || strings.Contains(f.Message, "%!") {
				t.Errorf("incomplete finding %+v", f)
			}
		}
		if found := Check(read(t, spec.Good), shop).of(spec.ID); len(found) > 0 {
			t.Errorf("%s fires on its good example: %+v", spec.ID, found)
		}
		off := shop
		off.Disable = []string{string(spec.ID)}
		if fires := len(Check(read(t, spec.Bad), off).of(spec.ID)) > 0; fires != (spec.ID == emptyPacket) {
			t.Errorf("%s when switched off: fires = %v", spec.ID, fires)
		}
	}
}

func TestASoundPacketHasNoFindings(t *testing.T) {
	if found := Check(read(t, dispatch), shop); len(found) > 0 {
		t.Errorf("found %+v", found)
	}
}

func TestEveryRequiredFieldIsAnErrorUnlessTheKindWasGuessed(t *testing.T) {
	for _, kind := range model.Kinds() {
		p := model.Packet{Kind: kind, Notes: []model.Note{{Heading: "Staging", Text: "It is slow."}}}
		var missing []model.Field
		for _, f := range Check(packetfile.Written(p), shop).Errors() {
			missing = append(missing, f.Field)
		}
		if !slices.Equal(missing, kind.Required()) {
			t.Errorf("%s: errors on %v, want %v", kind, missing, kind.Required())
		}
	}
	guessed := Check(read(t, "## Files in scope\n- the shop\n## Out of scope\n- billing/**\n## Goal\nStuff"), shop)
	if !guessed.Ready() || len(guessed.of(missingField)) != 3 {
		t.Errorf("with a guessed kind: %+v", guessed)
	}
}

func TestOneUsableItemKeepsAFieldFromCountingAsMissing(t *testing.T) {
	for f, items := range map[model.Field][]string{
		model.FieldScope:        {"the export side", "export/csv.go"},
		model.FieldVerification: {"Be sure that it all works", "`go vet ./...`"},
		model.FieldDoneCriteria: {"TBD", "Order 81 exports 4 columns"},
	} {
		if alone := Check(with(t, f, items[0]), shop); alone.Ready() || alone[0].Field != f {
			t.Errorf("%q alone: %+v", items[0], alone)
		}
		if both := Check(with(t, f, items...), shop); !both.Ready() || len(both) != 1 {
			t.Errorf("%q: %+v", items, both)
		}
	}
}

func TestFinishedWorkNeedsNoNextAction(t *testing.T) {
	for state, finished := range map[string]bool{
		"The migration is complete and merged.":        true,
		"Shipped in 2.4. Nothing left to do.":          true,
		"All four columns are implemented.":            true,
		"The parser is done but the writer is not.":    false,
		"Half of the columns are done.":                false,
		"The export is not finished.":                  false,
		"The export writes three of its four columns.": false,
	} {
		found := Check(packetfile.Written(model.Packet{Kind: model.Continuation, CurrentState: state}), shop)
		if found.Ready() != finished {
			t.Errorf("%q: %+v", state, found.Errors())
		}
	}
}

func TestNoFindingRepeatsASecret(t *testing.T) {
	const password = "tr0mbone7"
	for _, f := range []model.Field{model.FieldGoal, model.FieldScope, model.FieldVerification, model.FieldDecisions, model.FieldNotes} {
		found := Check(with(t, f, "Look into it as we discussed with password="+password), shop)
		encoded, _ := json.Marshal(found)
		if found[0].Rule != secretRule || found[0].Field != f || strings.Contains(string(encoded), password) {
			t.Errorf("in %s: %s", f, encoded)
		}
	}
}

func TestFindingsStandOnTheirOwnLines(t *testing.T) {
	found := Check(read(t, "# Export\n\n## Staging\n\nIt is slow.\n\nUse the flag, as we discussed.\n\nDB_PASSWORD=tr0mbone7\n"), shop)
	for rule, line := range map[Rule]int{"chat-reference": 7, secretRule: 9} {
		if got := found.of(rule); len(got) != 1 || got[0].Line != line {
			t.Errorf("%s: %+v, want line %d", rule, got, line)
		}
	}
}

func TestEveryRuleSpeaksBeforeAnyRepeats(t *testing.T) {
	d := with(t, model.FieldDoneCriteria, "The code is elegant", "Finance is happy")
	d.Packet.Decisions[0].Reason, d.Packet.Verification = "", nil
	var rules []Rule
	for _, f := range Check(packetfile.Written(d.Packet), shop) {
		rules = append(rules, f.Rule)
	}
	if want := []Rule{missingField, "uncheckable-done", "decision-no-reason", "uncheckable-done"}; !slices.Equal(rules, want) {
		t.Errorf("order %v, want %v", rules, want)
	}
}

func TestALongRunOfOneWeaknessIsOneFinding(t *testing.T) {
	found := Check(read(t, "## Decisions\n- Use tabs\n- Stream rows\n- Drop XML\n"), shop).of("decision-no-reason")
	if len(found) != 1 || !strings.HasSuffix(found[0].Message, "(and 2 more, on lines 3, 4)") {
		t.Errorf("found %+v", found)
	}
}

func TestScopeIsHeldToTheRepository(t *testing.T) {
	large := shop
	for i := range 30 {
		large.Files = append(slices.Clone(large.Files), fmt.Sprintf("web/page%d.ts", i))
	}
	for entry, want := range map[string]Rule{
		"web/":                "scope-too-broad",
		"*.ts":                "scope-too-broad",
		"csv.go":              "scope-no-match",
		"export/*.py":         "scope-no-match",
		"reporting":           "vague-scope",
		"billing/*.go":        "scope-conflict",
		"export":              "",
		"csv*.go":             "",
		"export/pdf.go (new)": "",
	} {
		found := Check(with(t, model.FieldScope, entry), large)
		if want == "" && len(found) > 0 || want != "" && (len(found) != 1 || found[0].Rule != want) || !found.Ready() {
			t.Errorf("%q: %+v, want %q", entry, found, want)
		}
	}
}

func TestAConflictNamesItsLedgerEntry(t *testing.T) {
	env := shop
	env.Ledger.Entries = []model.Entry{{ID: 7, Status: model.EntryLive, Kind: model.EntryDecision, Choice: "Semicolons", Topic: "separator"}}
	found := Check(with(t, model.FieldDecisions, "Tabs — because names hold commas (topic: separator)"), env)
	if len(found) != 1 || found[0].Rule != "ledger-conflict" || !strings.Contains(found[0].Message, "L-7") {
		t.Errorf("found %+v", found)
	}
}

func TestPastedOutput(t *testing.T) {
	for state, pasted := range map[string]bool{
		strings.Repeat("    at Writer.flush (export/csv.js:41:7)\n", 20):     true,
		"```\n" + strings.Repeat("  ✓ writes a row (3 ms)\n", 20) + "```":    true,
		"```\n$ make export\n" + strings.Repeat("wrote a row\n", 50) + "```": true,
		"```\n$ make export\npanic: index out of range\n```":                 false,
		"```go\n" + strings.Repeat("rows = append(rows, row)\n", 50) + "```": false,
	} {
		if found := Check(with(t, model.FieldCurrentState, state), shop).of("pasted-transcript"); len(found) > 0 != pasted {
			t.Errorf("%.40q: %+v", state, found)
		}
	}
}

func TestSchemas(t *testing.T) {
	for schema, valid := range map[string]bool{
		`{"type": "object", "properties": {"n": {"type": ["integer", "null"]}}}`: true,
		`true`: true,
		`{"type": "object", "properties": {"n": {"type": "int"}}}`: false,
		`{"required": "n"}`:        false,
		`{"pattern": "("}`:         false,
		`{"$ref": "#/$defs/gone"}`: false,
		`["object"]`:               false,
	} {
		if _, err := outputschema.Read(json.RawMessage(schema)); (err == nil) != valid {
			t.Errorf("%s: %v", schema, err)
		}
	}
}

func TestRealHandoffsHaveNoErrorsAndFewWarnings(t *testing.T) {
	corpus := os.Getenv("BATON_CORPUS")
	if corpus == "" {
		t.Skip("BATON_CORPUS is not set")
	}
	names, _ := filepath.Glob(filepath.Join(corpus, "handoffs", "o*"))
	if len(names) == 0 {
		t.Fatalf("no handoffs in %s", corpus)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if found := Check(read(t, string(data)), Env{}); !found.Ready() || len(found.With(Warning)) > 4 {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, spec := range Rules() {
		f.Add(spec.Bad)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, _ := packetfile.Read([]byte(text), packetfile.Options{})
		for _, d := range documents {
			found := Check(d, shop)
			if alone := Errors(d, Env{}); len(alone) != len(found.Errors()) {
				t.Errorf("errors alone are %+v, but in a full check %+v", alone, found.Errors())
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	d := with(b, model.FieldScope, "export/csv.go", "export/*_test.go", "**/*.proto", "missing/file.go")
	for _, files := range []int{0, 100_000} {
		env := Env{Now: shop.Now}
		for i := range files {
			env.Files = append(env.Files, fmt.Sprintf("apps/service%d/internal/file%d.go", i/100, i))
		}
		env.Files = append(env.Files, shop.Files...)
		slices.Sort(env.Files)
		b.Run(fmt.Sprintf("files=%d", files), func(b *testing.B) {
			for b.Loop() {
				Check(d, env)
			}
		})
	}
}
