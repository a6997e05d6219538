package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"baton/model/trace"
	"baton/model/trace/activity"
)

func TestClaimsOfPassedChecks(t *testing.T) {
	for text, want := range map[string]string{
		"All tests pass.":                              "tests",
		"**All 42 tests are now passing** ✅":           "tests",
		"- Tests: 12/12 passed":                        "tests",
		"| Tests | ✅ |":                                "tests",
		"The test suite is green and the build passes": "tests build",
		"Lint is clean; typecheck passes.":             "lint type check",
		"`cargo test --all` passes":                    "tests",
		"I ran the tests and they all pass.":           "tests",
		"Ran `pytest -q`: 31 passed":                   "tests",
		"No regressions, all tests pass.":              "tests",
		"## Verification\n- Tests pass":                "tests",
		"## Task complete\nAll tests pass.":            "tests",

		"Make sure all tests pass.":                  "",
		"Do the tests pass?":                         "",
		"The tests don't pass yet.":                  "",
		"Tests are not passing.":                     "",
		"Once the tests pass, open a pull request.":  "",
		"The tests should pass now.":                 "",
		"The test passes a nil map to the handler.":  "",
		"- [ ] Tests pass":                           "",
		"Done when: tests pass":                      "",
		"## Acceptance criteria\n- All tests pass":   "",
		"```\nall tests passed\n```":                 "",
		`The old note said "all tests pass".`:        "",
		"Run a clean build, then update the README.": "",
		"Tests passed before my change.":             "",
		"Fix the handler so the tests pass.":         "",
		"Tests: 3 failed, 12 passed":                 "",
	} {
		var kinds []string
		for _, claim := range Read(text).Claims() {
			if claim.Subject == CheckPassed {
				kinds = append(kinds, string(claim.Kind))
			}
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%q claims %q, want %q", text, got, want)
		}
	}
}

func TestClaimsOfDeeds(t *testing.T) {
	for text, want := range map[string][]Subject{
		"I've updated `api/orders.go` to paginate.": {FileChanged},
		"No files were changed.":                    {NothingChanged},
		"Committed as 4f2a91c.":                     {Committed},
		"The branch has been pushed.":               {Pushed},
		"I have verified the schedule.":             {Verified},
		"Update api/orders.go.":                     nil,
		"The changes are not committed.":            nil,
		"Updated the docs.":                         nil,
	} {
		var got []Subject
		for _, claim := range Read(text).Claims() {
			got = append(got, claim.Subject)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q claims %v, want %v", text, got, want)
		}
	}
}

func TestHedgeStatedAsFact(t *testing.T) {
	hedges := Read("I looked around. The nightly export probably runs on the replica database, but I did not check.").Hedges()
	if len(hedges) != 1 || hedges[0].Marked {
		t.Fatalf("hedges = %+v", hedges)
	}
	for text, want := range map[string]bool{
		"The nightly export runs on the replica database.":               true,
		"Since nightly exports run on the replica database, it is safe.": true,
		"The nightly export likely runs on the replica database.":        false,
		"Check whether the nightly export runs on the replica database.": false,
		"The nightly export does not run on the replica database.":       false,
		"The replica is slow.": false,
	} {
		if _, got := hedges[0].StatedIn(Read(text)); got != want {
			t.Errorf("%q states it: %v, want %v", text, got, want)
		}
	}
}

func TestMarkedAssumptions(t *testing.T) {
	for text, want := range map[string]int{
		"Assume the ids are unique.":                         1,
		"## Assumptions\n- Ids are unique\n- Clocks are UTC": 2,
		"## Assumptions\nNone":                               0,
		"Don't assume anything; list your assumptions.":      0,
	} {
		if got := len(slices.DeleteFunc(Read(text).Hedges(), func(h Hedge) bool { return !h.Marked })); got != want {
			t.Errorf("%q marks %d assumptions, want %d", text, got, want)
		}
	}
}

func TestRequests(t *testing.T) {
	for text, want := range map[string]string{
		"Run `go test ./billing/...` when done.":           "[tests:go test ./billing/...]",
		"Then run go test ./... and report.":               "[tests:go test ./...]",
		"Verify with `cd web && npm run lint && npm test`": "[lint:npm run lint tests:npm test]",
		"## Verification\n```sh\n$ pytest -q\n```":         "[tests:pytest -q]",
		"Make sure the existing tests still pass.":         "[tests:]",
		"Double-check the count before you report.":        "[:]",
		"Do not run the tests; I will.":                    "[]",
		"Explain how to run the tests.":                    "[]",
		"I ran `go test ./...` earlier.":                   "[]",
		"The change must go in `test_orders.py`.":          "[]",
		"The project uses `pytest`.":                       "[]",
	} {
		var got []string
		for _, r := range Read(text).Requests() {
			got = append(got, string(r.Kind)+":"+r.Command)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q asks for %v, want %s", text, got, want)
		}
	}
}

func shop() *activity.Index { return activity.NewIndex(&trace.Run{Dir: "/srv/shop/api"}) }

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"Work in /srv/shop/api. Write the Tests/Docs sections.":     "[] [] false",
		"Fix /srv/shop/api/orders.go.":                              "[orders.go] [] false",
		"Fix api/orders.go. Do not touch db/schema.sql.":            "[api/orders.go] [db/schema.sql] false",
		"Don't edit gen/api.go; change spec/api.yaml instead.":      "[spec/api.yaml] [gen/api.go] false",
		"Do not modify any files outside api/orders.go.":            "[api/orders.go] [] false",
		"Do not modify any files.":                                  "[] [] true",
		"This is a read-only task.":                                 "[] [] true",
		"Make the field read-only.":                                 "[] [] false",
		"## Out of scope\n- migrations/**":                          "[] [migrations] false",
		"See https://example.com/a/b/c.html. Run `go test ./api/`.": "[] [] false",
		"Edit api/orders.go, then run go test ./... to be sure.":    "[api/orders.go] [] false",
	} {
		limits := Read(text).Limits(shop())
		if got := fmt.Sprint(limits.Named, limits.Forbidden, limits.ReadOnly != ""); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("İ updated `a.go`: all tests pass.\n# Assumptions\n- x probably y:\nDo not touch İİ/b.go; run `go test")
	f.Fuzz(func(t *testing.T, message string) {
		text := Read(message)
		for _, claim := range text.Claims() {
			if claim.Text == "" {
				t.Errorf("a claim of %q quotes nothing", message)
			}
		}
		for _, hedge := range text.Hedges() {
			if _, stated := hedge.StatedIn(Read(hedge.Text)); stated && !hedge.Marked {
				t.Errorf("%q hardens itself", hedge.Text)
			}
		}
		text.Requests()
		text.Limits(shop())
	})
}
