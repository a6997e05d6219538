package lint

import "strings"

// The rules stand in order of importance, which is how findings of one severity are ranked.

// errorRules find what stops an offer.
func errorRules() []*Spec {
	return []*Spec{
		{
			ID: secretRule, Severity: Error, check: checkSecrets,
			Summary: "A key, token or password is written in the packet",
			Why:     "A packet is stored, committed and pasted into other agents' prompts. Commit hashes, UUIDs and placeholders are not secrets.",
			Bad:     "## Current state\nThe export reads from postgres://report:tr0mbone7@db.internal/shop",
			Good:    "## Current state\nThe export reads from the database named in $REPORT_DB_URL",
		},
		{
			ID: emptyPacket, Severity: Error, check: checkEmpty,
			Summary: "The packet says nothing",
			Why:     "A title or front matter alone hands nothing over. This rule cannot be switched off.",
			Bad:     "# Order export",
			Good:    "# Order export\n## Next action\nAdd the currency column to export/csv.go",
		},
		{
			ID: "invalid-value", Severity: Error, check: checkValues,
			Summary: "A field holds a value that it cannot have",
			Why:     "Baton acts on kinds, dates, statuses and tool rules, so it does not guess at one that it cannot read.",
			Bad:     "---\nkind: urgent\n---\n## Next action\nAdd the currency column",
			Good:    "---\nkind: continuation\n---\n## Next action\nAdd the currency column",
		},
		{
			ID: "invalid-schema", Severity: Error, check: checkSchema,
			Summary: "The expected output schema is not valid JSON Schema",
			Why:     "Submitted output is validated against the schema, so a broken one refuses every result.",
			Bad:     "## Expected output schema\n{\"type\": \"table\"}",
			Good:    "## Expected output schema\n{\"type\": \"array\", \"items\": {\"type\": \"object\"}}",
		},
		{
			ID: missingField, Severity: Error, check: checkRequired,
			Summary: "A field that the kind requires is missing or empty",
			Why:     "It is a warning when the file names no kind. A report on finished work needs no next action.",
			Bad:     "---\nkind: continuation\n---\n## Current state\nThe export writes 3 of its 4 columns.",
			Good:    "---\nkind: continuation\n---\n## Current state\nThe export writes 3 of its 4 columns.\n## Next action\nAdd the currency column",
		},
	}
}

// contractRules find what would send the receiver the wrong way.
func contractRules() []*Spec {
	return []*Spec{
		{
			ID: "placeholder", Severity: Warning, check: checkPlaceholders, findsUnusable: true,
			Summary: "A template's placeholder was never filled in",
			Why:     "It is an error when it is all that a required field holds.",
			Bad:     "## Goal\n<describe the outcome>",
			Good:    "## Goal\nExporting 10,000 orders takes under 5 seconds.",
		},
		{
			ID: "vague-goal", Severity: Warning, check: checkGoal, findsUnusable: true,
			Summary: "The goal is a topic, not an observable outcome",
			Why:     "With only a topic, the receiver chooses the outcome. In a dispatch or governed packet, a goal with nothing usable is an error.",
			Bad:     "## Goal\nImprove the order export",
			Good:    "## Goal\nExporting 10,000 orders takes under 5 seconds.",
		},
		{
			ID: "vague-scope", Severity: Warning, check: checkScopeArea, findsUnusable: true,
			Summary: "The scope is an area, not paths",
			Why:     "Paths bound the search, and Baton can compare a diff with them. In a dispatch, a scope with no path is an error.",
			Bad:     "---\nkind: dispatch\n---\n## Files in scope\n- The reporting side of things",
			Good:    "---\nkind: dispatch\n---\n## Files in scope\n- export/csv.go\n- export/*_test.go",
		},
		{
			ID: "vague-verification", Severity: Warning, check: checkVerification, findsUnusable: true,
			Summary: "A check is a wish",
			Why:     "A check names a step to take and a result to expect. In a dispatch or governed packet, having only wishes is an error.",
			Bad:     "## Verification\n- Check that the export still behaves properly",
			Good:    "## Verification\n- `go test ./export/...`",
		},
		{
			ID: "observations-only", Severity: Warning, check: checkObservations,
			Summary: "There are observations, but no decision or action",
			Why:     "The giver knows the findings best, and so should be the one who says what follows from them.",
			Bad:     "## Current state\nThe export takes 40 seconds. It runs one query for each order.",
			Good:    "## Current state\nThe export takes 40 seconds. It runs one query for each order.\n## Next action\nLoad the orders in one query",
		},
		{
			ID: "vague-action", Severity: Warning, check: checkAction,
			Summary: "The next action does not say what to do",
			Why:     "The receiver has to read back its first step, and cannot if the packet names none.",
			Bad:     "## Next action\nCarry on with the rest",
			Good:    "## Next action\nAdd the currency column to export/csv.go",
		},
		{
			ID: "scope-conflict", Severity: Warning, check: checkScopeConflict,
			Summary: "Something in scope is also out of scope",
			Why:     "The receiver must break one list to keep the other. Carving a part out of a wider scope is no conflict.",
			Bad:     "## Files in scope\n- export/csv.go\n## Out of scope\n- export/**",
			Good:    "## Files in scope\n- export/**\n## Out of scope\n- export/csv.go",
		},
		{
			ID: "ledger-conflict", Severity: Warning, check: checkConflicts,
			Summary: "The packet is at odds with the ledger, or with itself",
			Why:     "A choice made twice in two directions stays hidden until the results are joined. A conflict that only the wording suggests is marked as possible.",
			Bad:     "## Dead ends\n- Cache the order totals in Redis — because refunds leave them stale\n## Next action\nCache the order totals in Redis",
			Good:    "## Dead ends\n- Cache the order totals in Redis — because refunds leave them stale\n## Next action\nLoad the orders in one query",
		},
		{
			ID: "chat-reference", Severity: Warning, check: checkChatPointers,
			Summary: "The packet points at a conversation",
			Why:     "The receiver starts with the packet and nothing else.",
			Bad:     "## Next action\nChange the date format as we agreed",
			Good:    "## Next action\nWrite dates as ISO 8601, in UTC",
		},
		{
			ID: "scope-no-match", Severity: Warning, check: checkScopeMatches,
			Summary: "A path in scope matches no file",
			Why:     "A mistyped path puts the real file out of scope. Checked only inside a git repository.",
			Bad:     "## Files in scope\n- exports/csv.go",
			Good:    "## Files in scope\n- export/csv.go\n- export/xlsx.go (new)",
		},
		{
			ID: "scope-too-broad", Severity: Warning, check: checkScopeBreadth,
			Summary: "The scope covers most of the repository",
			Why:     "A scope that covers more than half of the files bounds nothing.",
			Bad:     "## Files in scope\n- `**/*`",
			Good:    "## Files in scope\n- export/*.go",
		},
		{
			ID: "deadline-past", Severity: Warning, check: checkDeadline,
			Summary: "The deadline has already passed",
			Why:     "The handoff would be overdue from the moment that it is offered.",
			Bad:     "---\ndeadline: 2020-03-14T17:00:00Z\n---\n## Next action\nAdd the currency column",
			Good:    "---\ndeadline: 2099-03-14T17:00:00Z\n---\n## Next action\nAdd the currency column",
		},
		{
			ID: "uncheckable-done", Severity: Warning, check: checkDoneCriteria,
			Summary: "A done criterion cannot be checked",
			Why:     "Two reviewers should reach the same answer on each criterion.",
			Bad:     "## Done criteria\n- The export feels snappy",
			Good:    "## Done criteria\n- An export of 10,000 orders runs 1 query",
		},
		{
			ID: "competing-asks", Severity: Warning, check: checkCompetingAsks,
			Summary: "Several asks compete",
			Why:     "Given several goals, next actions or open questions, the receiver picks one, and perhaps not yours.",
			Bad:     "## Next action\nEither add the currency column or start on the PDF invoices",
			Good:    "## Next action\nAdd the currency column",
		},
		{
			ID: "many-candidates", Severity: Warning, check: checkCandidates,
			Summary: "Many candidate fixes are offered",
			Why:     "Choosing among fixes is the planning that the handoff was meant to finish.",
			Bad:     "## Required change\n- Maybe add an index\n- Or page the query\n- Or move the export to a job",
			Good:    "## Required change\n- Page the query\n## Not tried\n- An index — because it needs a migration",
		},
		{
			ID: "invites-wandering", Severity: Warning, check: checkWandering,
			Summary: "The wording invites unrelated changes",
			Why:     "An agent takes an open invitation literally, and the diff sprawls.",
			Bad:     "## Required change\n- Page the query, and fix anything else you notice",
			Good:    "## Required change\n- Page the query",
		},
	}
}

// reasoningRules find what would make the receiver repeat work or trust too much.
func reasoningRules() []*Spec {
	return []*Spec{
		{
			ID: "theory-not-evidence", Severity: Warning, check: checkTheory,
			Summary: "A guess stands in place of evidence",
			Why:     "From observations the receiver can carry on. From a guess it has to start again.",
			Bad:     "## Current state\nI suspect that the database is to blame.",
			Good:    "## Current state\nOne export ran 10,001 queries, all from export/csv.go:41.",
		},
		{
			ID: "pasted-transcript", Severity: Warning, check: checkTranscript,
			Summary: "A chat or a long run of terminal output is pasted in",
			Why:     "In a transcript, a dropped idea looks just like the plan.",
			Bad:     "## Current state\nUser: why is the export slow?\nAssistant: It may be the CSV writer.\nUser: no, look at the queries\nAssistant: There is one for each order.",
			Good:    "## Current state\nThe export runs one query for each order.",
		},
		{
			ID: "decision-no-reason", Severity: Warning, check: checkDecisionReasons,
			Summary: "A decision has no reason",
			Why:     "Without the reason, the receiver cannot tell when the decision still holds.",
			Bad:     "## Decisions\n- Stream the rows",
			Good:    "## Decisions\n- Stream the rows — because a year of orders does not fit in memory",
		},
		{
			ID: "dead-end-no-reason", Severity: Warning, check: checkDeadEndReasons,
			Summary: "A dead end does not say why it failed",
			Why:     "Without the reason, it looks worth another try.",
			Bad:     "## Dead ends\n- A bigger connection pool",
			Good:    "## Dead ends\n- A bigger connection pool — because the queries run one after another",
		},
		{
			ID: "unstated-checks", Severity: Warning, check: checkNotRun,
			Summary: "Nothing says which checks were not run",
			Why:     "The receiver takes silence to mean that everything was checked.",
			Bad:     "---\nkind: governed\n---\n## Verification\n- [passed] `go test ./export/...`\n- Open the file in a spreadsheet",
			Good:    "---\nkind: governed\n---\n## Verification\n- [passed] `go test ./export/...`\n- [not run] Open the file in a spreadsheet",
		},
		{
			ID: "unsupported-fact", Severity: Warning, check: checkFacts,
			Summary: "A fact has neither evidence nor an assumption mark",
			Why:     "One agent's guess becomes the next one's premise.",
			Bad:     "---\nkind: governed\n---\n## Facts\n- Nobody uses the legacy columns",
			Good:    "---\nkind: governed\n---\n## Facts\n- Nobody uses the legacy columns — evidence: reports/usage.csv",
		},
		{
			ID: "unpinned-artifact", Severity: Warning, check: checkArtifacts,
			Summary: "An artifact has no version, and Baton cannot pin it",
			Why:     "Baton pins files by their hash. Anything else needs a version, or nobody can tell which one the receiver used.",
			Bad:     "---\nkind: governed\n---\n## Artifacts\n- The pricing sheet",
			Good:    "---\nkind: governed\n---\n## Artifacts\n- pricing-sheet@v3\n- export/csv.go",
		},
		{
			ID: "no-stop-condition", Severity: Warning, check: checkStop,
			Summary: "Nothing says when to stop and escalate",
			Why:     "An agent that is not told when to stop keeps going. In a dispatch, open questions count as stop conditions.",
			Bad:     "---\nkind: dispatch\n---\n## Required change\n- Page the query",
			Good:    "---\nkind: dispatch\n---\n## Required change\n- Page the query\n## Stop conditions\n- Stop if paging needs a new index",
		},
		{
			ID: "done-repeats-verification", Severity: Warning, check: checkDoneRepeats,
			Summary: "The done criteria only repeat the verification",
			Why:     "Work can pass its checks and still miss the point.",
			Bad:     "## Verification\n- `go test ./export/...`\n## Done criteria\n- The tests pass",
			Good:    "## Verification\n- `go test ./export/...`\n## Done criteria\n- Every exported row has a currency",
		},
		{
			ID: "missing-recommended", Severity: Warning, check: checkRecommended,
			Summary: "Fields that the kind usually has are absent",
			Why:     "They make one finding together. Under a list, “None” counts as an answer.",
			Bad:     "---\nkind: dispatch\n---\n## Current state\nThe export runs one query for each order.",
			Good:    "---\nkind: dispatch\n---\n## Why now\nMonth-end reports time out.\n## Current state\nThe export runs one query for each order.\n## Open questions\nNone",
		},
	}
}

// economyRules find what is surplus, and end with the checklist for passing reasoning on.
func economyRules() []*Spec {
	return []*Spec{
		{
			ID: "long-contract", Severity: Warning, check: checkLength,
			Summary: "The contract takes more than about a minute to read",
			Why:     "The limit is 320 words, over the contract's fields and, in a dispatch, the current state and the ask.",
			Bad:     "## Constraints\n" + strings.Repeat("- One more of the many rules that the format's own page already states in full\n", 24),
			Good:    "## Constraints\n- Keep to docs/export-format.md",
		},
		{
			ID: "repo-summary", Severity: Warning, check: checkRepoSummary,
			Summary: "The packet tours the repository",
			Why:     "A tour buries the few lines that are about this task.",
			Bad:     "## Current state\n```\n" + strings.Repeat("├── another-folder/\n", 12) + "```",
			Good:    "## Current state\nThe slow loop is in export/csv.go:41.",
		},
		{
			ID: "repeated-rationale", Severity: Warning, check: checkRepetition,
			Summary: "One reason is given in several sections",
			Why:     "Each repeat costs reading time, and the copies drift apart.",
			Bad:     "## Why now\nFinance cannot close the month until reports load.\n## Required change\n- Page the query, because finance cannot close the month until reports load",
			Good:    "## Why now\nFinance cannot close the month until reports load.\n## Required change\n- Page the query",
		},
		{
			ID: "trivial-task", Severity: Note, check: checkTrivial,
			Summary: "The task is too small to need a handoff",
			Why:     "Writing and reading back the packet would take longer than the work.",
			Bad:     "## Goal\nCorrect the typo in the CSV header",
			Good:    "## Goal\nExporting 10,000 orders takes under 5 seconds.",
		},
		{
			ID: "no-decisions", Severity: Note, check: checkDecisionsRecorded,
			Summary: "No decision is recorded",
			Why:     "The output shows what was chosen, but not why. It is a warning in a governed packet.",
			Bad:     "---\nkind: dispatch\n---\n## Required change\n- Page the query",
			Good:    "---\nkind: dispatch\n---\n## Decisions\n- Page by id — because offsets skip rows during inserts",
		},
		{
			ID: "no-constraints", Severity: Note, check: checkConstraintsRecorded,
			Summary: "No constraints are recorded",
			Why:     "Limits from the original request are lost unless each handoff carries them.",
			Bad:     "## Next action\nPage the query",
			Good:    "## Next action\nPage the query\n## Constraints\n- The column order must not change",
		},
		{
			ID: "no-not-tried", Severity: Note, check: checkNotTriedRecorded,
			Summary: "Nothing says what was not tried",
			Why:     "It tells the receiver where to look if the plan fails. It is a warning in a governed packet.",
			Bad:     "## Next action\nPage the query",
			Good:    "## Next action\nPage the query\n## Not tried\n- A read replica — because none exists in staging",
		},
	}
}
