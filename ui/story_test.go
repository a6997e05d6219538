package ui_test

import (
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/ui/uitest"
)

const sessionNotes = `# Session handoff: webhook retries

## Where things stand
Replaying one event adds a second row to charges.

## Next steps
1. Look up the event id before creating the charge

## Decisions
- Deduplicate on event id — because the provider reuses it across retries
`

// TestAHandoffFromImportToANewOwner crosses every pane of a handoff, with the receiver in another shell.
func TestAHandoffFromImportToANewOwner(t *testing.T) {
	w := uitest.NewWorld(t)
	ctx, executor := w.Context(), w.As("executor")
	w.WriteFile("billing/webhook.go", "package billing\n")
	w.WriteFile("HANDOFF.md", sessionNotes)
	imported, err := w.Desk.Import(ctx, "HANDOFF.md", []byte(sessionNotes))
	w.Check(nil, err)
	id := imported[0].ID

	s := w.Open(120, 36).Wait(time.Second).Press("1").Sees("lacks goal").Press("e")
	for _, entry := range [][2]string{
		{"goal", "A webhook delivered twice with the same event id creates one charge."},
		{"risks", "Two deliveries can race"},
		{"artifacts", "billing/webhook.go"},
	} {
		s.Press("f").Type(entry[0]).Press("enter").Type(entry[1]).Press("esc")
	}
	s.Press("ctrl+o").Type("executor").Press("enter").Sees("Offered H-1").Press("3").Sees("Waits for executor to read back rev 2")

	stale := w.ReadBack(id)
	stale.Artifacts, stale.Risks, stale.AllowedTools = []string{"billing/webhook.go@9c01aa"}, nil, nil
	if _, err := executor.Accept(ctx, id, stale, desk.AcceptOptions{}); model.CodeOf(err) != model.CodeReadBack {
		t.Fatalf("a stale read-back gave %v", err)
	}
	s.Wait(4*time.Minute).Sees("Read-back refused: artifact version, risks", "sam still owns the task")

	s.Press("x").Type("executor has an old checkout").Press("enter").Sees("Escalated by sam")
	s.Press("X").Type("pull, then read it back again").Press("enter").Sees("Read-back refused", "resolved")
	w.Check(executor.Repair(ctx, id, model.RepairRequest{Why: "what races with what?", Fields: []model.Field{model.FieldRisks}}))
	s.Wait(9*time.Minute).Sees("executor asks for a repair", "what races with what?")

	s.Press("e").Sees("executor asks for a repair of risks: what races with what?", "▌ Risks").Press("a").Type("The race is between the lookup and the insert").Press("esc", "ctrl+s", "3")
	s.Sees("Waits for executor to read back rev 3")
	right := w.ReadBack(id)
	right.AllowedTools = nil
	w.Check(executor.Accept(ctx, id, right, desk.AcceptOptions{}))
	s.Wait(6*time.Minute).Wait(time.Second).Sees("With executor", "✓ Risks", "owner executor").Press("q")
	if !s.Quit {
		t.Fatalf("the screen is still open:\n%s", s.Text())
	}

	s = w.Open(200, 50).Press("2").Wait(time.Second).Golden("story-timeline").Sees(
		"imported HANDOFF.md", "decided: Deduplicate on event id", "was refused", "escalated", "asked for a repair", "took ownership from sam")
	s.Press("/").Type("saved rev 3").Press("enter", "enter").Sees("rev 3 against H-1 rev 2", "+ The race is between the lookup and the insert")
	s.Press("esc", "4").Sees("2 Versions", "7 Acceptance").Press("enter").Sees("read back rev 2 and was refused")
}
