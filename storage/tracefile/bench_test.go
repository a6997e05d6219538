package tracefile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sessionWriter makes up a Claude Code session with a real one's mix of
// records: mostly small, a few very large, and each result written twice.
type sessionWriter struct {
	out     *bufio.Writer
	random  *rand.Rand
	written int
	records int
}

func (w *sessionWriter) record(kind, fields string) {
	w.records++
	at := time.Date(2026, 3, 1, 9, 0, w.records, 0, time.UTC).Format("2006-01-02T15:04:05.000Z")
	n, _ := fmt.Fprintf(w.out, `{"parentUuid":"%036d","isSidechain":false,"userType":"external","cwd":"/src/shop","sessionId":"generated",`+
		`"version":"2.1.90","gitBranch":"main","type":%q,%s,"uuid":"%036d","timestamp":%q}`+"\n", w.records-1, kind, fields, w.records, at)
	w.written += n
}

func (w *sessionWriter) reply(block string) {
	w.record("assistant", `"message":{"model":"m","id":"msg","role":"assistant","content":[`+block+`],"stop_reason":"tool_use",`+
		`"usage":{"input_tokens":3,"cache_creation_input_tokens":1200,"cache_read_input_tokens":48000,"output_tokens":90,"service_tier":"standard"}}`)
}

func (w *sessionWriter) text(lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%5d\tif err := charge(ctx, \"order-%d\"); err != nil { return err }\n", i, w.random.IntN(1e6))
	}
	quoted, _ := json.Marshal(text.String())
	return string(quoted)
}

func (w *sessionWriter) call(tool, input, output, extra string) {
	id := fmt.Sprintf("toolu_%024d", w.records)
	w.reply(fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input))
	w.record("user", fmt.Sprintf(`"message":{"role":"user","content":[{"tool_use_id":%q,"type":"tool_result","content":%s}]},"toolUseResult":{%s"content":%s}`, id, output, extra, output))
}

func (w *sessionWriter) turn(number int) {
	file := fmt.Sprintf(`"file_path":"/src/shop/billing/file%d.go"`, number%50)
	w.record("user", `"message":{"role":"user","content":"Stop the double charges in billing."}`)
	w.reply(`{"type":"text","text":"I will read the handler first."}`)
	w.call("Read", "{"+file+"}", w.text(1<<w.random.IntN(10)), "")
	w.call("Edit", "{"+file+`,"old_string":`+w.text(3)+`,"new_string":`+w.text(5)+"}", `"The file has been updated."`, "")
	w.call("Bash", `{"command":"go test ./billing/..."}`, w.text(1+w.random.IntN(12)), "")
	if number%40 == 0 {
		w.call("Agent", `{"subagent_type":"general-purpose","prompt":"Fix billing/webhook.go, then run go test ./billing/..."}`,
			`"Fixed it, and the tests pass."`, fmt.Sprintf(`"status":"completed","agentId":"a%d","totalToolUseCount":0,`, number))
	}
	if number%200 == 199 {
		w.record("system", `"subtype":"compact_boundary"`)
		w.record("user", `"isCompactSummary":true,"message":{"role":"user","content":`+w.text(40)+"}")
	}
}

func generateSession(tb testing.TB, dir string, megabytes int) string {
	tb.Helper()
	file, err := os.Create(filepath.Join(dir, fmt.Sprintf("session-%dMB.jsonl", megabytes)))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	w := sessionWriter{out: bufio.NewWriter(file), random: rand.New(rand.NewPCG(1, 2))}
	for turn := 0; w.written < megabytes<<20; turn++ {
		w.turn(turn)
	}
	if err := w.out.Flush(); err != nil {
		tb.Fatal(err)
	}
	return file.Name()
}

// BenchmarkReadClaude leaves its logs in BATON_BENCH_DIR, if that is set, for timing other programs on.
func BenchmarkReadClaude(b *testing.B) {
	for _, megabytes := range []int{20, 200} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			path := generateSession(b, cmp.Or(os.Getenv("BATON_BENCH_DIR"), b.TempDir()), megabytes)
			b.SetBytes(int64(megabytes) << 20)
			for b.Loop() {
				if _, err := readAll(b.Context(), path, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
