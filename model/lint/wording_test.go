package lint

import (
	"strings"
	"testing"

	"baton/model"
)

// wordings lists ways to write one field, one to a line, with " // " between
// the items of a list. All are model-labelled.
var wordings = []struct {
	rule        Rule
	field       model.Field
	weak, sound string
}{
	{"vague-goal", model.FieldGoal, `Auth
		The checkout flow
		Performance of the search page
		Billing refactor
		Database stuff
		Look into the flaky uploads
		We need to investigate the payment issues
		Please take a look at src/cart.ts
		Make the dashboard faster
		Make it work
		Fix auth
		Fix the login bug
		Fix the bugs
		Do the thing
		Work on onboarding
		Clean up the logging
		Improve error handling in the API layer
		Caching improvements
		Sort out the deploy situation
		Get the importer into better shape
		The settings page needs some love
		Search should be better
		User authentication and session handling
		Continue the migration
		Explore options for rate limiting
		Deal with tech debt
		Error handling
		Improve the login flow so it is better for users
		Look into the 500 errors
		Checkout is broken
		Get the importer working
		Move the project forward
		Improve performance without breaking anything
		Have a think about retries
		Have a poke around the discounts
		Tidy things up in the billing module
		Get a handle on the flaky tests
		Make onboarding smoother
		Look into why login is weird`,
		`Paginate the orders list
		Rotate the signing keys
		Deduplicate webhook events
		Add dark mode
		Upgrade React to 19
		Logging out clears the session cookie
		Uploads over 2 GB succeed
		Users can reset their password by email
		No customer is charged twice
		Find out why the nightly job fails and write up the cause
		Refactor the parser so that it no longer allocates
		Improve p95 latency to under 200 ms
		Review PR 412 and approve it or list what blocks it
		Fix the crash when the cart is empty
		Fix the flaky TestReplay
		Select sources on battery recycling for the analyst
		Handle an empty cart by showing the catalogue
		Refund the duplicate charges
		Review the cache change for races
		Clean up orphaned rows in the sessions table
		Check that refunds reach the ledger
		Refactor export to stream rows
		Ship dark mode`},
	{"vague-scope", model.FieldScope, `The login flow
		Backend code // Anything related to payments
		Wherever the bug is
		the whole repo
		Frontend
		Auth module and related helpers`, `export/csv.go — the writer
		The row writer in export/csv.go
		README.md`},
	{"vague-verification", model.FieldVerification, `Ensure everything still works
		Test it
		Test thoroughly
		It should just work
		Check that nothing is broken
		Verify the fix
		Confirm that login behaves as expected
		Manual testing
		Click around and see if it looks okay
		Do a quick sanity check
		Double-check the changes
		Make sure the export is correct
		Make sure there are no regressions
		Use your judgement
		Verify it works end to end
		Be careful not to break anything
		Run some tests
		Should be fine
		Validate functionality
		Have a look in the browser
		Verify that everything is working as before
		Run it and see if it works`, `Run the export tests
		All tests pass
		Open the cart with no items and expect the catalogue
		Confirm that a wrong password shows an error
		Check that the header row is unchanged
		Verify that login works with an expired cookie and lands on the form
		make check
		Export order 81 and count the columns`},
	{"uncheckable-done", model.FieldDoneCriteria, `It works
		The code is clean and maintainable
		Users are happy
		Performance is acceptable
		Everything looks good
		Done when it feels right
		Errors are handled gracefully
		The task is complete
		Good test coverage
		Better UX
		Production-ready`, `The working tree is clean
		No file outside the scope has changed
		The crash no longer reproduces
		The changelog names the new column
		Login works with an expired cookie
		The page is faster than 200 ms`},
	{"done-repeats-verification", model.FieldDoneCriteria, "All tests pass\n`go test ./export/...` exits 0\nVerification passes // CI is green",
		`The tests pass // Each row has a currency`},
	{"theory-not-evidence", model.FieldCurrentState, `It is probably a race somewhere.
		I think the cache is stale.
		Could be a timezone thing.
		It looks like a race. Haven't reproduced it.
		Seems like the parser is confused.
		The 502 is most likely caused by the proxy.
		Something is off with the tokens. My guess is clock skew.
		This might be related to the upgrade.`, `Reproduced with an empty cart. The cause is probably the missing guard.
		TestReplay fails on 3 runs in 10. It may be a race.
		The writer is finished and the reader is untouched.
		Assumed, not checked: the ids are probably unique.`},
	{"unsupported-fact", model.FieldFacts, "The vendor never retries\nAll 40 tenants use UTC",
		"The vendor never retries — evidence: their status page\nTenants use UTC (assumed)\nThe limit is set in config/limits.yaml"},
	{"decision-no-reason", model.FieldDecisions, "Use Postgres\nWe went with polling\nKeep the old column names\nDatabase: use Postgres\nStore prices as integers",
		"Poll since the proxy drops sockets\nKeep the old names (three reports read them)\nUse UTC to avoid gaps in spring\nUse cents as floats are inexact"},
	{"dead-end-no-reason", model.FieldDeadEnds, "Tried a mutex\nRetrying — didn't work\nTried batching but it didn't help\nA larger buffer, no luck",
		"A mutex deadlocked under load\nBatching: the API takes one row a call"},
	{"invites-wandering", model.FieldRequiredChange, `Add the column and tidy up while you're in there
		Feel free to refactor the writer
		Fix any other problems you come across
		Add the column. If you have time, modernise the tests.
		Improve naming along the way
		Since you will be in there anyway, rename the helpers
		Restructure as you see fit
		Do any other cleanup that makes sense`, `Do not fix anything else you notice
		Clean up the temporary file after the upload
		Hold the lock while the row is written
		Feel free to get in touch about the format`},
	{"chat-reference", model.FieldRequiredChange, `Use the approach we discussed
		See the chat above
		Use the second option from my last message
		Scroll up for details
		As I mentioned earlier, drop the column
		Per our conversation, keep the header
		The details are in the thread
		Do what we talked about
		See previous messages for context
		Fix the bug mentioned earlier
		Per our Slack thread, use a cursor
		Use the approach from this morning's call
		See above`, `Store each message in the conversation table
		Show a spinner in the chat panel
		Drop the column, as agreed in docs/adr/7.md
		Keep to the format described in docs/export.md
		Load older messages when the user scrolls up`},
	{"many-candidates", model.FieldRequiredChange, `Try an index // Try a cache // Try a replica
		Option A: page it // Option B: stream it // Option C: queue it
		Try an index, a cache, or a queue
		We could add an index, or cache the totals, or page the query
		Page the query // Alternatively, stream it // Another option is a job`,
		"Page the query // Add an index // Stream the rows\nReject an empty or missing or null currency in `Row`"},
	{"competing-asks", model.FieldGoal, `Add currencies to the export, migrate the database and redesign the settings page
		Return 400 for an empty cart. Also upgrade the mailer.`,
		`Add a currency column, fill the column from orders and test it`},
	{"observations-only", model.FieldRequiredChange, "The writer is slow // There are many queries\nRows are written unsorted", "The writer must page its query"},
	{"vague-action", model.FieldNextAction, "Continue\nPick up where I left off\nFinish the remaining work\nSee what you can do\nDo what it takes", "Continue with the currency column"},
	{"placeholder", model.FieldWhyNow, "TODO\n[why this matters]\n(filled by the script)\n{{reason}}\n...\nTODO: explain\nDue for <insert customer>",
		"The TODO list drops items\n`<Cart>` crashes on `{{total}}`\nSee [the report](docs/report.md)\nVec<String> is copied on each call"},
}

func TestWordings(t *testing.T) {
	for _, w := range wordings {
		for list, weak := range map[string]bool{w.weak: true, w.sound: false} {
			for line := range strings.Lines(list) {
				found := Check(with(t, w.field, strings.Split(strings.TrimSpace(line), " // ")...), shop)
				if len(found.of(w.rule)) > 0 != weak {
					t.Errorf("%s on %q: want weak = %v", w.rule, strings.TrimSpace(line), weak)
				}
			}
		}
	}
}

func TestRecordsAndWorkPacketsAreNotAskedForAPastOrANextStep(t *testing.T) {
	for _, source := range []string{
		`{"task": "t1", "completed_at": "2031-03-14T10:00:00Z", "decisions": [{"choice": "a", "reason": "b"}]}`,
		`{"task_id": "t1", "goal": "List the 5 largest refunds", "postcondition": "The list has 5 rows"}`,
	} {
		if found := Check(read(t, source), shop).of("missing-field"); len(found) > 0 {
			t.Errorf("%s: %+v", source, found)
		}
	}
}

func TestWordingRulesAreSilentOnOtherLanguages(t *testing.T) {
	for _, words := range [][4]string{
		{"导出货币", "手动测试", "代码整洁", "使用逗号"},
		{"Währung im Export", "Von Hand testen", "Der Code ist sauber", "Kommas verwenden"},
		{"Moneda en la exportación", "Probar a mano", "El código queda limpio", "Usar comas"},
		{"Valuutta vientiin", "Testaa kunnolla kaikki", "Koodi on selke", "Pilkku erottimena"},
		{"Ekspor mata uang", "Test manual saja", "Kode sudah rapi", "Pakai koma"},
		{"Валюта", "Проверить вручную", "Код чистый", "Запятые"},
	} {
		d := read(t, "---\nkind: dispatch\n---\n## Goal\n"+words[0]+"\n## Verification\n- "+words[1]+"\n## Done criteria\n- "+words[2]+"\n## Decisions\n- "+words[3])
		for _, rule := range []Rule{"vague-goal", "vague-verification", "uncheckable-done", "decision-no-reason"} {
			if found := Check(d, shop).of(rule); len(found) > 0 {
				t.Errorf("%s: %+v", words[0], found)
			}
		}
	}
}
