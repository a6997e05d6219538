package readback

import (
	"encoding/json"
	"strings"
	"testing"

	"baton/model"
)

// ticks lets a raw string hold code marks.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

func findAsJSON(t *testing.T, text string) string {
	t.Helper()
	reply, err := Find(ticks(text))
	if err != nil {
		t.Fatal(err)
	}
	var encoded []byte
	switch {
	case reply.ReadBack != nil:
		encoded, _ = json.Marshal(reply.ReadBack)
	case reply.Repair != nil:
		encoded, _ = json.Marshal(reply.Repair)
	default:
		encoded, _ = json.Marshal(reply.Result)
	}
	return string(encoded)
}

const wantReadBack = `{"revision":2,"goal":"One charge per event","next_action":"Check the id","artifacts":["a/b.go@4f2a","c.md@v3"],` +
	`"risks":["A race, maybe","No staging"],"allowed_tools":["Read","Bash(go test:*)"],"approval_required":true}`

const labelledReadBack = `Revision: 2
Goal: One charge per event
Next action: Check the id
Artifacts: a/b.go@4f2a, c.md@v3
Risks:
- A race, maybe
- No staging
Allowed tools: Read, Bash(go test:*)
Approval required: yes
`

func TestFindReadBack(t *testing.T) {
	for name, text := range map[string]string{
		"json":           wantReadBack,
		"labelled":       labelledReadBack,
		"windows":        "\uFEFF" + strings.ReplaceAll(labelledReadBack, "\n", "\r\n"),
		"coloured":       strings.ReplaceAll(labelledReadBack, "Goal", "\x1b[1mGoal\x1b[0m"),
		"double spaced":  strings.ReplaceAll(labelledReadBack, "\n", "\n\n"),
		"quoted":         "> " + strings.ReplaceAll(labelledReadBack, "\n", "\n> "),
		"both":           labelledReadBack + "\nAs JSON:\n´´´json\n" + wantReadBack + "\n´´´",
		"after the form": "You asked for:\n´´´\n" + Form(webhookOffer()) + "\n" + ResultForm(model.Packet{}) + "\n´´´\nHere:\n" + labelledReadBack,
		"after a brief":  BriefHeading + "H-1\n## Goal\nOther\n## Risks\n- Other\n" + FormsHeading + "\n" + labelledReadBack,
		"among code":     "Status: ready\nI saw ´func() { x: 1 }´ and {\"retries\": 3}.\n´´´json\n{\"readback\": " + wantReadBack + "}\n´´´\nNext step: I wait.",
		"loose json": `{"Revision":"2","goal":"One charge per event","nextAction":"Check the id","artifacts":[{"name":"a/b.go","version":"4f2a"},"c.md@v3"],
			"risks":[{"text":"A race, maybe"},"No staging"],"authority":{"allowed_tools":"Read, Bash(go test:*)","approval_required":"yes"}}`,
		"yaml": `revision: 2
goal: >
  One charge
  per event
next_action: "Check the id"
artifacts: [a/b.go@4f2a, 'c.md@v3']
risks:
  - A race,
    maybe
  - No staging
allowed_tools: ["Read", "Bash(go test:*)"]
approval_required: true`,
		"chat": `Sure! Here is my read-back.

1. **Revision:** rev 2
2. **Goal**: One charge per event
3. **Next action (first step):** Check the id
4. **Artifact versions:** ´a/b.go@4f2a´, ´c.md@v3´
5. **Unresolved risks:**
   * A race, maybe
   * No staging
6. **Authority:**
   - Allowed tools: ´Read´ and ´Bash(go test:*)´.
   - Approval required: Yes, before I start
Let me know if I may begin!`,
		"headings": "# Read-back\n## Revision\n2\n## Goal\n\nOne charge per event\n## Next action\nCheck the id\n## Artifacts\n- a/b.go@4f2a\n- c.md@v3\n" +
			"## Risks\nA race, maybe\nNo staging\n## Authority\nRead, Bash(go test:*); approval is required\n\nThanks.",
		"table": "| Point | Answer |\n|---|---|\n| Revision | 2 |\n| **Goal** | One charge per event |\n| Next action | Check the id |\n| Artifacts | a/b.go@4f2a; c.md@v3 |\n" +
			"| Risk | A race, maybe |\n| Risk | No staging |\n| Tools | Read, Bash(go test:*) |\n| Approval required? | yes |",
	} {
		t.Run(name, func(t *testing.T) {
			if got := findAsJSON(t, text); got != wantReadBack {
				t.Errorf("got  %s\nwant %s", got, wantReadBack)
			}
		})
	}
}

func TestFindOtherReplies(t *testing.T) {
	for text, want := range map[string]string{
		"Goal: Ship it\nRisks: none\nApproval required: not required":               `{"goal":"Ship it"}`,
		"Revision: 1\nArtifacts:\n| a.go | v1 |\n| b.go | v2 |\nTools: Read / Edit": `{"revision":1,"artifacts":["| a.go | v1 |","| b.go | v2 |"],"allowed_tools":["Read","Edit"]}`,
		"Revision: 1\nRisks:\n- Status: failed in CI":                               `{"revision":1,"risks":["Status: failed in CI"]}`,

		"I cannot start.\n\n**REPAIR REQUEST**\nWhy: No scope\nFields: scope, Done criteria, colour": `{"why":"No scope (about: colour)","fields":["scope","done_criteria"]}`,
		"Repair needed: the goal is vague": `{"why":"the goal is vague"}`,
		`{"repair": {"why": "No scope"}}`:  `{"why":"No scope"}`,

		"RESULT\nStatus: **Success**\nSummary: Done.\nChecks:\n- ´go test ./...´: passed\n- lint (not run)\n\nNext step: review": `{"status":"success","summary":"Done.","checks":[{"command":"go test ./...","status":"passed"},{"text":"lint","status":"not_run"}]}`,
		"Status: partial — one left\n**Output:**\n´´´json\n{\"status\": \"failure\",\n \"n\": 1}\n´´´":                           `{"status":"partial","summary":"one left","output":{"status":"failure","n":1}}`,
		"Output: {\n\"status\": \"failure\"}\nStatus: success":                                                                   `{"status":"success","output":{"status":"failure"}}`,
		"Status: failed\nOutput: it went badly":                                                                                  `{"status":"failure","output":"it went badly"}`,
		`{"status":"success","output":{"goal":"x"},"checks":[{"command":"make","status":"not run"}]}`:                            `{"status":"success","output":{"goal":"x"},"checks":[{"command":"make","status":"not_run"}]}`,
		`{"status":"success","rows":3}`:                                                                                          `{"status":"success","output":{"status":"success","rows":3}}`,
	} {
		t.Run(text, func(t *testing.T) {
			if got := findAsJSON(t, text); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestFindRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "found no read-back",
		"Got it. Reason: why not.": "found no read-back",
		Form(webhookOffer()) + "\n" + RepairForm + "\n" + ResultForm(model.Packet{}): "still blank",
		labelledReadBack + "\nOr rather:\nRevision: 3\nGoal: Other":                  "a read-back at line 1 and a read-back at line 12",
		labelledReadBack + "\nStatus: success":                                       "a result at line 11",
		"Here:\n{\n  \"goal\": \"é\",\n}":                                            "line 4, column 1",
		"{'goal': 'x'}":                                                              "line 1, column 2",
		`{"goal": "x"`:                                                               "line 1, column 13",
		"Status: success\nOutput: {\"a\": 1,}":                                       "line 2, column 17",
		"Revision: latest\nGoal: x":                                                  "give the number",
		"Goal: x\nApproval required: maybe":                                          "yes or no",
		"Status: success | partial | failure":                                        "use one of",
		`{"summary": "did it"}`:                                                      "has no status",
		strings.Repeat("x", MaxBytes+1):                                              "over 1 MB",
	} {
		if _, err := Find(text); model.CodeOf(err) != model.CodeInvalid || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%.60q) = %v, want %q", text, err, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(labelledReadBack)
	f.Add(wantReadBack)
	f.Add("Status: success\nOutput:\n```json\n[1]\n```")
	f.Fuzz(func(t *testing.T, text string) {
		if reply, err := Find(text); (err == nil) == (reply == Reply{}) {
			t.Errorf("Find(%q) = %+v, %v", text, reply, err)
		}
	})
}
