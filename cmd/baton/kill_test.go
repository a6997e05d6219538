package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
)

const (
	filesPerImport   = 6
	decisionsPerFile = 5
)

var handoffID = regexp.MustCompile(`H-\d+`)

func TestKillsLoseNothingAcknowledged(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := newSite(t, location)
		var acknowledged []string
		var whole time.Duration
		for round := range storetest.Rounds(20, 200) + 1 {
			args := append([]string{"import"}, s.handoffFiles(round)...)
			if round%4 == 3 {
				args = []string{"escalate", "H-1", "--why", fmt.Sprint("question ", round)}
			}
			if begun := time.Now(); round == 0 { // the first is left to finish, to learn when to kill the others
				acknowledged = handoffID.FindAllString(s.ok(args...), -1)
				whole = time.Since(begun)
				s.ok("offer", "H-1", "--to", "executor")
				continue
			}
			acknowledged = append(acknowledged, s.killAfter(rand.N(whole), args)...)
			run(s.command("resolve", "H-1", "--why", fmt.Sprint("answer ", round))) // refused if the escalation was killed in time
		}

		storetest.Verify(t, storetest.Open(t, location))
		d := s.desk()
		for _, id := range acknowledged {
			must(d.Show(t.Context(), must(model.ParseID(id))))
		}
		for _, row := range must(d.List(t.Context(), desk.Filter{})) {
			entries := must(d.Entries(t.Context(), desk.EntryFilter{Handoff: row.ID}))
			resolved := must(d.Events(t.Context(), desk.EventFilter{Handoff: row.ID, Types: []model.EventType{model.EventResolved}}))
			if len(entries) != decisionsPerFile+len(resolved) {
				t.Errorf("%s is half there: it has %d ledger entries", row.ID, len(entries))
			}
		}
	})
}

func (s site) handoffFiles(round int) []string {
	var names []string
	for file := range filesPerImport {
		var text strings.Builder
		text.WriteString("# Retries\n\n## Current state\nParsed.\n\n## Next action\nAdd the retry test\n\n## Decisions\n")
		for decision := range decisionsPerFile {
			fmt.Fprintf(&text, "- Use shard %d — because it is idle\n", decision)
		}
		names = append(names, s.writeFile(fmt.Sprintf("handoff-%d-%d.md", round, file), text.String()))
	}
	return names
}

// killAfter gives the handoffs that the command had reported by the time it died.
func (s site) killAfter(delay time.Duration, args []string) (reported []string) {
	cmd := s.command(args...)
	stdout := bufio.NewScanner(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	defer time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }).Stop()
	for stdout.Scan() {
		reported = append(reported, handoffID.FindAllString(stdout.Text(), 1)...)
	}
	_ = cmd.Wait()
	return reported
}
