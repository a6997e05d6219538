package tracefile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/model/trace"
)

const fixtures = "../../testdata/traces"

func readOne(t *testing.T, path string) *trace.Run {
	t.Helper()
	runs, err := readAll(t.Context(), path, nil)
	if err != nil || len(runs) != 1 {
		t.Fatalf("Read(%s) gave %d runs and %v", path, len(runs), err)
	}
	checkShape(t, runs[0])
	return runs[0]
}

// checkShape asserts what every user of a run may rely on.
func checkShape(t *testing.T, run *trace.Run) {
	t.Helper()
	for i, step := range run.Steps {
		if int(step.ID) != i+1 || step.Agent < 0 || int(step.Agent) >= len(run.Agents) || (step.Call != nil) != (step.Kind == trace.StepCall) {
			t.Fatalf("step %d is %+v", i+1, step)
		}
	}
	keys := map[string]bool{}
	for _, b := range run.Boundaries {
		if keys[b.Key] || run.Step(b.Start) == nil || b.Outcome == "" || b.Outcome != trace.Returned && b.Report.Text != "" {
			t.Fatalf("boundary is %+v", b)
		}
		keys[b.Key] = true
		for _, id := range b.Steps {
			if id <= b.Start || run.Step(id).Agent != b.Receiver {
				t.Fatalf("step %d is not the receiver's in %+v", id, b)
			}
		}
	}
}

// outline gives a run's boundaries, a line each.
func outline(run *trace.Run) []string {
	var lines []string
	for _, b := range run.Boundaries {
		lines = append(lines, fmt.Sprintf("%s %s>%s %s, brief %s, report %q, last words %q",
			b.Kind, b.From, b.To, b.Outcome, b.Brief.Status, b.Report.Text, b.LastWords.Text))
	}
	return lines
}

func wantOutline(t *testing.T, run *trace.Run, want ...string) {
	t.Helper()
	if got := outline(run); !slices.Equal(got, want) {
		t.Errorf("boundaries:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantWarnings(t *testing.T, run *trace.Run, want string) {
	t.Helper()
	var got []string
	for _, warning := range run.Warnings {
		got = append(got, fmt.Sprintf("%d %s", warning.Count, warning.Kind))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("warnings are %v, want %q", run.Warnings, want)
	}
}

// calls gives a run's tool calls, a line each.
func calls(run *trace.Run) []string {
	var lines []string
	for _, step := range run.Steps {
		if c := step.Call; c != nil {
			line := fmt.Sprintf("%s %s %s %s%s", run.Name(step.Agent), c.Action, c.Status, c.Command, strings.Join(c.Paths, ","))
			if c.Exit != nil && c.Action == trace.ActionShell {
				line += fmt.Sprintf(" = %d", *c.Exit)
			}
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func write(t *testing.T, path string, lines ...string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readLines(t *testing.T, lines ...string) *trace.Run {
	t.Helper()
	return readOne(t, write(t, filepath.Join(t.TempDir(), "log"), lines...))
}

func contents(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// copyFixtures gives a copy of the fixtures that a test may change.
func copyFixtures(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(fixtures)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readAll(ctx context.Context, path string, progress Progress) ([]*trace.Run, error) {
	var runs []*trace.Run
	for run, err := range Runs(ctx, path, progress) {
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}
