package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"baton/storage/storetest"
)

func TestTheOfficialTypeScriptClient(t *testing.T) {
	client := must(filepath.Abs("../../testdata/mcpclient"))
	if _, err := os.Stat(filepath.Join(client, "node_modules")); err != nil {
		t.Skip("run `npm ci` in testdata/mcpclient to run this")
	}
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		s := newSite(t, location)
		s.writeFile("webhook.txt", "charge\n")
		story := s.command()
		story.Path = must(exec.LookPath("sh"))
		story.Args = []string{"sh", "-c", `git init -q && exec node "$1"`, "sh", filepath.Join(client, "story.mjs")}
		if result := run(story); result.code != 0 || !strings.Contains(result.stdout, "ran to its end") {
			t.Fatalf("exit %d\n%s%s", result.code, result.stdout, result.stderr)
		}
		s.ok("doctor")
	})
}
