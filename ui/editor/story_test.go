package editor_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/ui/uitest"
)

// pause is long enough for lint to run and for work in progress to be stored.
const pause = time.Second

const dispatch = `---
kind: dispatch
task: webhook-retries
to: executor
---
# Stop double charges

## Goal
A webhook delivered twice with the same event id creates one charge.

## Why now
Eleven customers were charged twice on Tuesday.

## Files in scope
- billing/webhook.go
- billing/*_test.go

## Out of scope
- migrations/**

## Done criteria
- Replaying one event twice leaves one row in charges
- No file outside billing changes

## Current state
Replaying evt_81 adds a second row; billing/webhook.go:58 inserts with no lookup.

## Artifacts
- billing/webhook.go

## Required change
- Look up the event id before creating the charge

## Verification
- ` + "`go test ./billing/...`" + `

## Open questions
- If refunds share this handler, stop and ask
`

func shop(t testing.TB) *uitest.World {
	w := uitest.NewWorld(t)
	for _, name := range []string{"billing/webhook.go", "billing/webhook_test.go", "billing/tax_test.go", "migrations/001.sql", "api/a.go", "api/b.go", "README.md"} {
		w.WriteFile(name, "package shop\n")
	}
	return w
}

// store saves a packet as the planner, without the file reader in between.
func store(w *uitest.World, p model.Packet) model.ID {
	w.Helper()
	receipt, err := w.As("planner").Draft(w.Context(), p)
	w.Check(nil, err)
	return receipt.ID
}

// revise has the planner save a new revision from another shell.
func revise(w *uitest.World, id model.ID, change func(*model.Packet)) {
	w.Helper()
	record := w.Stored(id)
	change(&record.Packet)
	w.Check(w.As("planner").Revise(w.Context(), id, record.Revision, record.Packet))
}

// fill goes to a field by name and types there.
func fill(s *uitest.Screen, field, text string) *uitest.Screen {
	s.Helper()
	return s.Press("f").Type(field).Press("enter").Type(text)
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADispatchFromNothingTakesOneKeyAField(t *testing.T) {
	w := shop(t)
	s := w.Open(80, 24).Press("n", "enter").Sees("Not ready: lacks goal, files in scope").Lacks("Risks").Golden("editor-new")
	for _, text := range []string{
		"Stop double charges", "executor", "A webhook delivered twice with the same event id creates one charge.",
		"Eleven customers were charged twice on Tuesday.", "billing/*.go", "migrations/**", "Replaying one event twice leaves one row in charges",
		"Replaying evt_81 adds a second row to charges.", "Look up the event id before creating the charge", "`go test ./billing/...`",
	} {
		s.Type(text).Press("tab")
	}
	s.Type("If refunds share this handler, stop and ask").Wait(pause).Sees("Ready to offer").Press("ctrl+o").Sees("Offered")

	record := w.Stored(1)
	if record.State != model.StateOffered || record.To != "executor" || record.Revision != 1 {
		t.Errorf("stored as %+v", record.Handoff)
	}
	expect(t, record.Packet.OpenQuestions, "If refunds share this handler, stop and ask")
	w.Open(80, 24).Lacks("unsaved")
}

func TestEnterAloneLeadsThroughANewPacket(t *testing.T) {
	w := shop(t)
	w.Open(120, 36).Type("n\n\nexecutor\nq quits nothing here\n\napi/a.go\napi/b.go\n\nREADME.md\n").Press("ctrl+s").Sees("Saved H-1 as rev 1")
	p := w.Stored(1).Packet
	expect(t, slices.Concat([]string{p.Goal}, p.Scope, p.OutOfScope), "q quits nothing here", "api/a.go", "api/b.go", "README.md")
}

func TestAnOfferWithErrorsSavesAndLeadsToTheFirst(t *testing.T) {
	w := shop(t)
	w.Draft("planner", dispatch)
	s := w.Open(120, 36).Type("n\nHalf done").Lacks("H-1  Stop double").Press("ctrl+o").Sees("H-2 is saved but not offered", "GOAL ─")
	s.Type("\nOne charge is made for each event id.").Press("ctrl+s")
	if record := w.Stored(2); record.State != model.StateDraft || record.Packet.Goal == "" || w.Stored(1).State != model.StateDraft {
		t.Errorf("stored as %+v", record)
	}
}

func TestAnOfferFromTheInboxTakesTheUnsavedEditsAlong(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	fill(w.Open(120, 36).Press("e"), "risk", "Two deliveries can race").Press("esc", "0", "o").Sees("Offered")
	expect(t, w.Stored(id).Packet.Lines(model.FieldRisks), "Two deliveries can race")
}

func TestAnEmptyPacketIsNotOffered(t *testing.T) {
	shop(t).Open(120, 36).Press("n", "enter", "ctrl+o").Sees("the packet is empty").Press("esc").Lacks("not saved")
}

func TestAnOfferWithoutAReceiverAsksForOne(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", strings.Replace(dispatch, "to: executor\n", "", 1))
	fill(w.Open(120, 36).Press("1"), "risk", "Two deliveries can race").Press("ctrl+o").Sees("to whom?").Type("reviewer\n")
	if record := w.Stored(id); record.To != "reviewer" || len(record.Packet.Risks) != 1 {
		t.Errorf("stored as %+v", record)
	}
}

func TestListItemsAreAddedReorderedDeletedAndBroughtBack(t *testing.T) {
	w := shop(t)
	id := store(w, model.Packet{Kind: model.Continuation, Constraints: []string{"one", "two"}})
	s := fill(w.Open(120, 36).Press("e"), "constraints", "three").Press("esc", "K", "K").Type("afour").Press("esc", "j", "d", "s")
	expect(t, w.Stored(id).Packet.Constraints, "three", "four", "two")
	s.Press("u", "u", "U", "s")
	expect(t, w.Stored(id).Packet.Constraints, "three", "four", "one", "two")
}

func TestArrowsMoveBetweenRowsWhileTyping(t *testing.T) {
	w := shop(t)
	id := store(w, model.Packet{Kind: model.Continuation, Constraints: []string{"one", "two"}})
	fill(w.Open(120, 36).Press("e"), "constraints", "three").Press("up").Type("!").Press("up").Type("?").Press("down", "down").Type(".").Press("ctrl+s")
	expect(t, w.Stored(id).Packet.Constraints, "one?", "two!", "three.")
}

func TestPathsCompleteAndGlobsAreCounted(t *testing.T) {
	w := shop(t)
	s := w.Open(120, 36).Type("n\n\n\n\n\nbi").Sees("▸ billing/").Press("tab").Sees("▸ billing/tax_test.go").Golden("editor-paths")
	s.Press("down", "enter").Type("billing/*_test.go").Wait(pause).Sees("(2 files)").Press("enter").Type("gone/**").Wait(pause).Sees("(no file)")
	s.Press("enter").Paste("api/a.go\napi/b.go\n").Press("ctrl+s")
	expect(t, w.Stored(1).Packet.Scope, "billing/webhook.go", "billing/*_test.go", "gone/**", "api/a.go", "api/b.go")
}

func TestChoicesRightsAndMarks(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	s := fill(w.Open(120, 36).Press("e"), "objective", "rr").Sees("[review]").Press("esc")
	fill(s, "allowed", "Read\nBash(go test:*)").Press("tab", "tab").Type("y").Sees("[yes]").Golden("editor-rights").Press("esc")
	fill(s, "may write", "y").Press("esc")
	fill(s, "risks", "The provider is down").Press("esc", "space")
	fill(s, "dead ends", "").Press("esc", "-", "s")

	p := w.Stored(id).Packet
	expect(t, slices.Concat(p.Lines(model.FieldObjective), p.Lines(model.FieldAuthority), p.Lines(model.FieldMemory), p.Lines(model.FieldRisks)),
		"review", "Allowed tools: Read, Bash(go test:*)", "Approval required: yes", "May write: yes", "Must cite: no", "[blocker] The provider is down")
	if p.DeadEnds == nil {
		t.Error("dead ends were not declared as None")
	}
}

func TestAnInvalidValueStaysInItsInput(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	s := fill(w.Open(120, 36).Press("e"), "deadline", "soonish").Press("enter").Sees("› soonish")
	s.Press("esc").Sees("Discard what you typed for Deadline?").Press("n", "ctrl+u").Type("2030-03-14T17:00:00Z").Press("ctrl+s")
	expect(t, w.Stored(id).Packet.Lines(model.FieldDeadline), "2030-03-14T17:00:00Z")
}

func TestLintIsLiveAndAKeyGoesToTheNextFinding(t *testing.T) {
	w := shop(t)
	w.Draft("planner", dispatch)
	s := w.Open(120, 36).Press("e", "enter", "ctrl+u").Type("Look into billing").Wait(pause).Sees("Not ready").Golden("editor-finding")
	s.Press("esc", "G").Lacks("GOAL ─").Press("g", "]").Sees("GOAL ─").Press("u").Sees("Ready to offer")
}

func TestOneKeyMovesASection(t *testing.T) {
	w := shop(t)
	id := store(w, model.Packet{Notes: []model.Note{{Heading: "Gotchas", Text: "- The clock drifts\n- The cache is cold"}}, Evidence: []string{"a", "b"}})
	s := w.Open(120, 36).Press("1", "m", "enter").Sees("Move “Gotchas” to which field?").Type("risks\n").Sees("Moved “Gotchas” to Risks")
	s.Press("k", "m").Type("assum\n").Press("s")
	p := w.Stored(id).Packet
	expect(t, slices.Concat(p.Lines(model.FieldNotes), p.Evidence, p.Assumptions), "a", "b")
	if risks := strings.Join(p.Lines(model.FieldRisks), "|"); !strings.Contains(risks, "The clock drifts|The cache is cold") {
		t.Errorf("risks are %q", risks)
	}
}

func TestANewPacketStartsLikeAnEarlierOne(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	w.Open(120, 36).Type("nearlier\ndouble\n again").Press("ctrl+s")
	if first, second := w.Stored(id), w.Stored(2); second.Title != "Stop double charges again" || second.Packet.Goal != first.Packet.Goal || second.Task == first.Task {
		t.Errorf("stored as %+v", second)
	}
}

func TestTheReceiverIsToldWhyItCannotEdit(t *testing.T) {
	w := shop(t)
	w.Offer("planner", "executor", dispatch)
	w.Desk = w.As("executor")
	w.Open(120, 36).Press("1", "e").Sees("cannot edit H-1 as executor").Lacks("GOAL ─")
}
