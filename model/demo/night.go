package demo

import (
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/desk"
	"baton/model/shift"
)

func minutes(n int) time.Duration { return time.Duration(n) * time.Minute }

// playNight tells the last eight hours. Within a context the scenes come in the order of time.
func (s *stage) playNight() {
	for _, scene := range []func(){
		s.researchIsDone, s.aRunDies, s.workLeavesItsScope, s.aRunOutsideBatonFails, s.anEffectIsInDoubt, s.aPacketWalksIntoAnExclusion,
		s.aFileIsOverwritten, s.aReadBackIsRefused, s.refundsAwaitApproval, s.goodWorkIsPassedOn, s.aWeakDraftIsLeft, s.theShiftIsOffered,
	} {
		if s.err == nil {
			scene()
		}
	}
}

func (s *stage) researchIsDone() {
	s.ago(7, 50)
	researcher := s.as("researcher")
	id := s.send(s.packet("research"))
	s.accept(researcher, id, "Name, with evidence, what caused the 2 duplicate charges", "Check the charges table against the provider's delivery log")
	s.ago(7, 25)
	s.do(researcher.Decide(s.ctx, desk.Decision{
		Handoff: id, Kind: model.EntryDeadEnd, Choice: "An in-memory cache of event ids", Reason: "it is lost on restart, and retries come for days", Pinned: true,
	}))
	s.do(researcher.WriteMemory(s.ctx, id, desk.MemoryWrite{Key: "billing/retry-window", Value: "72 hours", Source: "docs/provider.md"}))
	s.refused(researcher.WriteMemory(s.ctx, id, desk.MemoryWrite{Key: "billing/outage", Value: "The provider was probably down"}))
	s.do(researcher.Submit(s.ctx, id, model.Result{Status: model.Success, Summary: "The provider retries slow webhooks with the same event id."}))
	s.ago(7, 10)
	s.do(s.as("planner").Done(s.ctx, id, desk.Ruling{}))
}

func (s *stage) aRunDies() {
	s.ago(6, 30)
	p := s.packet("search")
	p.Deadline = s.now.Add(-time.Hour).Truncate(time.Minute)
	executor, id := s.inWorktree("executor-3", "search"), s.send(p)
	s.accept(executor, id, "An interrupted reindex resumes from the last batch", "After each batch, write a checkpoint and save it")
	s.ago(5, 40)
	s.edit(executor, "search")
	s.do(executor.Progress(s.ctx, id, model.Step{Text: "Save a checkpoint after each batch", Status: model.StepDone}))
	s.do(executor.Progress(s.ctx, id, model.Step{Text: "Test a reindex that is killed halfway", Status: model.StepInProgress}))
}

func (s *stage) workLeavesItsScope() {
	s.ago(4, 30)
	executor, id := s.inWorktree("executor", "orders"), s.send(s.packet("orders"))
	s.accept(executor, id, "Orders are listed 50 to a page, and no order is ever skipped", "Give the list query a page size and a cursor")
	s.ago(3, 40)
	s.do(executor.Decide(s.ctx, desk.Decision{Handoff: id, Choice: "Page by offset", Reason: "the storefront already sends page numbers", Topic: "paging"}))
	s.edit(executor, "orders")
	s.check(executor.RecordBreach(s.ctx, id, model.ToolBreached{Tool: "Bash", Field: model.FieldAuthority, What: "psql -f migrations/0008_orders_index.sql"}))
	s.ago(3, 5)
	s.do(executor.Submit(s.ctx, id, model.Result{
		Status: model.Success, Summary: "The list is paginated, and all tests pass.", Checks: []model.Check{{Command: "sh test.sh orders", Status: model.Passed}},
	}))
	s.do(s.as(nightSupervisor).RunChecks(s.ctx, id, desk.RunOptions{}))
}

func (s *stage) aRunOutsideBatonFails() {
	s.ago(3, 0)
	s.do(s.as(nightSupervisor).StoreTrace(s.ctx, failedrun.Run(s.now.Add(-4*time.Hour))))
	s.check(s.as("planner").ObserveDelegation(s.ctx, model.Agent{Session: "planner-night"}, model.Delegation{
		Call: "call-1", Receiver: "Explore", Title: "Find the callers of createCharge", Outcome: model.DelegationReturned,
		Brief: "List every caller of createCharge, with file and line.", Report: "One caller: billing/webhook.go:4.",
	}))
}

func (s *stage) anEffectIsInDoubt() {
	s.ago(2, 50)
	p := s.packet("keys")
	p.Deadline = s.now.Add(6 * time.Hour).Truncate(time.Hour)
	operator, id := s.as("operator"), s.send(p)
	s.do(s.as(nightSupervisor).Approve(s.ctx, model.Revision{Handoff: id, Number: 1}, desk.Ruling{}))
	s.accept(operator, id, "Sign new sessions with key-2026, with no customer logged out", "To the key server I publish key-2026", "the public key is cached by the mobile app")
	s.ago(2, 30)
	s.do(operator.BeginEffect(s.ctx, id, "publish-key-2026", "publish key-2026 to the key server"))
	s.do(operator.EndEffect(s.ctx, id, "publish-key-2026", true, ""))
	s.do(operator.BeginEffect(s.ctx, id, "activate-key-2026", "make key-2026 the signing key"))
	s.ago(2, 10)
	s.refused(operator.BeginEffect(s.ctx, id, "activate-key-2026", "make key-2026 the signing key"))
	s.do(operator.Escalate(s.ctx, id, "",
		"The call that activates key-2026 timed out, and I cannot see which key signs now. Trying again could retire key-2025 and log everyone out. Shall I wait?"))
}

func (s *stage) aPacketWalksIntoAnExclusion() {
	s.ago(2, 0)
	s.do(s.as("researcher").Decide(s.ctx, desk.Decision{
		Context: "ranking", Choice: "Exclude vendor benchmarks from before 2024", Reason: "they were measured on catalogues a tenth the size of ours",
	}))
	s.ago(1, 35)
	s.send(s.packet("report"))
}

func (s *stage) aFileIsOverwritten() {
	for i, version := range []string{"handoff-1.md", "handoff-2.md"} {
		s.ago(1, 30-20*i)
		s.check(s.checkout.Write(s.checkout.Root(), map[string]string{"HANDOFF.md": s.packets[version]}))
		s.do(s.as("indexer").Import(s.ctx, "HANDOFF.md", []byte(s.packets[version])))
	}
}

func (s *stage) aReadBackIsRefused() {
	s.ago(1, 5)
	p, executor := s.packet("webhook"), s.as("executor")
	id := s.send(p)
	s.ago(0, 58)
	s.do(executor.Repair(s.ctx, id, model.RepairRequest{Why: "Can two deliveries arrive at the same moment?", Fields: []model.Field{model.FieldRisks}}))
	s.ago(0, 50)
	p.Risks = []model.Risk{{Text: "Two deliveries can race between the lookup and the insert"}}
	s.do(s.as("planner").Revise(s.ctx, id, 1, p))
	s.ago(0, 42)
	said := s.readBack(id, "One charge is created when the same webhook event is delivered twice", "Before creating the charge, look the event id up")
	said.Artifacts = []string{"billing/webhook.go@9c01e7d2"}
	s.refused(executor.Accept(s.ctx, id, said, desk.AcceptOptions{}))
}

func (s *stage) refundsAwaitApproval() {
	s.ago(0, 30)
	p := s.packet("refunds")
	p.Deadline = s.now.Add(4 * time.Hour).Truncate(time.Hour)
	id := s.send(p)
	s.accept(s.as("operator"), id, "Refund each of the 2 duplicate charges, exactly once", "For order 1042, refund the charge", "a refund cannot be undone once made")
}

func (s *stage) goodWorkIsPassedOn() {
	s.ago(0, 55)
	executor, id := s.inWorktree("executor-2", "prices"), s.send(s.packet("prices"))
	s.accept(executor, id, "Reading a price a second time makes no database query, and changed prices show at once", "Cache by SKU, evicting the price on a change")
	s.ago(0, 20)
	s.edit(executor, "prices")
	s.do(executor.Decide(s.ctx, desk.Decision{Handoff: id, Choice: "Evict on change, with no expiry time", Reason: "an old price must never be shown", Topic: "eviction"}))
	s.do(s.as(nightSupervisor).Trust(s.ctx, "sh test.sh catalog", false))
	s.ago(0, 12)
	s.do(executor.RunChecks(s.ctx, id, desk.RunOptions{TrustedOnly: true}))
	s.do(executor.Submit(s.ctx, id, model.Result{Status: model.Success, Summary: "Prices are cached, and evicted when they change."}))
	s.ago(0, 6)
	s.send(s.packet("review"))
}

func (s *stage) aWeakDraftIsLeft() {
	s.ago(0, 3)
	s.do(s.as("planner").Draft(s.ctx, s.packet("emails")))
}

func (s *stage) theShiftIsOffered() {
	s.ago(0, 2)
	s.do(s.as(nightSupervisor).HandShift(s.ctx, shift.Terms{To: model.Anyone, Watches: []shift.Watch{
		{For: "a jump in failed logins", Then: "make key-2025 the signing key again"},
	}}, false))
}
