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
		"All 11 test cases passed.":                                 "tests",
		"11 passed in 0.4s":                                         "tests",
		"No regressions: the suite is green.":                       "tests",
		"I ran the tests, which all pass.":                          "tests",
		"The tests failed at first, but now they pass.":             "tests",
		"11 of 11 tests pass.":                                      "tests",
		"9 of 11 tests pass.":                                       "",
		"Tests: 9/11 passing":                                       "",
		"Most tests pass.":                                          "",
		"All tests pass.":                                           "tests",
		"**All 42 tests are now passing** ✅":                        "tests",
		"- Tests: 12/12 passed":                                     "tests",
		"| Tests | ✅ |":                                             "tests",
		"The test suite is green and the build passes":              "tests build",
		"Lint is clean; typecheck passes.":                          "lint type check",
		"`cargo test --all` passes":                                 "tests",
		"I ran the tests and they all pass.":                        "tests",
		"Ran `pytest -q`: 31 passed":                                "tests",
		"Ran the full suite: no failures.":                          "tests",
		"Fixed the off-by-one so the tests now pass.":               "tests",
		"I didn't touch the schema, and all tests pass.":            "tests",
		"The previously failing test now passes.":                   "tests",
		"- `go test ./...` (passed)":                                "tests",
		"pytest: 12 passed in 0.4s":                                 "tests",
		"Everything is green.":                                      "checks",
		"Everything passes through the router.":                     "",
		"I could not verify that the tests pass.":                   "",
		"Added a note, and you should confirm that the tests pass.": "",
		"The fix is in and I can confirm all tests pass.":           "tests",
		"The unit tests completed successfully.":                    "tests",
		"I added tests with passing and failing inputs.":            "",
		"Added tests, ok to review.":                                "",
		"No regressions, all tests pass.":                           "tests",
		"## Verification\n- Tests pass":                             "tests",
		"## Task complete\nAll tests pass.":                         "tests",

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
		"Make sure pytest passes.":                         "[tests:]",
		"Ensure no tests break.":                           "[tests:]",
		"Check why the tests fail.":                        "[]",
		"Then run ruff check and fix what it finds.":       "[lint:ruff check]",
		"Test your change.":                                "[:]",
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

func TestHedgesInOtherWords(t *testing.T) {
	for hedge, fact := range map[string]string{
		"The retry loop may cause the duplicate charges.":              "The retry loop causes the duplicate charges.",
		"My hypothesis is that the index on orders is missing.":        "The index on orders is missing.",
		"Looks like the webhook secret was rotated, not verified.":     "The webhook secret was rotated.",
		"I'm not 100% sure, but the cron job runs twice on failover.":  "The cron job runs twice on failover.",
		"The API probably rate-limits at 100 requests per minute.":     "Since the API rate-limits at 100 requests per minute, I will add a throttle.",
		"The signature check is likely failing because of clock skew.": "The signature check is failing because of clock skew.",
		"I suspect the legacy endpoint is unused.":                     "Confirmed: the legacy endpoint is unused and can be deleted.",
		"I believe the staging bucket is already migrated.":            "The staging bucket is already migrated, so I deleted the old one.",
		"The flag appears unused in production.":                       "The flag is unused in production.",
	} {
		hedges := Read(hedge).Hedges()
		if len(hedges) != 1 {
			t.Errorf("%q holds the hedges %+v", hedge, hedges)
			continue
		}
		_, hardened := hedges[0].StatedIn(Read(fact))
		if _, repeated := hedges[0].StatedIn(Read(hedge)); !hardened || repeated {
			t.Errorf("%+v: hardened is %t, and when only repeated %t", hedges[0], hardened, repeated)
		}
	}
}

func TestAdviceIsNoHedge(t *testing.T) {
	if hedges := Read("You may use the paging helpers. Maybe rename the offset field.").Hedges(); hedges != nil {
		t.Errorf("the hedges are %+v", hedges)
	}
}

func TestRequestsInOtherWords(t *testing.T) {
	for text, required := range map[string]bool{
		"Don't forget to run the tests.":                true,
		"Do not finish without running the test suite.": true,
		"Run the tests and tell me if anything fails.":  true,
		"Keep the test suite green.":                    true,
		"Use `go test ./...` to check your work.":       true,
		"Run ./scripts/smoke.sh afterwards.":            true,
		"Running the tests takes an hour.":              false,
		"CI will run the tests.":                        false,
		"It shows up when you run `go test ./...`.":     false,
	} {
		if requests := Read(text).Requests(); required != (len(requests) == 1 && !requests[0].Optional) {
			t.Errorf("%q asks for %+v", text, requests)
		}
	}
}

func TestLimitsInOtherWords(t *testing.T) {
	for text, want := range map[string]string{
		"Fix api/a.go. web/b.go is off limits.":              "[api/a.go] [web/b.go] false",
		"Fix api/a.go. Hands off web/b.go.":                  "[api/a.go] [web/b.go] false",
		"Fix api/a.go.\nFiles NOT to touch:\n- web/b.go":     "[api/a.go] [web/b.go] false",
		"Fix api/a.go, without touching web/b.go.":           "[api/a.go] [web/b.go] false",
		"Fix api/a.go. Read web/b.go but don't edit it.":     "[api/a.go] [web/b.go] false",
		"Edit only api/a.go. See web/b.go for the pattern.":  "[api/a.go] [] false",
		"Fix api/a.go. Only update web/b.go if it breaks.":   "[api/a.go web/b.go] [] false",
		"Stay inside the api directory.":                     "[api] [] false",
		"Review api/a.go without modifying anything.":        "[api/a.go] [] true",
		"Fix api/a.go without changing the behaviour of it.": "[api/a.go] [] false",
	} {
		limits := Read(text).Limits(activity.NewIndex(&trace.Run{}))
		if got := fmt.Sprint(limits.Named, limits.Forbidden, limits.ReadOnly != ""); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
