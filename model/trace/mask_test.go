package trace

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestMaskReachesEveryTextOfALongRun(t *testing.T) {
	const leak, many = "password=hunter2hunter2", 3000
	said := Quote{Text: leak}
	run := Run{
		Title: leak, Dir: leak, Branch: leak, Ask: said, Ending: Ending{Quote: said},
		Label:    &Label{Agent: leak, Reason: leak, Expected: leak},
		Agents:   []Agent{{Key: leak, Name: leak}},
		Aborted:  []Aborted{{To: leak, Quote: said}},
		Warnings: []Warning{{First: leak}},
		Steps:    make([]Step, many),
		Boundaries: slices.Repeat([]Boundary{
			{From: leak, To: leak, Title: leak, Policy: leak, Brief: Brief{Quote: said}, Report: said, LastWords: said},
		}, many),
	}
	run.Boundaries[0].AllowedTools = []string{leak}
	run.Steps[many-1] = Step{Text: leak, Call: &Call{
		Tool: leak, Command: leak, Input: leak, Output: leak, Paths: []string{leak}, Todos: []Todo{{Text: leak}},
	}}
	run.Mask()
	encoded, err := json.Marshal(run)
	if before, _, leaked := strings.Cut(string(encoded), leak); err != nil || leaked {
		t.Errorf("the secret is left after %s (%v)", before[max(len(before)-60, 0):], err)
	}
}
