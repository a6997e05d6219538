package toolrule

import (
	"slices"
	"testing"
)

func TestCovers(t *testing.T) {
	grant := NewGrant([]string{
		"Read", "Edit(/billing/**)", "Bash(go test:*)", "Bash(make lint)", "Bash(pytest *)", "git status",
		"mcp__github", "WebFetch(domain:*.example.com)", "web_search", "Broken(",
	})
	for claim, want := range map[string]bool{
		"Read WebFetch": false, "read": true, "Grep": true, "Read(docs/**)": true,
		"Edit": false, "Edit(billing/webhook.go)": true, "Write(./billing/x/**)": true, "Edit(billing/../go.mod)": false,
		"go test": true, "`go test ./...`": true, "Bash(go test ./x)": true, "Bash(go test *)": true, "Bash(go test)": true,
		"Bash": false, "bash": false, "Bash(*)": false, "Bash(go:*)": false, "go": false, "go testify": false,
		"Bash(go test && git push)": false, "git push": false, "git status -s": true,
		"make lint": true, "Bash(make lint:*)": false, "pytest": true,
		"mcp__github__list_issues": true, "mcp__github__*": true, "mcp__githubby__x": false, "mcp__*": false,
		"WebFetch": false, "WebFetch(domain:docs.example.com)": true, "WebSearch": true, "web search": true,
		"Broken(": false, "": false,
	} {
		if got := grant.Covers(claim); got != want {
			t.Errorf("Covers(%q) = %v, want %v", claim, got, want)
		}
	}
}

func TestUngranted(t *testing.T) {
	grant := NewGrant([]string{
		"Bash(go test:*)", "Bash(git * main)", "Edit(/billing/**)", "Edit(*.md)", "Read(~/notes)", "Read(//etc/hosts)",
		"WebFetch(domain:example.com)", "Agent(Explore)",
	})
	shell := func(line string) Call { return Call{Tool: "Bash", Command: line} }
	file := func(tool, name string) Call { return Call{Tool: tool, Path: name, Root: "/r[1]", Home: "/home/u"} }
	for _, c := range []struct {
		call Call
		want []string
	}{
		{shell("go test ./... 2>&1"), nil},
		{shell(`cd billing && CGO_ENABLED=0 timeout 30 go  "test" -run 'A|B'`), nil},
		{shell("bash -lc 'go test'"), nil},
		{shell("git checkout main"), nil},
		{shell("go testify"), []string{"Bash(go testify)"}},
		{shell("go test | tee out; rm x"), []string{"Bash(tee out)", "Bash(rm x)"}},
		{shell("go test $(cat list) `pwd` <(ls)"), []string{"Bash(cat list)", "Bash(pwd)", "Bash(ls)"}},
		{shell("sh -c 'go test; make'"), []string{"Bash(make)"}},
		{shell("for d in a b; do make $d; done"), []string{"Bash(make $d)"}},
		{shell("go test 'open"), []string{"Bash(go test 'open)"}},
		{file("Write", "/r[1]/billing/a/b.go"), nil},
		{file("apply_patch", "docs/deep/x.md"), nil},
		{file("Edit", "billing/../go.mod"), []string{"Edit(billing/../go.mod)"}},
		{file("Edit", "/other/x.md"), []string{"Edit(/other/x.md)"}},
		{file("Grep", "/home/u/notes/a"), nil},
		{file("Read", "/etc/hosts"), nil},
		{file("Read", "/r[1]/a.go"), []string{"Read(a.go)"}},
		{Call{Tool: "WebFetch", Target: "https://Example.com/a"}, nil},
		{Call{Tool: "WebFetch", Target: "https://example.org"}, []string{"WebFetch(https://example.org)"}},
		{Call{Tool: "Task", Target: "Explore"}, nil},
		{Call{Tool: "WebSearch"}, []string{"WebSearch"}},
	} {
		if got := grant.Ungranted(c.call); !slices.Equal(got, c.want) {
			t.Errorf("Ungranted(%+v) = %q, want %q", c.call, got, c.want)
		}
	}
}

func TestSplit(t *testing.T) {
	got := Split("Read, Bash(a, b; c);Edit,")
	if want := []string{"Read", "Bash(a, b; c)", "Edit"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
