// Package guide says what belongs in each field of a packet, and shows a good
// example of it. The editor and the MCP tools give the same advice from here.
package guide

import "baton/model"

// Advice helps an author fill in one field.
type Advice struct {
	Hint string
	// Example is one value, or one item of a list, as an author would type it.
	Example string
}

// For gives the advice on a field. The examples all tell of one task, so that
// they show how the fields differ.
func For(f model.Field) Advice {
	for _, entry := range fields {
		if entry.field == f {
			return Advice{entry.hint, entry.example}
		}
	}
	return Advice{}
}

// Purpose says in a few words when a kind of packet is the right one.
func Purpose(k model.Kind) string {
	switch k {
	case model.Dispatch:
		return "a bounded job for an executor"
	case model.Governed:
		return "work with real side effects"
	}
	return "for the next run or the next shift"
}

var fields = []struct {
	field         model.Field
	hint, example string
}{
	{model.FieldTitle, "A name for the inbox. Without one, the goal is used.",
		"Stop double charges on webhook retries"},
	{model.FieldKind, "What the packet is for. It decides which fields lint asks for.",
		"dispatch"},
	{model.FieldTask, "Name a task to join its chain of handoffs. Without one, a new task starts.",
		"webhook-retries"},
	{model.FieldContext, "The feature or run whose decisions it shares. By default, the task.",
		"billing-hardening"},
	{model.FieldFrom, "Who gives the work up. By default, whoever offers it.",
		"planner"},
	{model.FieldTo, "Who should take the work on, or \"anyone\".",
		"executor"},
	{model.FieldDeadline, "When unfinished work should be brought to a supervisor's notice.",
		"2030-03-14 17:00"},

	{model.FieldGoal, "One sentence on what will be true afterwards that anyone could observe.",
		"A webhook delivered twice with the same event id creates one charge."},
	{model.FieldObjective, "The type of work, so that a review is not taken for a rewrite.",
		"fix"},
	{model.FieldWhyNow, "Who is hurt, or what is held up, until this is done.",
		"Eleven customers were charged twice during Tuesday's provider outage."},
	{model.FieldScope, "Paths or globs that may change. Baton compares the diff with them.",
		"billing/*_test.go"},
	{model.FieldOutOfScope, "What must be left alone, however tempting: paths, globs or words.",
		"migrations/**"},
	{model.FieldConstraints, "Rules that any solution has to keep. They reach every later receiver.",
		"The handler must answer within 2 seconds"},
	{model.FieldDoneCriteria, "What a reviewer will tick off. Describe the result, not the command to run.",
		"Replaying one event twice leaves one row in charges"},
	{model.FieldPostcondition, "The state that the system must be left in, whatever the outcome.",
		"The webhook queue is running and holds no event older than 5 minutes."},
	{model.FieldFailureExit, "What to undo, and whom to tell, if the goal cannot be reached.",
		"Revert the branch and escalate to on-call with the failing event id."},
	{model.FieldExpectedOutputSchema, "A JSON Schema that the submitted output has to satisfy.",
		`{"type": "object", "required": ["refunded"]}`},

	{model.FieldCurrentState, "What you ran and what you saw, so that nobody has to find it again.",
		"Replaying evt_81 adds a second row; webhook.go:58 has no lookup."},
	{model.FieldProgress, "Each step, and whether it is verified, done, in progress or untouched.",
		"[verified] Reproduced the double charge in TestReplay"},
	{model.FieldArtifacts, "What you hand over. An offer pins files; give the rest as name@version.",
		"billing/webhook.go"},
	{model.FieldInputs, "What to read first. Mark the one that wins when two disagree.",
		"[authoritative] docs/provider-retries.md"},

	{model.FieldFacts, "What you know to be so, each with the evidence for it.",
		"A retry reuses the event id — evidence: logs/delivery.log:212"},
	{model.FieldEvidence, "Where a claim can be checked: a log line, a test, a commit, a link.",
		"logs/delivery.log:212 shows evt_81 delivered at 09:14 and at 09:16"},
	{model.FieldAssumptions, "What you rely on but have not checked.",
		"Event ids are unique across accounts"},
	{model.FieldRisks, "What could still spoil the work. The receiver must read back each one.",
		"Two deliveries can race between the lookup and the insert"},

	{model.FieldDecisions, "What is settled, with the reason, so that nobody reopens it.",
		"Deduplicate on event id — because a retry reuses it"},
	{model.FieldDeadEnds, "What you tried and dropped, and why it failed.",
		"In-memory cache of ids — because it is lost on restart"},
	{model.FieldNotTried, "Promising ways that you left alone, and why.",
		"A unique index on event_id — because it needs a migration"},

	{model.FieldRequiredChange, "The edits to make, in order, each starting with a verb.",
		"Look up the event id before creating the charge"},
	{model.FieldNextAction, "The very first thing to do. By default, the first required change.",
		"Make TestReplay in billing/webhook_test.go fail for two deliveries"},
	{model.FieldVerification, "What to run and what to expect. Baton can run a command in `backticks`.",
		"`go test ./billing/...`"},
	{model.FieldOpenQuestions, "What is unsettled. In a dispatch, each is a reason to stop and ask.",
		"If refunds share this handler, stop and ask before changing them"},
	{model.FieldStopConditions, "When to stop and escalate instead of carrying on.",
		"Stop if the fix needs a new column"},

	{model.FieldAuthority, "The tools and data that the receiver may use, and what needs approval.",
		"Allowed tools: Read, Edit, Bash(go test:*)"},
	{model.FieldMemory, "What the receiver may read from shared memory, and write to it.",
		"May read: billing/*"},

	{model.FieldNotes, "Anything that fits no other field. The first line is its heading.",
		"Staging\nThere the provider retries after 10 seconds."},
}
