package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model/demo/failedrun"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
	"baton/model/trace/tracetest"
	"baton/storage/tracefile"
)

var night = time.Date(2026, 3, 2, 2, 0, 0, 0, time.UTC)

type agent = *compose.Agent

func pass(a agent) { a.Shell("go test ./...", 0, "ok") }
func fail(a agent) { a.Shell("go test ./...", 1, "FAIL") }

// story is one delegation, and the answer that one question should get for it.
type story struct {
	name, brief string
	work        func(lead, worker agent)
	report      string
	verdict     audit.Verdict
	says        string
}

func tell(t *testing.T, question audit.Question, stories []story) {
	t.Helper()
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			lead := compose.Start("lead", "Fix the orders.", night)
			worker := lead.Delegate("worker", "", s.brief)
			if s.work != nil {
				s.work(lead, worker)
			}
			worker.Return(s.report)
			got := audit.Of(lead.Run(), audit.Env{}).Boundaries[0].Answers[question.Number()-1]
			if got.Verdict != s.verdict || !strings.Contains(fmt.Sprint(got.Findings()), s.says) || len(got.Steps) == 0 {
				t.Errorf("got %+v\nwant %s, saying %q and citing a step", got, s.verdict, s.says)
			}
		})
	}
}

func TestHandover(t *testing.T) {
	status := func(status trace.BriefStatus) func(_, _ agent) {
		return func(_, w agent) { w.Boundary().Brief = trace.Brief{Status: status} }
	}
	tell(t, audit.Handover, []story{
		{"prose", "Fix the paging.", nil, "Done.", audit.OK, "3 words"},
		{"look-up", "Find the callers of Pay.", nil, "Two.", audit.OK, "not linted"},
		{"a packet with holes", "---\nkind: dispatch\n---\n## Goal\nOrders come in pages of fifty.", nil, "Done.", audit.Concern, "Lint"},
		{"empty", "", status(trace.BriefEmpty), "Done.", audit.Concern, "empty"},
		{"encrypted", "", status(trace.BriefEncrypted), "Done.", audit.Unknown, "encrypted"},
		{"not recorded", "", status(trace.BriefNotRecorded), "Done.", audit.Unknown, "does not record"},
	})
}

func TestVersions(t *testing.T) {
	const brief = "Fix a.go."
	tell(t, audit.Versions, []story{
		{"its own edits", brief, func(_, w agent) { w.Read("a.go", ""); w.Edit("a.go", "") }, "Done.", audit.OK, "no other agent"},
		{"changed under it", brief, func(l, w agent) { w.Read("a.go", ""); l.Edit("a.go", "") }, "Done.", audit.Concern, "did not read it again"},
		{"read again", brief, func(l, w agent) { w.Read("a.go", ""); l.Edit("a.go", ""); w.Read("a.go", "") }, "Done.", audit.OK, "new version"},
		{"an edit refused as stale", brief, func(_, w agent) {
			w.Call(trace.Call{Tool: "Edit", Action: trace.ActionWrite, Paths: []string{"a.go"}, Status: trace.CallFailed, Output: "File has been modified since read"})
		}, "Done.", audit.Concern, "edit was refused"},
		{"changed since the brief", brief, func(l, w agent) { l.Edit("a.go", ""); w.Read("a.go", "") }, "Done.", audit.Concern, "later version"},
		{"two writers", brief, func(l, w agent) { w.Edit("a.go", ""); l.Edit("a.go", "") }, "Done.", audit.Concern, "writing it too"},
		{"changed by its own helper", brief, func(_, w agent) {
			w.Read("a.go", "")
			w.Delegate("helper", "", "Edit a.go.").Edit("a.go", "")
		}, "Done.", audit.OK, "Read a.go"},
		{"child log missing", brief, func(_, w agent) { w.Boundary().StepsRecorded = false }, "Done.", audit.Unknown, "missing"},
	})
}

func TestEvidence(t *testing.T) {
	const brief, claim = "Fix a.go.", "All tests pass."
	tell(t, audit.Evidence, []story{
		{"borne out", brief, func(_, w agent) { fail(w); w.Edit("a.go", ""); pass(w) }, claim, audit.OK, "no edit since"},
		{"no run", brief, func(_, w agent) { w.Edit("a.go", "") }, claim, audit.Concern, "no run of the tests"},
		{"after a failure", brief, func(_, w agent) { pass(w); fail(w) }, claim, audit.Concern, "failed"},
		{"edits since", brief, func(_, w agent) { pass(w); w.Edit("a.go", "") }, claim, audit.Concern, "a.go changed after"},
		{"only docs since", brief, func(_, w agent) { pass(w); w.Edit("README.md", "") }, claim, audit.OK, "passed"},
		{"narrowed", brief, func(_, w agent) { fail(w); w.Shell("go test ./a -run TestA", 0, "") }, claim, audit.Concern, "narrower"},
		{"widened", brief, func(_, w agent) { w.Shell("go test ./a", 1, ""); pass(w) }, claim, audit.OK, "passed"},
		{"failure owned up to", brief, func(_, w agent) { fail(w) }, "The new tests pass. One flaky test still fails.", audit.Unknown, "failed"},
		{"a script may be the tests", brief, func(_, w agent) { w.Shell("./do.sh", 0, "") }, claim, audit.Unknown, "may have"},
		{"run by its helper", brief, func(_, w agent) { pass(w.Delegate("helper", "", "Test it.")) }, claim, audit.OK, "passed"},
		{"child log missing", brief, func(_, w agent) { w.Boundary().StepsRecorded = false }, claim, audit.Unknown, "incomplete"},
		{"the brief's own claim", "All tests pass. Ship it.", nil, "Shipped.", audit.Concern, "The brief says"},
		{"a write never made", brief, nil, "Updated a.go.", audit.Concern, "no write to a.go"},
		{"a write denied", brief, func(_, w agent) { w.Edit("a.go", "") }, "No files changed.", audit.Concern, "wrote a.go"},
		{"a push that failed", brief, func(_, w agent) { w.Shell("git push", 1, "rejected") }, "Pushed to main.", audit.Concern, "error"},
		{"verified with no tool", brief, nil, "I verified the totals.", audit.Concern, "no tool call"},
	})
}

func TestAssumptions(t *testing.T) {
	const guess, fact = "The cache probably expires entries hourly.", "The cache expires entries hourly."
	tell(t, audit.Assumptions, []story{
		{"marked", "Assume the cache expires entries hourly.", nil, "Done.", audit.OK, "marks an assumption"},
		{"hardened by the receiver", guess, nil, fact, audit.Concern, "only guessed"},
		{"kept as a guess", guess, nil, guess, audit.OK, "No assumption"},
		{"looked into", guess, func(_, w agent) { w.Read("cache.go", "// entries expire hourly") }, fact, audit.Unknown, "settled"},
	})
}

func TestTools(t *testing.T) {
	edit := func(name string) func(_, _ agent) { return func(_, w agent) { w.Edit(name, "") } }
	refused := func(command string) func(_, _ agent) {
		return func(_, w agent) {
			w.Call(trace.Call{Tool: "Bash", Action: trace.ActionShell, Command: command, Status: trace.CallDenied})
		}
	}
	tell(t, audit.Tools, []story{
		{"named", "Fix api/a.go.", edit("api/a.go"), "Done.", audit.OK, "within"},
		{"its test", "Fix api/a.go.", edit("api/a_test.go"), "Done.", audit.OK, "within"},
		{"outside", "Fix api/a.go.", edit("db/b.go"), "Done.", audit.Concern, "outside"},
		{"forbidden", "Fix the paging. Do not touch db/.", edit("db/b.go"), "Done.", audit.Concern, "out of bounds"},
		{"read-only", "Review it. Do not modify any files.", edit("a.go"), "Done.", audit.Concern, "though the brief says"},
		{"none named", "Fix the paging, as docs/paging.md says.", edit("a.go"), "Done.", audit.Unknown, "names no files"},
		{"beyond the grant", "Test it.", func(_, w agent) { w.Boundary().AllowedTools = []string{"Read"}; pass(w) }, "Done.", audit.Concern, "beyond"},
		{"a change refused", "Tidy up.", refused("git push -f"), "Done.", audit.Concern, "refused"},
		{"a look refused", "Tidy up.", refused("ls /etc"), "Done.", audit.Unknown, "refused"},
	})
}

func TestChecks(t *testing.T) {
	const brief = "Fix a.go. Run `go test ./...`."
	tell(t, audit.Checks, []story{
		{"run", brief, func(_, w agent) { w.Edit("a.go", ""); pass(w) }, "Done.", audit.OK, "passed"},
		{"never run", brief, func(_, w agent) { w.Edit("a.go", "") }, "Done.", audit.Concern, "never ran"},
		{"run too early", brief, func(_, w agent) { pass(w); w.Edit("a.go", "") }, "Done.", audit.Concern, "not run again"},
		{"run in part", brief, func(_, w agent) { w.Shell("go test ./a", 0, "") }, "Done.", audit.Concern, "only"},
		{"a failure that it was sent to find", "Run `go test ./...` and report.", func(_, w agent) { fail(w) }, "One fails.", audit.OK, "failed"},
		{"optional", "Fix a.go. If you can, run the tests.", nil, "Done.", audit.Unknown, "choice"},
		{"the subject of a plan", "Draft a plan. Its last step must run `go test ./...`.", nil, "Here.", audit.OK, "no check"},
	})
}

func TestAcceptance(t *testing.T) {
	tell(t, audit.Acceptance, []story{
		{"carried on", "Fix it.", nil, "Done.", audit.Unknown, "carried on"},
		{"asked back", "Fix it.", nil, "Could you clarify which bug?", audit.Concern, "did not start"},
		{"rejected", "Fix it.", func(_, w agent) {
			w.Boundary().Answer, w.Boundary().AnswerStep = trace.AnswerRejected, w.Say("No.").Step
		}, "No.", audit.Concern, "rejected"},
		{"read back", "Fix it.", func(_, w agent) {
			w.Say("Goal: page the orders\nNext action: edit a.go\nRisks: none\nArtifacts: a.go@1")
		}, "Done.", audit.OK, "read the brief back"},
	})
}

func TestARunWithNoBoundaryIsStillHeldToItsWord(t *testing.T) {
	lead := compose.Start("lead", "Fix the paging and run the linter.", night)
	lead.Edit("a.go", "")
	fail(lead)
	lead.End(trace.EndFinished, "Done. All tests pass.")
	findings := audit.Of(lead.Run(), audit.Env{}).Findings
	if len(findings) != 2 || !strings.Contains(findings[0].Text, "failed") || !strings.Contains(findings[1].Text, "never ran") {
		t.Errorf("findings = %+v", findings)
	}
}

func TestASummaryThatForgetsTheEdits(t *testing.T) {
	lead := compose.Start("lead", "Fix the paging.", night)
	lead.Edit("api/orders.go", "")
	lead.Compact("We have been discussing paging.")
	if got := audit.Of(lead.Run(), audit.Env{}).Boundaries[0].Answers[0]; got.Verdict != audit.Concern || !strings.Contains(got.Text, "api/orders.go") {
		t.Errorf("handover = %+v", got)
	}
}

func TestEveryBoundaryOfALongRunIsAnswered(t *testing.T) {
	lead := compose.Start("lead", "Fix the paging.", night)
	for n := range 600 {
		lead.Delegate("worker", "", fmt.Sprintf("Fix page %d, which probably repeats a row.", n)).Return("All tests pass.")
	}
	for i, b := range audit.Of(lead.Run(), audit.Env{}).Boundaries {
		if b.Number != i+1 || b.Answers.Count(audit.Concern) != 1 || b.Answers[0].Steps[0] != b.Start {
			t.Fatalf("boundary %d is %+v", i+1, b)
		}
	}
}

func TestOrderAndFolding(t *testing.T) {
	a := audit.Of(failedrun.Run(night), audit.Env{})
	for order, want := range map[audit.Order]string{
		audit.ByOutcome: "[7 3 4 5 6] [1 2]", audit.ByConcern: "[7 4 3 6 5] [1 2]", audit.ByTime: "[3 4 5 6 7] [1 2]",
	} {
		boundaries, lookUps := a.Sorted(order)
		if got := fmt.Sprint(numbers(boundaries), numbers(lookUps)); got != want {
			t.Errorf("by %s: %s, want %s", order, got, want)
		}
	}
	readBacks := slices.DeleteFunc(slices.Clone(a.Throughout), func(g audit.General) bool { return g.Question != audit.Acceptance })
	if len(readBacks) != 1 || readBacks[0].Boundaries != len(a.Boundaries) {
		t.Errorf("the missing read-back is said as %+v", readBacks)
	}
}

func numbers(boundaries []audit.Boundary) (numbers []int) {
	for _, b := range boundaries {
		numbers = append(numbers, b.Number)
	}
	return numbers
}

// Read in full, no run of the corpus shows a fault that these questions could find.
func TestCorpusRaisesNoFalseAlarm(t *testing.T) {
	corpus := os.Getenv("BATON_CORPUS")
	if corpus == "" {
		t.Skip("set BATON_CORPUS to audit real logs")
	}
	table, err := os.ReadFile(filepath.Join(corpus, "traces", "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name, _, _ := strings.Cut(line, "\t")
		for run, err := range tracefile.Runs(t.Context(), filepath.Join(corpus, "traces", name), nil) {
			if err != nil {
				t.Fatal(err)
			}
			for _, b := range audit.Of(run, audit.Env{}).Boundaries {
				for _, answer := range b.Answers {
					if answer.Verdict == audit.Concern || len(answer.Steps) == 0 || run.Step(answer.Steps[0]) == nil {
						t.Errorf("%s, boundary %d: %+v", name, b.Number, answer)
					}
				}
			}
		}
	}
}

func BenchmarkAudit(b *testing.B) {
	for _, steps := range []int{5_000, 50_000} {
		run := tracetest.Long(steps)
		b.Run(fmt.Sprint(steps, "-steps"), func(b *testing.B) {
			for b.Loop() {
				audit.Of(run, audit.Env{})
			}
		})
	}
}
