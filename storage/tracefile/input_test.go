package tracefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"baton/model"
	"baton/model/trace"
)

// respelled gives a file's JSON values, each rewritten.
func respelled(text string, rewrite func(*bytes.Buffer, []byte) error) []string {
	var values []string
	for rest := payload([]byte(text)); len(rest) > 0; rest = payload(rest) {
		document, _ := nextDocument(rest)
		var out bytes.Buffer
		_ = rewrite(&out, document)
		values, rest = append(values, out.String()), rest[len(document):]
	}
	return values
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	indent := func(out *bytes.Buffer, value []byte) error { return json.Indent(out, value, "", "  ") }
	for way, save := range map[string]func(string) string{
		"BOM and CRLF":   func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"fenced":         func(text string) string { return "```json\n// saved by hand\n" + text + "```" },
		"a line each":    func(text string) string { return strings.Join(respelled(text, json.Compact), "\n\n") },
		"indented":       func(text string) string { return strings.Join(respelled(text, indent), "\n") },
		"one array":      func(text string) string { return "[" + strings.Join(respelled(text, json.Compact), ",") + "]" },
		"array of lines": func(text string) string { return "[\n" + strings.Join(respelled(text, json.Compact), ",\n") + "\n]" },
		"no line breaks": func(text string) string { return strings.Join(respelled(text, json.Compact), "") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	} {
		dir := copyFixtures(t)
		for _, sample := range samples {
			t.Run(way+"/"+string(sample.format), func(t *testing.T) {
				path := filepath.Join(dir, sample.file)
				run := readOne(t, write(t, path, save(contents(t, path))))
				wantOutline(t, run, sample.boundaries...)
				wantWarnings(t, run, "")
			})
		}
	}
}

func TestDamageCostsOnlyTheDamagedRecord(t *testing.T) {
	path := filepath.Join(copyFixtures(t), "claude-code/s1.jsonl")
	lines := strings.Split(contents(t, path), "\n")
	lines = slices.Insert(lines, 3, `{"type":"user","mess`, "\x00\x00\xff", `{"type":"hologram"}`)
	run := readOne(t, write(t, path, append([]string{`{"type":"us`}, append(lines, `{"type":"assistant","uuid":"9`)...)...))
	wantOutline(t, run, samples[0].boundaries...)
	wantWarnings(t, run, "3 damaged_record, 1 unknown_record_type, 1 cut_off")
}

func TestACutOffDocumentGivesWhatThereIs(t *testing.T) {
	for _, name := range []string{"langgraph.json", "autogen.json", "who-and-when.json", "otel.json"} {
		text := contents(t, filepath.Join(fixtures, name))
		for _, text := range []string{text, respelled(text, json.Compact)[0]} {
			run := readLines(t, text[:len(text)*4/5])
			if wantWarnings(t, run, "1 cut_off"); len(run.Boundaries) == 0 {
				t.Errorf("%s has no boundary left", name)
			}
		}
	}
}

func TestAMissingChildIsSaidToBeMissing(t *testing.T) {
	for root, child := range map[string]string{
		"claude-code/s1.jsonl": "claude-code/s1/subagents/agent-a1.jsonl", codexRoot: "codex/2026/03/03", "atif/trajectory.json": "atif/scout.json",
	} {
		dir := copyFixtures(t)
		if err := os.RemoveAll(filepath.Join(dir, child)); err != nil {
			t.Fatal(err)
		}
		run := readOne(t, filepath.Join(dir, root))
		if wantWarnings(t, run, "1 missing_child"); run.Boundaries[0].StepsRecorded || run.Boundaries[0].Outcome != trace.Returned {
			t.Errorf("%s: %+v", root, run.Boundaries[0])
		}
	}
}

func atifReferring(path string) string {
	return `{"schema_version":"ATIF-v1.6","agent":{"name":"a"},"steps":[{"source":"agent","message":"private",` +
		`"observation":{"results":[{"subagent_trajectory_ref":[{"trajectory_path":"` + path + `"}]}]}}]}`
}

func TestReferencesStayInTheFolder(t *testing.T) {
	dir := t.TempDir()
	outside := write(t, dir+"/outside.json", atifReferring("none"))
	write(t, dir+"/logs/keep", "")
	if err := errors.Join(os.Symlink(outside, dir+"/logs/link.json"), os.Symlink("..", dir+"/logs/up")); err != nil {
		t.Fatal(err)
	}
	for _, reference := range []string{"../outside.json", outside, "link.json", "up/outside.json"} {
		run := readOne(t, write(t, dir+"/logs/root.json", atifReferring(reference)))
		if wantWarnings(t, run, "1 reference_outside_folder, 1 missing_child"); len(run.Agents) != 2 || len(run.Boundaries[0].Steps) != 0 {
			t.Errorf("%s was followed: %+v", reference, run.Steps)
		}
	}

	dir = copyFixtures(t)
	if err := errors.Join(os.Rename(dir+"/claude-code/s1", dir+"/moved"), os.Symlink("../moved", dir+"/claude-code/s1")); err != nil {
		t.Fatal(err)
	}
	run := readOne(t, dir+"/claude-code/s1.jsonl")
	wantWarnings(t, run, "1 reference_outside_folder, 2 missing_child")
}

func TestCyclesEnd(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/b.json", atifReferring("./a.json"))
	wantWarnings(t, readOne(t, write(t, dir+"/a.json", atifReferring("b.json"))), "1 reference_cycle")
	wantWarnings(t, readLines(t,
		`{"object":"trace.span","id":"1","parent_id":"2","span_data":{"type":"agent","name":"a"}}`,
		`{"object":"trace.span","id":"2","parent_id":"1","span_data":{"type":"agent","name":"b"}}`), "1 reference_cycle")
	wantWarnings(t, readLines(t, `{"type":"session_meta","payload":{"id":"r"}}`,
		`{"type":"event_msg","payload":{"type":"sub_agent_activity","kind":"started","agent_thread_id":"r"}}`), "1 reference_cycle")
}

func TestAnUnknownFileNamesTheCauseAndTheFormats(t *testing.T) {
	for text, cause := range map[string]string{
		"": "is empty", "# Notes\n": "not a trace", `{"name":"shop"}`: "not a trace", "\x28\xb5\x2f\xfd\x00": "compressed",
		"{'messages': []}": "Python printout", strings.Repeat("[", 1<<20): "not a trace",
	} {
		_, err := readAll(t.Context(), write(t, t.TempDir()+"/log", text), nil)
		if model.CodeOf(err) != model.CodeInvalid || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), model.List(Formats())) {
			t.Errorf("%.20q gave %v", text, err)
		}
	}
}

func TestProgressAndCancellation(t *testing.T) {
	path := generateSession(t, t.TempDir(), 4)
	var done, total int64
	if _, err := readAll(t.Context(), path, func(d, t int64) { done, total = d, t }); err != nil || done != total || done < 4<<20 {
		t.Errorf("read %d of %d: %v", done, total, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs, err := readAll(ctx, path, func(d, _ int64) { done = d; cancel() })
	if !errors.Is(err, context.Canceled) || runs != nil || done == total {
		t.Errorf("after %d bytes got %d runs and %v", done, len(runs), err)
	}
}

func TestALongLineIsReadInWholeBuffers(t *testing.T) {
	in, buffer := filler{iotest.OneByteReader(strings.NewReader("abcde"))}, make([]byte, 4)
	first, firstErr := in.Read(buffer)
	second, secondErr := in.Read(buffer)
	if first != 4 || firstErr != nil || second != 1 || !errors.Is(secondErr, io.EOF) {
		t.Errorf("the reads gave %d, %v and %d, %v", first, firstErr, second, secondErr)
	}
}

func TestClipKeepsBothEndsAndNoHalfOfAWord(t *testing.T) {
	for _, filler := range []string{"wholeword ", "支払い "} {
		clipped := clip("start "+strings.Repeat(filler, 500)+"FAIL", 200)
		rest := strings.NewReplacer(strings.TrimSpace(filler), "", " ", "").Replace(clipped)
		if len(clipped) > 200 || !utf8.ValidString(clipped) || rest != "start"+gap+"FAIL" {
			t.Errorf("got %q", clipped)
		}
	}
}

func TestARunStaysWithinItsBudget(t *testing.T) {
	b := newBuilder()
	text := strings.Repeat("word ", 4000)
	for range 4 * runBudget / len(text) {
		b.say(b.named("a"), trace.StepMessage, b.run.Started, text)
	}
	kept := 0
	for _, step := range b.finish().Steps {
		kept += len(step.Text)
	}
	if kept > runBudget || kept < runBudget/4 {
		t.Errorf("kept %d bytes of a budget of %d", kept, runBudget)
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(contents(f, filepath.Join(fixtures, sample.file)))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		runs, err := readAll(t.Context(), write(t, filepath.Join(dir, "log"), text), nil)
		if err != nil && model.CodeOf(err) != model.CodeInvalid {
			t.Fatal(err)
		}
		for _, run := range runs {
			checkShape(t, run)
		}
	})
}

func FuzzSkimmerAcceptsAllJSON(f *testing.F) {
	f.Add(`{"message":{"content":[{"type":"text","text":"a\\\"b"},1,[{}]]},"x":[true,"]"], "isMeta" : null}`)
	f.Fuzz(func(t *testing.T, text string) {
		if sound := new(claudeRecord).read(text); !sound && json.Valid([]byte(text)) {
			t.Errorf("%q was refused", text)
		}
		if quoted, _ := json.Marshal(text); unquote(string(quoted)) != string([]rune(text)) {
			t.Errorf("%s reads as %q", quoted, unquote(string(quoted)))
		}
	})
}
