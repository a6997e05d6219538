package uitest

import (
	"time"

	"baton/model"
	"baton/model/desk"
)

// Webhook is a dispatch packet that is ready to offer once the repository holds billing/webhook.go.
const Webhook = `---
kind: dispatch
task: webhook-retries
allowed_tools: [Read, Edit]
---
# Stop double charges on webhook retries

## Goal
A webhook delivered twice with the same event id creates one charge.

## Files in scope
- billing/webhook.go

## Out of scope
- migrations/**

## Artifacts
- billing/webhook.go

## Risks
- Two deliveries can race between the lookup and the insert

## Required change
- Look up the event id before creating the charge

## Verification
- ` + "`go test ./billing/...`" + `

## Done criteria
- Replaying one event twice leaves one row in charges
`

// ReadBack is a fair restatement of a handoff whose packet is Webhook.
func (w *World) ReadBack(id model.ID) model.ReadBack {
	h := w.Stored(id)
	return model.ReadBack{
		Revision: h.Revision, Goal: "the same event id delivered twice by webhook makes just one charge",
		NextAction: "before creating a charge, look the event id up", Artifacts: []string{h.Pins()[0].String()},
		Risks: []string{"a race of two deliveries between lookup and insert"}, AllowedTools: []string{"Read", "Edit"},
		ApprovalRequired: h.NeedsApproval,
	}
}

// Note is a continuation packet with a title, ready to offer.
func Note(title string) string {
	return "---\nkind: continuation\n---\n# " + title + "\n\n## Current state\nHalf of the handlers are converted.\n\n" +
		"## Next action\nConvert the remaining handlers in api/orders.go\n"
}

// Night is the handoffs that SeedNight leaves, one in each part of the inbox.
type Night struct{ Refused, Escalated, Offered, Draft, Withdrawn model.ID }

// SeedNight fills the store with a few hours' work.
func (w *World) SeedNight() Night {
	w.Helper()
	var n Night
	ctx, later := w.Context(), func(d time.Duration) { w.Now = w.Now.Add(d) }
	w.WriteFile("billing/webhook.go", "package billing\n")

	n.Withdrawn = w.Offer("planner", "executor", Note("Move sessions to Redis"))
	w.Check(w.As("planner").Withdraw(ctx, n.Withdrawn, "the database is fast enough"))
	n.Escalated = w.Offer("planner", "operator", Note("Rotate the signing keys"))
	w.Check(w.As("operator").Escalate(ctx, n.Escalated, "", "two services still verify with the old key; may I cut them off?"))
	later(80 * time.Minute)
	n.Refused = w.Offer("planner", "executor", Webhook)
	stale := model.ReadBack{Revision: 1, Goal: "one charge for each webhook event id", Artifacts: []string{"billing/webhook.go@9c01aa"}}
	if _, err := w.As("executor").Accept(ctx, n.Refused, stale, desk.AcceptOptions{}); model.CodeOf(err) != model.CodeReadBack {
		w.Fatalf("a stale read-back gave %v", err)
	}
	later(36 * time.Minute)
	n.Offered = w.Offer("executor", "reviewer", Note("注文一覧のページ分割をレビューしてから本番環境へ反映する"))
	n.Draft = w.Draft("planner", Note("Paginate the orders list"))
	later(5 * time.Minute)
	return n
}
