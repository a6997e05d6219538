package mcpserver

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"baton/cmd/internal/project"
	"baton/storage/storetest"
)

func TestPipedRequestsAreAllAnsweredInOrder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	call := func(id int, tool, arguments string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, arguments)
	}
	input := strings.Join([]string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		call(2, "offer", `{"as":"planner","to":"executor","packet":{"current_state":"parsed","next_action":"Add the retry test"}}`),
		call(3, "accept", `{"as":"executor","id":"H-1","revision":1,"next_action":"I will add a test of the retry"}`),
		``, `{"jsonrpc":`, strings.Repeat("x", 2*longestLine),
		call(4, "submit", `{"as":"executor","id":"H-1","status":"success"}`),
	}, "\r\n")
	var out bytes.Buffer
	o := Options{Project: project.Options{Dir: t.TempDir(), Store: storetest.SQLite(t)}}
	if err := Serve(t.Context(), o, strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"state":"offered"`, `"state":"accepted"`, `"code":-32700`, "at most 16 MB", `"state":"submitted"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no reply says %s:\n%s", want, &out)
		}
	}
}
