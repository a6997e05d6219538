package mcpserver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnEscalationIsNotifiedOnce(t *testing.T) {
	notices := filepath.Join(t.TempDir(), "notices")
	t.Setenv("NOTICES", notices)
	t.Setenv("BATON_NOTIFY", `cat >> "$NOTICES"; exit 1`)
	c := connect(t)
	c.holdWork("")
	for range 2 {
		c.call("escalate", `{"as": "executor", "id": "H-1", "why": "which queue?"}`, "")
	}
	if got, err := os.ReadFile(notices); strings.Count(string(got), `"why": "which queue?"`) != 1 {
		t.Errorf("the command read %s (%v)", got, err)
	}
}
