package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"baton/storage"
	"baton/storage/storetest"
)

// leak is one lower-case word, so that it stands in the search index just as it does in the text.
const leak = "zqxleakedword"

// holdsLeak searches the raw bytes of a SQLite store, or every row of a PostgreSQL one.
func (s site) holdsLeak() bool {
	if !storage.IsURL(s.store) {
		var all []byte
		for _, file := range must(filepath.Glob(s.store + "*")) {
			// Opening the file in this process would drop the locks of a connection that the test holds.
			all = append(all, must(exec.Command("cat", file).Output())...)
		}
		return bytes.Contains(all, []byte(leak))
	}
	var found bool
	err := storetest.Connect(s.t, s.store).QueryRow(`SELECT schema_to_xml(current_schema(), true, false, '')::text LIKE '%` + leak + `%'`).Scan(&found)
	return must(found, err)
}

func TestPurgeLeavesNoTraceOfTheText(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := newSite(t, location)
		s.ok("new", "--title", "bystander", "--task", "other")
		early := filepath.Join(t.TempDir(), "early.db")
		s.ok("backup", early)
		// A reader that stays connected keeps the log from being emptied when each command ends.
		reader := s.desk()
		must(reader.Version(t.Context()))

		for _, args := range [][]string{
			{"new", "--title", "Fix " + leak, "--current-state", leak, "--next-action", "Add the retry test", "--artifacts", leak + "@1",
				"--decisions", "Use " + leak + " — because " + leak, "--context", "shop"},
			{"edit", "H-2", "--why-now", leak},
			{"offer", "H-2", "--to", "executor"},
			{"repair", "H-2", "--as", "executor", "--why", leak},
			{"offer", "H-2"},
			{"accept", "H-2", "--as", "executor", "--revision", "2", "--next-action", "add a test of the retry", "--artifact", leak + "@1"},
			{"escalate", "H-2", "--why", leak},
			{"resolve", "H-2", "--why", "drop " + leak},
			{"decide", "Keep " + leak, "--why", leak, "--context", "shop"},
			{"decisions", "retire", "L-1", "--why", leak},
		} {
			s.ok(args...)
		}
		late := filepath.Join(t.TempDir(), "late.db")
		s.ok("backup", late)
		digest := must(reader.Show(t.Context(), 2)).Digest
		if refused := run(s.command("purge", "H-2", "--as", "executor")); refused.code != 1 || !s.holdsLeak() {
			t.Fatalf("an agent's purge gives %+v", refused)
		}

		s.ok("purge", "L-3")
		if report := s.ok("purge", "H-2"); !strings.Contains(report, late) || strings.Contains(report, early) {
			t.Errorf("the report should name only the later backup: %s", report)
		}
		if s.holdsLeak() {
			t.Error("the store still holds the text")
		}
		if record := must(reader.Show(t.Context(), 2)); record.Digest != digest || !record.Purged || record.State.Open() {
			t.Errorf("the handoff is now %+v", record.Handoff)
		}
		if !strings.Contains(s.ok("log", "H-2"), "purged the text of H-2") || !strings.Contains(s.ok("search", "bystander"), "H-1") {
			t.Error("the purge is not recorded, or took another handoff's words")
		}
		if !strings.Contains(s.ok("purge", "H-2"), "already purged") || !bytes.Contains(must(os.ReadFile(late)), []byte(leak)) {
			t.Error("purging again is not harmless, or a backup was changed")
		}
		s.ok("doctor")
	})
}

func TestPurgeReachesWhatTheWorkLeft(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := newSite(t, location)
		packet := strings.ReplaceAll(`{"kind": "continuation", "from": "planner", "to": "executor", "context": "shop", "current_state": "LEAK",
			"next_action": "Add the retry test", "done_criteria": ["LEAK is gone"], "postcondition": "LEAK holds", "risks": ["LEAK"],
			"verification": [{"text": "LEAK", "command": "echo LEAK; exit 1"}], "memory": {"may_write": true, "must_cite": true},
			"decisions": [{"choice": "Use LEAK", "reason": "LEAK", "topic": "LEAK cache"}, {"choice": "Use Redis", "reason": "LEAK", "topic": "LEAK cache"}],
			"expected_output_schema": {"type": "object", "required": ["LEAK"]}}`, "LEAK", leak)
		for _, line := range []string{
			"import " + s.writeFile("HANDOFF.json", packet), "offer H-1", "conflicts dismiss C-1 --why LEAK", "approve H-1 --why LEAK",
			"! accept H-1 --as executor --next-action LEAK", "reassign H-1 --to second --why LEAK", "override H-1 --to executor --why LEAK",
			"progress H-1 LEAK --as executor", "decide LEAK --why LEAK --handoff H-1 --as executor",
			"effect begin H-1 refund --what LEAK --as executor", "! effect begin H-1 refund --what LEAK --as executor",
			"effect settle H-1 refund --done --why LEAK", "effect run H-1 mail --as executor -- echo LEAK",
			"! memory write H-1 window LEAK --as executor", "memory write H-1 window LEAK --source LEAK --as executor", "memory promote H-1 window",
			"! check H-1 --run", "! submit H-1 --as executor --summary LEAK", `submit H-1 --as executor --summary LEAK --output {"LEAK":1}`,
			"send-back H-1 --why LEAK", `submit H-1 --as executor --output {"LEAK":2}`, "tick H-1 done-1",
			"tick H-1 verification-1 --override --why LEAK", "done H-1 --override --why LEAK",
			"trace review H-1 --note LEAK --correct evidence=ok --why LEAK", "purge H-1", "doctor",
		} {
			line, refused := strings.CutPrefix(line, "! ")
			if got := run(s.command(strings.Fields(strings.ReplaceAll(line, "LEAK", leak))...)); got.code > 1 || (got.code == 1) != refused {
				t.Fatalf("%s gives %+v", line, got)
			}
		}
		if s.holdsLeak() {
			t.Error("the store still holds the text")
		}
	})
}

func TestPurgeFollowsADraftThatMoved(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.ok("import", s.writeFile("HANDOFF.json", `{"context": "old", "decisions": [{"choice": "Use Redis", "reason": "it is there"}]}`))
	s.ok("decisions", "retire", "L-1", "--why", leak)
	s.ok("edit", "H-1", "--context", "new")
	if s.ok("purge", "H-1"); s.holdsLeak() {
		t.Error("the store still holds the text")
	}
}

func TestPurgingAnEntryLeavesItsHandoff(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.ok("new", "--title", "Round totals")
	s.ok("decide", "Keep "+leak, "--why", leak, "--handoff", "H-1")
	if report := s.ok("purge", "L-1"); !strings.Contains(report, "H-1, with which it was recorded") || s.holdsLeak() {
		t.Errorf("the text is still there, or the report does not name the handoff: %s", report)
	}
	if record := must(s.desk().Show(t.Context(), 1)); record.Purged || record.Packet.Title != "Round totals" {
		t.Errorf("the handoff is now %+v", record)
	}
	s.ok("doctor")
}

func TestPurgeNamesOtherHoldersOfTheText(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	token := "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	s.ok("new", "--task", "deploy", "--goal", "The deploy passes with "+token)
	s.ok("new", "--task", "deploy", "--title", "heir")
	report := s.ok("purge", "H-1")
	s.ok("new", "--title", "Fix "+leak, "--current-state", "Totals are not rounded", "--next-action", "Round the totals to cents", "--done-criteria", leak+" passes")
	s.ok("offer", "H-3", "--to", "executor")
	s.ok("shift", "hand", "--to", "day-shift")
	s.ok("new", "--like", "H-3", "--task", "task-3", "--done-criteria", "Every total has two decimals")
	s.ok("offer", "H-5")
	report += s.ok("purge", "H-3")
	for _, want := range []string{
		"H-2 holds a secret", "H-2 inherited goal", "H-4, a shift handover, quotes the title of H-3", "the offer of H-5 quotes the terms of H-3",
	} {
		if !strings.Contains(report, want) || strings.Contains(report, token) {
			t.Errorf("the report should say %q, and not the secret: %s", want, report)
		}
	}
}
