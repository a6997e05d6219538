package packetfile_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"baton/model"
	"baton/model/packetfile"
)

var fixtures = []string{"dispatch.md", "dispatch.json", "dispatch.yaml", "dispatch.txt"}

func TestEveryFormatHoweverSavedGivesOnePacket(t *testing.T) {
	want := read(t, fixture(t, "dispatch.json")).Packet
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for how, save := range map[string]func(string) string{
		"clean":           strings.Clone,
		"BOM":             func(s string) string { return "\ufeff" + s },
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16":          func(s string) string { s, _ = utf16.String(s); return s },
		"blank lines":     func(s string) string { return "\n\n" + strings.ReplaceAll(s, "\n\n", "\n\n\n\n") + "\n\n" },
		"trailing spaces": func(s string) string { return strings.ReplaceAll(s, ":\n", ":  \n") },
		"from a chat":     func(s string) string { return "````\n" + s + "````\n" },
	} {
		for _, name := range fixtures {
			t.Run(name+" "+how, func(t *testing.T) { wantPacket(t, read(t, save(fixture(t, name))).Packet, want) })
		}
	}
	const title = "# Serve thumbnails from the cache\n"
	text := fixture(t, "dispatch.md")
	wantPacket(t, read(t, title+"\n"+strings.Replace(text, title, "", 1)).Packet, want)
	wantPacket(t, read(t, strings.ReplaceAll(text, "\n", "\n\n")).Packet, want)
}

func TestShapes(t *testing.T) {
	const goalAndRisk = `{"goal": "Logs rotate.", "risks": [{"text": "Disk is full"}]}`
	for name, c := range map[string]struct{ source, want string }{
		"deep, numbered, emoji": {"#### 1. 🎯 GOAL\nLogs rotate.\n#### 2) risks:\n* Disk is full", goalAndRisk},
		"first-level sections":  {"# Goal\nLogs rotate.\n# Risks\n+ Disk is full", goalAndRisk},
		"no space after marks":  {"##Goal\nLogs rotate.\n##Risks\n- Disk is full", goalAndRisk},
		"underlined":            {"Goal\n----\nLogs rotate.\n\nRisks\n-----\nDisk is full", goalAndRisk},
		"bold labels":           {"**Goal:** Logs rotate.\n\n**Risks**\n- Disk is full", goalAndRisk},
		"listed labels":         {"- **Goal**: Logs rotate.\n- **Risks**:\n  - Disk is full", goalAndRisk},
		"capitals":              {"GOAL\nLogs rotate.\n\nRISKS\nDisk is full", goalAndRisk},
		"tags":                  {"<handoff>\n  <goal>Logs rotate.</goal>\n  <risks>\n    - Disk is full\n  </risks>\n</handoff>", goalAndRisk},
		"indented":              {"    ## Goal\n    Logs rotate.\n    ## Risks\n    - Disk is full", goalAndRisk},
		"full-width colon":      {"目标：Logs rotate.\n风险：Disk is full", goalAndRisk},
		"table of fields":       {"| Goal | Logs rotate. |\n|---|---|\n| Risks | Disk is full |", goalAndRisk},
		"wrapped JSON":          {`{"handoff": {"Goal": "Logs rotate.", "knownIssues": ["Disk is full"]}}`, goalAndRisk},
		"as show prints it":     {`{"id": "H-1", "state": "draft", "packet": ` + goalAndRisk + `}`, goalAndRisk},
		"heading in code": {
			"## Goal\nSee:\n```\n## Risks\n```", "{\"goal\": \"See:\\n```\\n## Risks\\n```\"}",
		},
		"one level down": {
			"## Scope\n### In scope\n- a.go\n### Out of scope\n- b.go", `{"scope": ["a.go"], "out_of_scope": ["b.go"]}`,
		},
		"under the task's heading": {
			"## Task: Rotate the logs\n### What exists today\nA script.\n### Risks\n- a", `{"goal": "Rotate the logs", "current_state": "A script.", "risks": [{"text": "a"}]}`,
		},
		"subtasks keep their goals": {
			"## Part one\n**Goal:** a\n## Part two\n**Goal:** b",
			`{"notes": [{"heading": "Part one", "text": "**Goal:** a"}, {"heading": "Part two", "text": "**Goal:** b"}]}`,
		},
		"several sections for a field": {
			"## Risks\n- a\n## Blockers\n- b", `{"risks": [{"text": "a"}, {"text": "b", "kind": "blocker"}]}`,
		},
		"finished items": {
			"## To do\n- [x] a\n- ~~b~~\n- ✅ c\n- [ ] d",
			`{"progress": [{"text": "a", "status": "done"}, {"text": "b", "status": "done"}, {"text": "c", "status": "done"}], "required_change": ["d"]}`,
		},
		"table of decisions": {
			"## Decisions\n| # | Why | Decision |\n|-|-|-|\n| 1 | it is there | Use cron |",
			`{"decisions": [{"choice": "Use cron", "reason": "it is there"}],
			  "notes": [{"heading": "Also in the source", "text": "- With decisions, a table of #, Why, Decision"}]}`,
		},
		"checks": {
			"## Verification\n- make sure it works\n- `make lint` — 2 failed\n- [x] Run `make test`\n```\n# unit\ngo test ./...\n```\n```sh\ncd web\nnpm test\n```",
			"{\"verification\": [{\"text\": \"make sure it works\"}, {\"text\": \"`make lint` — 2 failed\", \"command\": \"make lint\", \"status\": \"failed\"}," +
				"{\"text\": \"Run `make test`\", \"command\": \"make test\", \"status\": \"passed\"}," +
				`{"text": "unit", "command": "go test ./..."}, {"command": "cd web\nnpm test"}]}`,
		},
		"none, and what only starts like it": {
			"## Risks\nN/A\n## Assumptions\nNone of the hosts is shared", `{"risks": [], "assumptions": ["None of the hosts is shared"]}`,
		},
		"objective as type or goal": {"## Objective\nfix\n## Objective\nLogs rotate.", `{"objective": "fix", "goal": "Logs rotate."}`},
		"rights": {
			"## Authority\n- Allowed tools:\n  - Read\n- Approval required: before a refund\n## Memory\n- May write: yes",
			`{"authority": {"allowed_tools": ["Read"], "approval_required": true, "approval_for": ["before a refund"]}, "memory": {"may_write": true}}`,
		},
		"memory that is no right": {"## Memory\nIt peaks at 2 GB.", `{"notes": [{"heading": "Memory", "text": "It peaks at 2 GB."}]}`},
		"a counter is no task": {
			`{"task": 3, "total_tasks": 4, "status": "paused", "remaining_tasks": [{"name": "Ship"}]}`,
			`{"current_state": "status: paused", "required_change": ["Ship"], "notes": [{"heading": "task", "text": "3"}, {"heading": "total_tasks", "text": "4"}]}`,
		},
		"work packet": {
			`{"task_id": "t1", "inputs": ["a.csv"], "allowed_tools": ["Read"], "approval_required": true, "expected_output_schema": {"type": "object"}}`,
			`{"task": "t1", "inputs": [{"text": "a.csv"}], "authority": {"allowed_tools": ["Read"], "approval_required": true}, "expected_output_schema": {"type": "object"}}`,
		},
		"decisions file": {
			`{"task": "t1", "decisions": [{"choice": "a", "reason": "b"}], "constraints_applied": ["max: 3"], "what_was_not_tried": ["c — d"]}`,
			`{"task": "t1", "decisions": [{"choice": "a", "reason": "b"}], "constraints": ["max: 3"], "not_tried": [{"text": "c", "reason": "d"}]}`,
		},
		"A2A task": {
			`{"jsonrpc": "2.0", "result": {"id": "t1", "contextId": "c1", "history": [{"role": "user", "parts": [{"text": "Book a room."}]}],
			  "status": {"state": "input-required", "message": {"parts": [{"text": "Which day?"}]}}}}`,
			`{"task": "t1", "context": "c1", "goal": "Book a room.", "current_state": "Task state: input required", "open_questions": ["Which day?"]}`,
		},
		"italic names":         {"*Goal*\nLogs rotate.\n\n_Risks_\nDisk is full", goalAndRisk},
		"dashes for colons":    {"Goal - Logs rotate.\nRisks — Disk is full", goalAndRisk},
		"escaped by an editor": {"\\## Goal\n\nLogs rotate\\.\n\n\\## Risks\n\n&#x20; \\- Disk is full", goalAndRisk},
		"quoted list":          {"## Goal\nLogs rotate.\n## Risks\n> - Disk is full", goalAndRisk},
		"Word's bullets":       {"## Goal\nLogs rotate.\n## Risks\n\uf0b7\tDisk is full", goalAndRisk},
		"in a chat reply": {
			"Here it is:\n```json\n" + goalAndRisk + "\n```\nAnything else?",
			`{"goal": "Logs rotate.", "risks": [{"text": "Disk is full"}], "notes": [{"text": "Here it is:\nAnything else?"}]}`,
		},
		"a code block beside fields": {
			"Goal: a\n\n```md\n## Goal\nb\n## Risks\nc\n```", "{\"goal\": \"a\", \"notes\": [{\"text\": \"```md\\n## Goal\\nb\\n## Risks\\nc\\n```\"}]}",
		},
		"markup is no item": {
			"## Risks\n<!-- such as\n- x\n-->\n<details>\n\n- a\n</details>",
			`{"risks": [{"text": "a"}], "notes": [{"heading": "Also in the source", "text": "- With risks, <!-- such as\n  - x\n  -->\n- With risks, <details>\n- With risks, </details>"}]}`,
		},
		"table without outer bars": {
			"## Decisions\nDecision | Why\n--- | ---\nUse cron | it is there",
			`{"decisions": [{"choice": "Use cron", "reason": "it is there"}], "notes": [{"heading": "Also in the source", "text": "- With decisions, a table of Decision, Why"}]}`,
		},
		"hurried boxes": {"## To do\n- [x]a\n- [] b\n- []byte is copied", `{"progress": [{"text": "a", "status": "done"}], "required_change": ["b", "[]byte is copied"]}`},
		"crossed out under done": {
			"## Done\n- ❌ a\n\n| Item | Status |\n|-|-|\n| bb | failed |",
			`{"progress": [{"text": "❌ a", "status": "untouched"}, {"text": "bb — Status: failed", "status": "untouched"}],
			  "notes": [{"heading": "Also in the source", "text": "- With progress, a table of Item, Status"}]}`,
		},
		"a task's name in capitals":   {"---\nTask: logs 12\n---\n## Goal\na", `{"task": "logs 12", "goal": "a"}`},
		"bare names":                  {"Goal\nLogs rotate.\n\nRisks\nDisk is full", goalAndRisk},
		"bare, numbered":              {"1) Goal\nLogs rotate.\n\n2) Risks\n- Disk is full", goalAndRisk},
		"lone words are values":       {"Goal:\nTODO\n\nStatus:\n\nBLOCKED\n\nRisks:\n- a", `{"goal": "TODO", "current_state": "BLOCKED", "risks": [{"text": "a"}]}`},
		"a lone word under a heading": {"## Goal\n\nTODO\n\n## Status\n**Done**", `{"goal": "TODO", "current_state": "**Done**"}`},
		"a tracker's kind":            {"---\nkind: defect\n---\nGoal: a", `{"goal": "a", "notes": [{"heading": "kind", "text": "defect"}]}`},
		"another tool's front matter": {
			"---\nkind: runbook\ndue: next sprint\nstopped_at: Phase 2\n---\nGoal: a",
			`{"goal": "a", "notes": [{"heading": "kind", "text": "runbook"}, {"heading": "due", "text": "next sprint"}, {"heading": "stopped_at", "text": "Phase 2"}]}`,
		},
		"next steps before what is merely open": {
			"## Open\n- a\n## Next steps\n- [x] b\n- c",
			`{"progress": [{"text": "b", "status": "done"}], "required_change": ["a", "c"], "next_action": "c"}`,
		},
		"a named next action outranks next steps": {
			"## Open\n- a\n## Next steps\n- b\n## Next action\nc", `{"required_change": ["a", "b"], "next_action": "c"}`,
		},
		"a signature is no risk": {
			"## Goal\nLogs rotate.\n## Risks\n- Disk is full\n\n---\n\n*Written by Ana*",
			`{"goal": "Logs rotate.", "risks": [{"text": "Disk is full"}], "notes": [{"text": "*Written by Ana*"}]}`,
		},
		"a rule between items": {"## To do\n- a\n\n---\n\n- b", `{"required_change": ["a", "b"]}`},
		"a heading that starts with an issue": {
			"## Goal\na\n## #12 Risks\n- b", `{"goal": "a", "risks": [{"text": "b"}]}`,
		},
		"a bold sentence is no label": {
			"**Open this file first to continue the job.**\n\n## Goal\na", `{"goal": "a", "notes": [{"text": "**Open this file first to continue the job.**"}]}`,
		},
		"a commit is no progress": {"Commit: the tip of main\nGoal: a", `{"goal": "a", "notes": [{"text": "Commit: the tip of main"}]}`},
		"where the plan is":       {"---\nplan: docs/logs.md\n---\nGoal: a", `{"goal": "a", "notes": [{"heading": "plan", "text": "docs/logs.md"}]}`},
		"not done, under done":    {"## Done\n- a\n- NOT pushed", `{"progress": [{"text": "a", "status": "done"}, {"text": "NOT pushed"}]}`},
		"nothing blocking": {
			"## Blockers\nNone blocking.", `{"risks": [], "notes": [{"heading": "Also in the source", "text": "- With risks, None blocking."}]}`,
		},
		"a colon in front matter": {"---\ntitle: Logs: part 2\n---\nGoal: a", `{"title": "Logs: part 2", "goal": "a"}`},
		"a deadline in words":     {"Goal: a\nDeadline: before the demo", `{"goal": "a", "notes": [{"heading": "Deadline", "text": "before the demo"}]}`},
		"YAML comments":           {"goal: Close #12 today\nscope: [a.go]", `{"goal": "Close #12 today", "scope": ["a.go"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			var want model.Packet
			if err := json.Unmarshal([]byte(c.want), &want); err != nil {
				t.Fatal(err)
			}
			want.GuessKind()
			d := read(t, c.source)
			if wantPacket(t, d.Packet, want); d.Problems != nil {
				t.Errorf("problems: %v", d.Problems)
			}
			wantRoundTrip(t, want)
		})
	}
}

func TestLinesAndSections(t *testing.T) {
	d := read(t, "# Title\n\n## 1. Next steps\n- [x] a\n- b\n\n**Risks:**\n- c\n\n## Other\ntext")
	want := []packetfile.Section{
		{Heading: "1. Next steps", Field: model.FieldRequiredChange, Line: 3},
		{Heading: "**Risks:**", Field: model.FieldRisks, Line: 7},
		{Heading: "Other", Field: model.FieldNotes, Line: 10},
	}
	if !slices.Equal(d.Sections, want) {
		t.Errorf("sections: %+v", d.Sections)
	}
	got := []int{d.Line(model.FieldRequiredChange, packetfile.Whole), d.Line(model.FieldRequiredChange, 0), d.Line(model.FieldProgress, 0), d.Line(model.FieldGoal, 0)}
	if !slices.Equal(got, []int{3, 5, 4, 0}) {
		t.Errorf("lines: %v", got)
	}
	for _, name := range fixtures {
		text := fixture(t, name)
		if line := strings.Split(text, "\n")[read(t, text).Line(model.FieldOutOfScope, 1)-1]; !strings.Contains(line, "No new dependencies") {
			t.Errorf("%s: the item is placed at %q", name, line)
		}
	}
}

func TestDatedHandoffsComeOldestFirst(t *testing.T) {
	var got []string
	for _, d := range readAll(t, "---\ntask: t\n---\n# Log\n## 3 May 2030, evening\n### Next\nc\n## 2030-05-03, morning\n### Next\nb\n## May 1, 2030\n### Next\na") {
		got = append(got, d.Packet.Task+d.Packet.FirstAction())
	}
	if !slices.Equal(got, []string{"ta", "tb", "tc"}) {
		t.Errorf("got %q", got)
	}
	// Dated entries beside the file's own sections are its log.
	read(t, "## Goal\na\n## Next\nb\n## 2030-05-01\n### Done\nc\n## 2030-05-02\n### Done\nd")
}

func TestInvalidValuesAreKeptAndReported(t *testing.T) {
	for source, message := range map[string]string{
		"---\nkind: dispach\n---":                           `2 kind unknown kind "dispach"`,
		"---\nkind: banana\nto: qa\n---":                    `2 kind unknown kind "banana"`,
		"---\nkind: govrened\nstatus: open\n---":            `2 kind unknown kind "govrened"`,
		"---\ndeadline: soon\n---":                          `2 deadline "soon" is not a date`,
		"Goal: x\nDeadline: 03/04/2031":                     `2 deadline the date "03/04/2031" is ambiguous`,
		`{"objective": "ponder"}`:                           `1 objective unknown objective "ponder"`,
		"## Expected output schema\n{type: ponder}":         "1 expected_output_schema the output schema is not JSON",
		`{"progress": [{"text": "a", "status": "ponder"}]}`: `1 progress unknown status "ponder"`,
		"## Memory\nMay write: ponder":                      `2 memory "May write: ponder" is not yes or no`,
	} {
		d := read(t, source)
		if len(d.Problems) != 1 || !strings.HasPrefix(fmt.Sprint(d.Problems[0].Line, " ", d.Problems[0].Field, " ", d.Problems[0].Message), message) || len(d.Packet.Notes) != 1 {
			t.Errorf("%s: problems %+v, notes %+v", source, d.Problems, d.Packet.Notes)
		}
		wantRoundTrip(t, d.Packet)
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'm'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 9))
	}
	for _, c := range []struct{ source, message string }{
		{"\x89PNG\x00\x00", "binary"},
		{"Goal: x\nWhy now: caf\xe9", "line 2 is not UTF-8"},
		{strings.Repeat("x", packetfile.MaxBytes+1), "larger than 2 MB"},
		{strings.Repeat("\n", 100_001), "100000 lines"},
		{"{\n  \"goal\": \"é\" x}", "broken JSON at line 2, column 15"},
		{"// made by hand\n{}", "broken JSON at line 1, column 1"},
		{"goal: a\nscope: [b\nrisks: c", "broken YAML at line 3, column 6"},
		{"# Title\n---\nkind: dispatch\ntitle: a: b\n---\n## Goal\nx", "broken YAML at line 4, column 9"},
		{`{"a":` + strings.Repeat("[", 70) + strings.Repeat("]", 70) + "}", "64 levels of nesting"},
		{bomb, "100 aliases"},
		{"a: &a [*a]\nb: c", "past the limit"},
		{"[" + strings.Repeat("{},", 1000) + "{}]", "more than 1000 handoffs"},
	} {
		_, err := packetfile.Read([]byte(c.source), packetfile.Options{})
		if model.CodeOf(err) != model.CodeInvalid || !strings.Contains(err.Error(), c.message) {
			t.Errorf("want %q, got %v", c.message, err)
		}
	}
}

func TestDeadlines(t *testing.T) {
	deadline := func(text string) (time.Time, error) {
		var p model.Packet
		err := packetfile.SetItems(&p, model.FieldDeadline, []string{text})
		return p.Deadline, err
	}
	for want, spellings := range map[string][]string{
		"2031-03-14T23:59:59Z":      {"2031-03-14", "2031/3/14", "14.03.2031", "14/03/2031", "3/14/2031", "Friday, March 14th, 2031", "14-Mar-31", "2031年3月14日", "20310314"},
		"2031-03-14T17:00:00Z":      {"2031-03-14 17:00", "2031-03-14T17:00", "14 Mar 2031, 5:00 PM", "2031-03-14 17:00:00 +0000", "Fri, 14 Mar 2031 17:00:00 GMT", "20310314T170000Z"},
		"2031-03-14T17:00:00-08:00": {"2031-03-14T17:00-0800", "2031-03-14 5pm PST", "2031-03-14 17:00 UTC-8"},
	} {
		for _, text := range spellings {
			if got, err := deadline(text); err != nil || got.Format(time.RFC3339) != want {
				t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"soon", "03/04/2031", "2031-02-30", "2031-03-14 25:00", "2031-03-14 17:00 IST", "2031-03-14 or later"} {
		if got, err := deadline(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range fixtures {
		f.Add(fixture(f, name))
	}
	f.Add("<goal>a</goal>\n## 2030-01-01\n| Risk | Why |\n|-|-|\n| a | b |\n### Next\n- [x] a\n  ```\n  b\n  ```")
	f.Add(`{"id": "a", "status": {"state": "working"}, "history": [{"parts": [{"text": "Goal: a"}]}], "artifacts": [{"name": "b"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := packetfile.Read([]byte(text), packetfile.Options{})
		if err != nil && model.CodeOf(err) != model.CodeInvalid {
			t.Fatalf("not a refusal: %v", err)
		}
		for _, d := range documents {
			wantRoundTrip(t, d.Packet)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"packet": fixture(b, "dispatch.md"),
		"1MB":    strings.Repeat(fixture(b, "dispatch.txt"), 1200),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				readAll(b, text)
			}
		})
	}
}

func TestAStepThatIsACodeBlockNeedsNoEscape(t *testing.T) {
	p := read(t, "## Done\n```\nlogs/\n```\n## Next\n- a\n## Commands\n```\nmake\n```").Packet
	if text := packetfile.Markdown(p); strings.Contains(text, "literal: ") {
		t.Errorf("written as:\n%s", text)
	}
	wantRoundTrip(t, p)
}
