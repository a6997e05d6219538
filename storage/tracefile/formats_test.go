package tracefile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/model/trace"
)

const codexRoot = "codex/2026/03/02/rollout-00000000-0000-7000-8000-000000000001.jsonl"

var samples = []struct {
	file       string
	format     trace.Format
	ask        string
	ending     trace.EndState
	boundaries []string
	calls      []string
}{
	{"claude-code/s1.jsonl", "claude-code", "Stop the double charges in billing.", trace.EndFinished, []string{
		`delegation main>fixer returned, brief present, report "Fixed. The tests pass.", last words ""`,
		`delegation main>Explore killed, brief present, report "", last words "Now the refunds:"`,
		`compaction main>main returned, brief present, report "The double charges are fixed.", last words ""`,
	}, []string{
		"main other ok", "main handoff ok", "fixer write ok /src/shop/billing/webhook.go",
		"fixer shell failed go test ./billing/... = 1", "main handoff failed", "main handoff ok",
	}},
	{codexRoot, "codex", "Paginate the orders list.", trace.EndInterrupted, []string{
		`delegation main>Pager returned, brief present, report "The cursor is in.", last words ""`,
		`compaction main>main killed, brief encrypted, report "", last words ""`,
	}, []string{
		"main handoff failed", "main handoff ok", "main handoff ok", "Pager write ok orders/list.go",
		"Pager shell failed go test ./orders = 1", "Pager other ok",
	}},
	{"openai-agents.jsonl", "openai-agents", "Refund order 7.", trace.EndFinished, []string{
		`transfer Triage>Refunds returned, brief not_recorded, report "Order 7 is refunded.", last words ""`,
		`delegation Refunds>Policy returned, brief present, report "Yes.", last words ""`,
	}, []string{"Refunds handoff ok"}},
	{"otel.json", "otel", "Restock the mugs.", trace.EndFinished, []string{
		`delegation planner>stock errored, brief present, report "", last words "rate limited"`,
		`transfer planner>buyer returned, brief not_recorded, report "Ordered 40 mugs.", last words ""`,
	}, []string{"planner handoff ok"}},
	{"langgraph.json", "langgraph", "Book a room for Monday.", trace.EndFinished, []string{
		`transfer desk>rooms returned, brief present, report "Room 4 is booked.", last words ""`,
	}, []string{"desk handoff ok", "rooms other ok"}},
	{"autogen.json", "autogen", "Move my delivery.", trace.EndWaiting, []string{
		`transfer front>depot returned, brief empty, report "To which day?", last words ""`,
		`transfer depot>user unknown, brief present, report "", last words ""`,
	}, []string{"front handoff ok"}},
	{"a2a.sse", "a2a", "Translate the label.", trace.EndFinished, []string{
		`delegation client>agent returned, brief present, report "Nicht biegen.", last words ""`,
	}, nil},
	{"atif/trajectory.json", "atif", "Free some disk space.", trace.EndFinished, []string{
		`delegation lead>scout returned, brief present, report "It is logs.", last words ""`,
		`compaction lead>lead returned, brief present, report "Removed the old logs.", last words ""`,
	}, []string{"lead handoff ok", "scout shell ok du -s *"}},
	{"who-and-when.json", "who-and-when", "When does the shop open?", trace.EndFinished, []string{
		`delegation Orchestrator>WebSurfer returned, brief present, report "It opens at 8.", last words ""`,
		`transfer WebSurfer>Orchestrator returned, brief not_recorded, report "FINAL ANSWER: 8", last words ""`,
	}, nil},
}

func TestEveryFormat(t *testing.T) {
	for _, sample := range samples {
		t.Run(string(sample.format), func(t *testing.T) {
			run := readOne(t, filepath.Join(fixtures, sample.file))
			if run.Format != sample.format || run.Ask.Text != sample.ask || run.Ending.State != sample.ending {
				t.Errorf("a %s run that asks %q and ends %s", run.Format, run.Ask.Text, run.Ending.State)
			}
			wantOutline(t, run, sample.boundaries...)
			wantWarnings(t, run, "")
			if got := calls(run); !slices.Equal(got, sample.calls) {
				t.Errorf("calls are %q, want %q", got, sample.calls)
			}
		})
	}
}

func TestAFolderGivesEachRunOnce(t *testing.T) {
	runs, err := readAll(t.Context(), fixtures, nil)
	var got []trace.Format
	for _, run := range runs {
		got = append(got, run.Format)
	}
	slices.Sort(got)
	if want := slices.Sorted(slices.Values(Formats())); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestWhatAFormatRecords(t *testing.T) {
	read := func(name string) *trace.Run { return readOne(t, filepath.Join(fixtures, name)) }
	if b := read("a2a.sse").Boundaries[0]; b.Answer != trace.AnswerAccepted {
		t.Errorf("the A2A answer is %q", b.Answer)
	}
	if b := read("openai-agents.jsonl").Boundaries[0]; !slices.Equal(b.AllowedTools, []string{"ask_policy"}) {
		t.Errorf("the allowed tools are %q", b.AllowedTools)
	}
	if b := read(codexRoot).Boundaries[0]; b.Policy != "workspace-write" || !b.Brief.WithHistory || len(b.Steps) != 5 {
		t.Errorf("the forked Codex child is %+v", b)
	}
	labelled := read("who-and-when.json")
	if labelled.Step(labelled.Label.Step).Text != "It opens at 8." || labelled.Records(trace.AspectToolCalls) || labelled.Records(trace.AspectTimes) {
		t.Errorf("the label is %+v, and %v are not recorded", labelled.Label, labelled.Unrecorded)
	}
}

func TestCorpus(t *testing.T) {
	if os.Getenv("BATON_CORPUS") == "" {
		t.Skip("BATON_CORPUS is not set")
	}
	dir := filepath.Join(os.Getenv("BATON_CORPUS"), "traces")
	rows := strings.Split(strings.TrimSpace(contents(t, filepath.Join(dir, "expected.tsv"))), "\n")[1:]
	for _, want := range rows {
		name, _, _ := strings.Cut(want, "\t")
		run := readOne(t, filepath.Join(dir, name))
		var changes []string
		for _, b := range run.Boundaries {
			if b.Kind != trace.Compaction {
				changes = append(changes, b.From+">"+b.To)
			}
		}
		got := fmt.Sprintf("%s\t%d\t%s\t%d\t%d", name, len(changes), cmp.Or(strings.Join(changes, ","), "-"), run.ToolCalls(), len(run.Boundaries)-len(changes))
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if runs, err := readAll(t.Context(), dir, nil); err != nil || len(runs) != len(rows) {
		t.Errorf("the folder gave %d runs and %v, want %d", len(runs), err, len(rows))
	}
}

func TestCodexSecondGeneration(t *testing.T) {
	item := func(payload string) string { return `{"type":"response_item","payload":` + payload + "}" }
	spawn := func(name string) string {
		return item(`{"type":"function_call","name":"spawn_agent","call_id":"`+name+`","arguments":"{\"task_name\":\"`+name+`\",\"message\":\"gAAAAAxyz\"}"}`) + "\n" +
			item(`{"type":"function_call_output","call_id":"`+name+`","output":"{\"task_name\":\"/root/`+name+`\"}"}`)
	}
	run := readLines(t, `{"type":"session_meta","payload":{"id":"r"}}`, spawn("a"), spawn("b"), spawn("c"),
		item(`{"type":"agent_message","author":"/root/a","content":[{"type":"input_text","text":"Message Type: FINAL_ANSWER\nPayload:\nDone."}]}`),
		item(`{"type":"function_call","name":"close_agent","call_id":"x","arguments":"{\"target\":\"b\"}"}`),
		item(`{"type":"function_call_output","call_id":"x","output":"{\"previous_status\":\"running\"}"}`),
		item(`{"type":"custom_tool_call","name":"exec","call_id":"y","input":"await tools.exec_command({cmd: 'make test'})"}`),
		`{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"inner","exit_code":2}}}`,
		`{"type":"event_msg","payload":{"type":"sub_agent_activity","kind":"started","agent_thread_id":"t4","agent_path":"/root/d"}}`,
		item(`{"type":"custom_tool_call_output","call_id":"y","output":"Script completed"}`))
	wantOutline(t, run,
		`delegation main>/root/a returned, brief encrypted, report "Done.", last words ""`,
		`delegation main>/root/b killed, brief encrypted, report "", last words ""`,
		`delegation main>/root/c never_returned, brief encrypted, report "", last words ""`,
		`delegation main>/root/d never_returned, brief not_recorded, report "", last words ""`)
	if got := calls(run); got[len(got)-1] != "main shell failed make test = 2" {
		t.Errorf("calls are %q", got)
	}
}

func TestCodexWithoutEnvelopes(t *testing.T) {
	run := readLines(t, `{"id":"r","timestamp":"2025-08-01T10:00:00Z","instructions":null}`, `{"record_type":"state"}`,
		`{"type":"message","role":"user","content":[{"type":"input_text","text":"Run the tests."}]}`,
		`{"type":"function_call","name":"shell","call_id":"c","arguments":"{\"command\":[\"bash\",\"-lc\",\"go test .\"]}"}`,
		`{"type":"function_call_output","call_id":"c","output":"{\"output\":\"ok\",\"metadata\":{\"exit_code\":0}}"}`)
	if got := calls(run); run.Ask.Text != "Run the tests." || !slices.Equal(got, []string{"main shell ok go test . = 0"}) {
		t.Errorf("the ask is %q and the calls are %q", run.Ask.Text, got)
	}
	wantWarnings(t, run, "")
}

func TestStreamedUpdatesRepeatNothing(t *testing.T) {
	const ask, transfer = `{"type":"human","content":"Hello"}`, `{"type":"ai","name":"a","content":"","tool_calls":[{"id":"1","name":"transfer_to_b","args":{}}]}`
	run := readLines(t, `{"a":{"messages":[`+ask+`,`+transfer+`]}}`, `{"b":{"messages":[`+ask+`,`+transfer+`,{"type":"ai","content":"Hi"}]}}`)
	wantOutline(t, run, `transfer a>b returned, brief empty, report "Hi", last words ""`)
	if len(run.Steps) != 3 {
		t.Errorf("steps are %+v", run.Steps)
	}
}

func TestACheckpointsCopyOfTheInputIsNoNewRequest(t *testing.T) {
	run := readLines(t, `{"values":{"messages":[{"type":"human","id":"1","content":"Go on"},{"type":"human","id":"2","content":"Go on"},{"type":"ai","content":"Done"}]}}`,
		`{"tasks":[{"result":{"messages":[{"role":"user","content":"Go on"}]}}]}`)
	if len(run.Steps) != 3 || run.Ending.State != trace.EndFinished {
		t.Errorf("steps are %+v, and the ending %+v", run.Steps, run.Ending)
	}
}

func TestAGenerationThatHoldsAWholeResponse(t *testing.T) {
	run := readLines(t, `{"object":"trace.span","id":"s","span_data":{"type":"generation","output":[{"choices":[{"message":{"role":"assistant","content":"Done."}}]}]}}`)
	if run.Ending.Text != "Done." {
		t.Errorf("the ending is %+v", run.Ending)
	}
}

func TestFlatSpansWithANamelessRoot(t *testing.T) {
	run := readLines(t, `[
		{"span_id":"3","parent_span_id":"2","name":"x","start_time":3,"end_time":4,"attributes":{"openinference.span.kind":"AGENT","agent.name":"helper"}},
		{"span_id":"2","parent_span_id":"1","name":"x","start_time":2,"end_time":5,"attributes":{"openinference.span.kind":"TOOL","input.value":"Count.","output.value":"3"}},
		{"span_id":"1","name":"x","start_time":1,"end_time":6,"attributes":{"openinference.span.kind":"AGENT","input.value":"How many?","output.value":"Three."}}]`)
	wantOutline(t, run, `delegation agent>helper returned, brief present, report "3", last words ""`)
	if run.Ask.Text != "How many?" || run.Ending.Text != "Three." {
		t.Errorf("the ask is %q and the ending %+v", run.Ask.Text, run.Ending)
	}
}

func TestA2AOutcomes(t *testing.T) {
	for state, want := range map[string]trace.Outcome{
		"failed": trace.Errored, "TASK_STATE_REJECTED": trace.Errored, "canceled": trace.Killed,
		"input-required": trace.NeverReturned, "unknown": trace.OutcomeUnknown,
	} {
		run := readLines(t, `{"id":"k","status":{"state":"`+state+`","message":{"role":"agent","parts":[{"type":"text","text":"No."}]}}}`)
		wantOutline(t, run, `delegation client>agent `+string(want)+`, brief not_recorded, report "", last words "No."`)
	}
}

func TestWhoAndWhenEntryWithNoSpeaker(t *testing.T) {
	run := readLines(t, `{"ground_truth":"3","history":[{"role":"Planner","content":"Count."},{"content":"Two."}]}`)
	wantOutline(t, run, `transfer Planner>unknown returned, brief not_recorded, report "Two.", last words ""`)
}

func TestASearchWithNoCallIDIsAStepButNotCounted(t *testing.T) {
	run := readLines(t, `{"type":"response_item","payload":{"type":"web_search_call","status":"completed","action":{"query":"tides"}}}`)
	if len(calls(run)) != 1 || run.ToolCalls() != 0 {
		t.Errorf("the calls are %v, counted as %d", calls(run), run.ToolCalls())
	}
}

func TestOpenAISpansInAnExportersEnvelope(t *testing.T) {
	const handoff = `{"object":"trace.span","id":"s","span_data":{"type":"handoff","from_agent":"a","to_agent":"b"}}`
	for _, envelope := range []string{`{"items":[%s]}`, `{"event":"span_end","item":%s}`, `{"data":%s}`, `{"object":"trace","spans":[%s]}`} {
		run := readLines(t, strings.Replace(envelope, "%s", handoff, 1))
		wantOutline(t, run, `transfer a>b unknown, brief not_recorded, report "", last words ""`)
		wantWarnings(t, run, "")
	}
}

func TestAnAutoGenEventAloneIsNoTurn(t *testing.T) {
	run := readLines(t, `{"messages":[{"type":"TextMessage","source":"a","content":"One."},{"type":"ThoughtEvent","source":"inner","content":"Hm."},
		{"type":"ThoughtEvent","source":"b","content":"Well."},{"type":"TextMessage","source":"b","content":"Two."}]}`)
	wantOutline(t, run, `transfer a>b returned, brief not_recorded, report "Two.", last words ""`)
}
