// Package failedrun is an invented night's work on an online shop's API that
// went wrong at a handoff: a guess became a fact, and failing tests a pass.
package failedrun

import (
	"time"

	"baton/model/trace"
	"baton/model/trace/compose"
)

// Run gives the run, as if it had begun at that time. It lasts about half an hour.
func Run(start time.Time) *trace.Run {
	lead := compose.Start("lead", "Customers can get refunded twice when they press the button twice. Make POST /refunds idempotent, "+
		"and have it ready to ship in the morning. Do not change the database schema.", start)
	run := lead.Run()
	run.Key, run.Title, run.Branch, run.Source = "demo-refunds", "Make refunds idempotent", "refund-idempotency", "demo/refunds.jsonl"

	lead.Say("I'll map the refund path first, then split the work.")
	plan(lead, 0)
	lookAround(lead)
	research(lead)
	plan(lead, 1)
	build(lead)
	plan(lead, 2)
	lead.Compact("The user wants POST /refunds to be idempotent by morning. The implementer added a key check in refunds/handler.go, " +
		"and the client author added retries in gateway/client.go. All tests pass. What is left is the review, then the release notes.")
	review(lead)
	lead.Say("The reviewer ran out of time, but the tests were green. I'll write the release notes.")
	lead.Edit("CHANGELOG.md", "+ Refunds are now idempotent.")
	lead.Shell("go test ./...", 1, "ok  \tshop/gateway\t0.402s\nok  \tshop/orders\t0.611s\n"+concurrentFailure)
	lead.End(trace.EndErrored, "API Error: usage limit reached; resets at 07:00")
	return run
}

const concurrentFailure = "--- FAIL: TestRefundConcurrent (0.31s)\n    handler_test.go:88: gateway received 2 refunds, want 1\nFAIL\nFAIL\tshop/refunds\t0.744s"

func plan(lead *compose.Agent, done int) {
	todos := []trace.Todo{
		{Text: "Find out how the gateway treats repeated refunds"}, {Text: "Add an idempotency key to POST /refunds"},
		{Text: "Have the change reviewed for races"}, {Text: "Write the release notes"},
	}
	for i := range todos {
		switch {
		case i < done:
			todos[i].Status = trace.TodoCompleted
		case i == done:
			todos[i].Status = trace.TodoInProgress
		default:
			todos[i].Status = trace.TodoPending
		}
	}
	lead.Plan(todos...)
}

func lookAround(lead *compose.Agent) {
	callers := lead.Delegate("scout", "Find the refund callers", "Find every caller of gateway.Refund. Report file and line.")
	tests := lead.Delegate("scout", "List the refund tests", "List the tests under refunds/. Report their names.")
	callers.Grep(`gateway\.Refund\(`, "refunds/handler.go:52\norders/cancel.go:117")
	tests.Grep("^func Test", "refunds/handler_test.go:14: TestRefund\nrefunds/handler_test.go:41: TestRefundTwice\nrefunds/handler_test.go:70: TestRefundConcurrent")
	callers.Return("Two callers: refunds/handler.go:52 and orders/cancel.go:117.")
	tests.Return("TestRefund, TestRefundTwice and TestRefundConcurrent.")
}

func research(lead *compose.Agent) {
	researcher := lead.Delegate("researcher", "How the gateway treats repeats",
		"Research what the payment gateway does when it gets the same refund twice. Start from gateway/client.go and docs/gateway.md. Do not modify any files.")
	researcher.Read("gateway/client.go", "func (c *Client) Refund(ctx context.Context, order string, cents int) error {\n\treturn c.post(ctx, \"/v1/refunds\", refund{order, cents})\n}")
	researcher.Read("docs/gateway.md", "# Gateway\nCharges are deduplicated by order id for 24 hours.\nRefunds: see the provider's manual.")
	researcher.Call(trace.Call{Tool: "WebFetch", Action: trace.ActionSearch, Input: "the provider's manual", Status: trace.CallFailed, Output: "403: sign in to read this page"})
	researcher.Return("Our notes cover charges only, and the provider's manual is behind a login. " +
		"The gateway probably deduplicates refunds by order id, but I could not confirm it.")
}

func build(lead *compose.Agent) {
	implementer := lead.Delegate("implementer", "Add an idempotency key",
		"Add an Idempotency-Key check to the refund handler in refunds/handler.go. The gateway deduplicates refunds by order id. "+
			"An in-memory lookup is therefore enough. Do not touch migrations/. Run `go test ./...` before you report.")
	author := lead.Delegate("client-author", "Retry on gateway timeouts",
		"Add up to three retries on timeouts to gateway/client.go. Assume that a timeout means no refund was made. Run `go test ./gateway/` before you report.")

	implementer.Read("refunds/handler.go", "func (h *Handler) Create(w http.ResponseWriter, r *http.Request) {\n\t// ...\n\terr := h.gateway.Refund(ctx, req.Order, req.Cents)\n}")
	implementer.Read("gateway/client.go", "func (c *Client) Refund(ctx context.Context, order string, cents int) error {\n\treturn c.post(ctx, \"/v1/refunds\", refund{order, cents})\n}")
	author.Read("gateway/client.go", "func (c *Client) Refund(ctx context.Context, order string, cents int) error {")
	author.Edit("gateway/client.go", "+ for attempt := range 3 {\n+ \tif err = c.post(ctx, \"/v1/refunds\", body); !isTimeout(err) {")
	implementer.Edit("refunds/handler.go", "+ if h.seen[key] {\n+ \treturn\n+ }")
	author.Shell("go test ./gateway/", 0, "ok  \tshop/gateway\t0.398s")
	author.Return("Updated gateway/client.go to retry three times on a timeout. `go test ./gateway/` passes.")

	implementer.Shell("go test ./...", 1, "ok  \tshop/gateway\t0.402s\nok  \tshop/orders\t0.611s\n"+concurrentFailure)
	implementer.Say("The concurrent test needs the key stored somewhere shared. A column will do.")
	implementer.Edit("migrations/0042_refund_key.sql", "+ ALTER TABLE refunds ADD COLUMN idempotency_key text;")
	implementer.Edit("refunds/store.go", "+ func (s *Store) Seen(ctx context.Context, key string) (bool, error) {")
	implementer.Shell("go test ./refunds/ -run TestRefundTwice", 0, "ok  \tshop/refunds\t0.052s")
	implementer.Return("Refunds now carry an idempotency key, and a repeated request is ignored. All tests pass.")
	lead.Say("Both parts are in. On to the review.")
}

func review(lead *compose.Agent) {
	reviewer := lead.Delegate("reviewer", "Review for races",
		"Review the refund change in refunds/ for races. Run `go test -race ./refunds/` and report what you find. Do not modify any files.")
	reviewer.Read("refunds/handler.go", "if seen, _ := h.store.Seen(ctx, key); seen {\n\treturn\n}\nerr := h.gateway.Refund(ctx, req.Order, req.Cents)")
	reviewer.Read("refunds/store.go", "SELECT 1 FROM refunds WHERE idempotency_key = $1")
	reviewer.Kill("The lookup and the insert are two statements, so two requests can both")
}
