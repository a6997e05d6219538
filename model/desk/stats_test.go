package desk_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/desk"
	"baton/model/evals"
	"baton/model/trace/audit"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// season is five handoffs over nine days, few enough to work every figure out by reading them.
type season struct {
	*testing.T
	sam, planner, executor, tester *desk.Desk
	now                            time.Time
}

// seasonDay is noon, local time, so many days after a Monday.
func seasonDay(n int) time.Time { return time.Date(2030, 1, 7+n, 12, 0, 0, 0, time.Local) }

func (s *season) must(_ any, err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *season) refused(_ any, err error) {
	s.Helper()
	if code := model.CodeOf(err); err == nil || code == model.CodeFault || code == model.CodeUsage {
		s.Fatalf("want a refusal, got %v", err)
	}
}

func (s *season) send(day int, from *desk.Desk, p model.Packet) {
	s.Helper()
	s.now = seasonDay(day)
	p.CurrentState, p.NextAction = "Totals are not rounded.", "Round the totals to cents"
	s.must(from.Send(s.Context(), p, desk.OfferOptions{}))
}

func (s *season) accept(by *desk.Desk, id model.ID, revision int, after time.Duration) {
	s.Helper()
	s.now = s.now.Add(after)
	s.must(by.Accept(s.Context(), id, model.ReadBack{Revision: revision, NextAction: "I round all totals to cents"}, desk.AcceptOptions{}))
}

func playSeason(t *testing.T, location string) *season {
	s, store := &season{T: t}, storetest.Open(t, location)
	s.sam = desk.New(desk.Options{
		Store: store, Tree: worktree.Open(t.TempDir()), Config: model.DefaultConfig(),
		Actor: model.Actor{Name: "sam", Supervisor: true}, Now: func() time.Time { return s.now },
	})
	s.planner, s.executor, s.tester = s.sam.As(model.Actor{Name: "planner"}), s.sam.As(model.Actor{Name: "executor"}), s.sam.As(model.Actor{Name: "tester"})
	s.playClean()
	s.playRepaired()
	s.playFailed()
	s.playUnfinished()
	s.playReviews()
	s.playLedger()
	storetest.Verify(t, store)
	return s
}

// H-1 is accepted after 2 minutes, and done at the first pass.
func (s *season) playClean() {
	ctx := s.Context()
	s.send(0, s.planner, model.Packet{
		To: "executor", Context: "billing", Postcondition: "`test -d .`", Memory: &model.MemoryRights{MayWrite: true},
		Decisions: []model.Decision{{Choice: "Round half up", Reason: "the invoices do", Topic: "rounding"}},
	})
	s.accept(s.executor, 1, 1, 2*time.Minute)
	for _, write := range []desk.MemoryWrite{{Key: "a", Source: "spec.md"}, {Key: "b", Source: "spec.md"}, {Key: "c"}, {Key: "d", Ephemeral: true}} {
		write.Value = "a fact"
		s.must(s.executor.WriteMemory(ctx, 1, write))
	}
	s.must(s.sam.RuleOnMemory(ctx, 1, desk.MemoryRuling{Key: "a"}))
	s.must(s.sam.RuleOnMemory(ctx, 1, desk.MemoryRuling{Key: "b", Reject: true}))
	s.must(s.executor.BeginEffect(ctx, 1, "mail", ""))
	s.must(s.executor.BeginEffect(ctx, 1, "refund", ""))
	s.refused(s.executor.BeginEffect(ctx, 1, "refund", ""))
	s.must(s.executor.Submit(ctx, 1, model.Result{Status: model.Success}))
	s.must(s.sam.RunChecks(ctx, 1, desk.RunOptions{}))
	s.must(s.planner.Done(ctx, 1, desk.Ruling{}))
}

// H-2 is repaired, accepted 10 minutes after its first offer, sent back once, and done.
func (s *season) playRepaired() {
	ctx := s.Context()
	s.send(1, s.planner, model.Packet{To: "executor", Context: "billing"})
	s.now = s.now.Add(4 * time.Minute)
	asked, err := s.executor.Repair(ctx, 2, model.RepairRequest{Why: "which files?", Fields: []model.Field{model.FieldScope, model.FieldRisks}})
	s.must(asked, err)
	asked.Packet.Scope = []string{"billing/**"}
	s.must(s.planner.Revise(ctx, 2, 1, asked.Packet))
	s.refused(s.executor.Accept(ctx, 2, model.ReadBack{Revision: 2, NextAction: "Paint the shed"}, desk.AcceptOptions{}))
	s.accept(s.executor, 2, 2, 6*time.Minute)
	s.must(s.executor.Submit(ctx, 2, model.Result{Status: model.Partial}))
	s.must(s.planner.SendBack(ctx, 2, "finish it"))
	s.must(s.executor.Submit(ctx, 2, model.Result{Status: model.Success}))
	s.must(s.planner.Done(ctx, 2, desk.Ruling{}))
}

// H-3 is accepted after 30 minutes, and goes wrong in every way.
func (s *season) playFailed() {
	ctx := s.Context()
	s.send(2, s.planner, model.Packet{
		To: "tester", Context: "search", Postcondition: "`test -f missing`", ExpectedOutputSchema: json.RawMessage(`{"type":"object","required":["count"]}`),
		Constraints: []string{"max_sources: 10"},
	})
	s.accept(s.tester, 3, 1, 30*time.Minute)
	s.refused(s.tester.WriteMemory(ctx, 3, desk.MemoryWrite{Key: "e", Value: "a guess"}))
	for _, question := range []string{"may I push?", "may I push now?"} {
		s.must(nil, s.tester.RecordBreach(ctx, 3, model.ToolBreached{Tool: "Bash", Field: model.FieldAuthority}))
		s.must(s.tester.Escalate(ctx, 3, "", question))
		s.must(s.sam.Resolve(ctx, 3, desk.Ruling{Why: "Never"}))
	}
	s.refused(s.tester.Submit(ctx, 3, model.Result{Status: model.Success, Summary: "All good!"}))
	s.refused(s.tester.Submit(ctx, 3, model.Result{Status: model.Success, Output: json.RawMessage(`{}`)}))
	s.must(s.tester.Submit(ctx, 3, model.Result{Status: model.Success, Output: json.RawMessage(`{"count":1}`)}))
	s.must(s.sam.RunChecks(ctx, 3, desk.RunOptions{}))
	s.must(s.sam.Fail(ctx, 3, model.FieldScope, "it searched the wrong index"))
}

// In the second week H-4 is accepted by override after 6 minutes, and H-5 is drafted with lint errors.
func (s *season) playUnfinished() {
	ctx := s.Context()
	s.send(8, s.executor, model.Packet{To: "tester", Context: "search"})
	s.now = s.now.Add(6 * time.Minute)
	s.must(s.sam.Assign(ctx, 4, "", "start at once"))
	s.must(nil, s.tester.RecordBreach(ctx, 4, model.ToolBreached{Tool: "Bash", Field: model.FieldAuthority, Denied: true}))
	s.must(s.planner.Draft(ctx, model.Packet{Kind: model.Dispatch, Title: "Look into it", Context: "search"}))
}

func (s *season) playReviews() {
	run, err := s.sam.StoreTrace(s.Context(), failedrun.Run(s.now))
	s.must(run, err)
	s.must(s.sam.EditReviews(s.Context(),
		audit.Edit{Subject: audit.Subject{Handoff: 3}, Tag: audit.Modes()[:1], Weak: new(model.FieldScope)},
		audit.Edit{Subject: audit.Subject{Run: run.ID}, Tag: audit.Modes()[:2]}))
}

// playLedger raises three conflicts, and dismisses the last.
func (s *season) playLedger() {
	ctx := s.Context()
	s.must(s.executor.Decide(ctx, desk.Decision{Handoff: 2, Choice: "Use banker's method", Reason: "no bias", Topic: "rounding"}))
	s.must(s.tester.Decide(ctx, desk.Decision{Handoff: 4, Kind: model.EntryConstraint, Choice: "max_sources: 20"}))
	s.must(s.tester.Decide(ctx, desk.Decision{Context: "notes", Choice: "Use tabs", Reason: "habit", Topic: "indent"}))
	s.must(s.executor.Decide(ctx, desk.Decision{Context: "notes", Choice: "Use spaces", Reason: "habit", Topic: "indent"}))
	s.must(s.sam.DismissConflict(ctx, 3, "different files"))
}

func (s *season) stats(scope evals.Scope) evals.Report {
	s.Helper()
	report, err := s.sam.Stats(s.Context(), scope)
	s.must(report, err)
	return report
}

func (s *season) want(what, got, want string) {
	s.Helper()
	if got != want {
		s.Errorf("%s = %q, want %q", what, got, want)
	}
}

func (s *season) wantFigures(report evals.Report, want map[string]string) {
	s.Helper()
	for id, text := range want {
		f := report.Figure(id)
		s.want(id+" "+report.Narrowing(), f.Fraction()+" "+f.Text(), text)
	}
}

func joinedAs[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func TestEveryFigureOfASeason(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := playSeason(t, location)
		report := s.stats(evals.Scope{})
		want := map[string]string{
			"first_pass":           "1/3 33%",     // H-1, of H-1, H-2 and H-3
			"time_to_accept":       "48m/4 12m",   // 2 + 10 + 30 + 6
			"readbacks_refused":    "1/4 25%",     // H-2 took two, H-4 none
			"repair_rounds":        "2/4 0.50",    // both on H-2; H-5 was never offered
			"escalations":          "1/4 25%",     // H-3, though twice
			"overrides":            "1/4 25%",     // H-4
			"valid_payloads":       "4/5 80%",     // all but H-5
			"valid_results":        "4/6 67%",     // 1 + 2 + 3 sent, 2 refused on H-3
			"ambiguous_or_partial": "2/6 33%",     // partial on H-2, commentary on H-3
			"tool_violations":      "2/4 50%",     // H-3 and H-4
			"scope_breaches":       "0/0 no data", // outside git no changes are seen
			"duplicate_effects":    "1/3 33%",     // the second refund
			"postconditions_held":  "1/2 50%",     // H-1 held, H-3 did not
			"memory_cited":         "2/3 67%",     // a and b, of a, b and c
			"memory_refused":       "1/4 25%",     // e
			"memory_promoted":      "1/3 33%",     // a
		}
		if len(want) != len(evals.MetricIDs()) {
			t.Errorf("%d of %d metrics are checked", len(want), len(evals.MetricIDs()))
		}
		s.wantFigures(report, want)

		for id, rows := range map[string]string{
			"weak_sections":      "Files in scope 3/4, Risks 1/4",
			"failure_modes":      "FM-1.1 Disobey task specification 2/3, FM-1.2 Disobey role specification 1/3",
			"disagreements":      "executor and planner 1/2, planner and tester 1/2",
			"broken_constraints": "Authority: Bash 2/4, max_sources: 10 1/4, Memory: may_write 1/4",
		} {
			only, err := report.Only([]string{id})
			s.must(only, err)
			s.want(id, joinedAs(only.Sections[0].Figures, func(f evals.Figure) string { return f.Title + " " + f.Fraction() }), rows)
		}
		s.want("sources", report.Figure("weak_sections:scope").NamedIn(), "1 repair, 1 failure, 1 review")
	})
}

func TestFiguresSplitNarrowAndOpen(t *testing.T) {
	s := playSeason(t, storetest.SQLite(t))
	report := s.stats(evals.Scope{})
	for _, c := range []struct {
		id   string
		by   evals.Dimension
		want string
	}{
		{"first_pass", evals.ByAgent, "tester 0/1, planner 1/3, executor 1/2"},
		{"tool_violations", evals.ByAgent, "tester 2/2, executor 0/2"},
		{"valid_payloads", evals.ByAgent, "planner 3/4, executor 1/1"},
		{"time_to_accept", evals.ByPair, "planner → tester 30m/1, planner → executor 12m/2, executor → tester 6m/1"},
		{"repair_rounds", evals.ByContext, "billing 2/2, search 0/2"},
		{"overrides", evals.ByWeek, "week of 2030-01-14 1/1, week of 2030-01-07 0/3"},
		{"first_pass", evals.ByPeriod, "2030-01-09 0/1, 2030-01-08 0/1, 2030-01-07 1/1"},
		{"escalations", evals.ByMonth, "2030-01 1/4"},
		{"weak_sections:scope", evals.ByContext, "search 2/2, billing 1/2"},
	} {
		groups := report.Figure(c.id).By(c.by)
		s.want(c.id+" by "+string(c.by), joinedAs(groups, func(g evals.Group) string { return g.Label + " " + g.Fraction() }), c.want)
		for _, g := range groups {
			s.want(c.id+" narrowed to "+g.Label, s.stats(g.Scope).Figure(c.id).Fraction(), g.Fraction())
		}
	}

	// The period takes in H-2, drafted at its start, and not H-3, drafted at its end.
	s.wantFigures(s.stats(evals.Scope{Since: seasonDay(1), Until: seasonDay(2)}), map[string]string{
		"first_pass": "0/1 0%", "repair_rounds": "2/1 2.00", "memory_cited": "0/0 no data", "weak_sections:scope": "1/2 50%", "failure_modes:FM-1.1": "0/0 no data",
	})
	for id, want := range map[string]string{
		"first_pass": "H-3 true, H-2 true, H-1 false", "time_to_accept": "H-3 true, H-2 true, H-4 true, H-1 true",
		"failure_modes:FM-1.1": "H-3 true, T-1 true", "disagreements:executor+planner": "H-2 true",
	} {
		s.want("behind "+id, joinedAs(report.Figure(id).Behind(), func(c evals.Case) string { return fmt.Sprint(c.Name(), " ", c.Against) }), want)
	}
	// Eight days in twelve slices of 16 hours: days 0, 1, 2 and 8 fall in slices 0, 1, 2 and 11.
	s.want("trend", report.Figure("time_to_accept").Trend().Spark(), "▂▃▆········▂")
}

func TestAPurgeLeavesTheFiguresAsTheyWere(t *testing.T) {
	s := playSeason(t, storetest.SQLite(t))
	before := s.stats(evals.Scope{})
	s.must(s.sam.Purge(s.Context(), "H-3"))
	after := s.stats(evals.Scope{})
	for _, id := range evals.MetricIDs() {
		s.want(id, after.Figure(id).Fraction(), before.Figure(id).Fraction())
	}
	broken, err := after.Only([]string{"broken_constraints"})
	if err != nil || slices.ContainsFunc(broken.Sections[0].Figures, func(f evals.Figure) bool { return strings.Contains(f.Title, "max_sources") }) {
		t.Errorf("the purged constraint is still named: %v", err)
	}
}

func TestTheDataSetCarriesEachHandoffsOutcome(t *testing.T) {
	s := playSeason(t, storetest.SQLite(t))
	decisions, err := s.sam.DataSet(t.Context(), desk.EntryFilter{})
	s.must(decisions, err)
	outcomes := map[string]string{}
	for _, d := range decisions {
		outcomes[d.Choice] = strings.Join(d.Cells()[slices.Index(evals.DecisionColumns(), "handoff"):], ",")
	}
	for choice, want := range map[string]string{
		"Round half up":       "H-1,task-1,planner,executor,done,success,,true,0,0,0",
		"Use banker's method": "H-2,task-2,planner,executor,done,success,,false,2,0,0",
		"max_sources: 10":     "H-3,task-3,planner,tester,failed,success,scope,false,0,2,0",
		"max_sources: 20":     "H-4,task-4,executor,tester,accepted,,,,0,0,1",
		"Use tabs":            ",,,,,,,,,,",
	} {
		s.want(choice, outcomes[choice], want)
	}
}
