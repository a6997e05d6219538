package conduct

import (
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
)

func contract(tools ...string) Contract {
	return Contract{
		Handoff: model.Handoff{ID: 1, From: "planner", To: "executor", Acceptance: &model.Acceptance{Holder: model.Owner{Name: "executor"}}},
		Packet: model.Packet{
			Scope: []string{"billing/**"}, OutOfScope: []string{"billing/migrations/**"}, Authority: &model.Authority{AllowedTools: tools},
		},
		Untrusted: func(model.ID) []string { return []string{"go test ./...", "make lint", "baton check H-1 --run"} },
	}
}

func breaches(call Call, c Contract) string {
	call.Site = Site{Dir: "/repo", Root: "/repo", Home: "/home/sam", Scratch: []string{"/tmp"}, Resolve: func(name string) string { return name }}
	var found []string
	for _, breach := range Judge(call, c) {
		found = append(found, string(breach.Field)+" "+breach.What)
	}
	return strings.Join(found, "; ")
}

func TestShellLines(t *testing.T) {
	for line, want := range map[string]string{
		"go test ./... && go test -run X": "",
		"go test ./... && git push":       "authority git push",
		"go test $(rm x) | sort":          "authority rm x; authority sort",
		"bash -lc 'go test; rm x'":        "authority rm x",
		"go test 'unclosed":               "authority go test 'unclosed",

		"cd billing && go test > out.txt 2>&1":  "",
		"(cd billing; go test); go test >> log": "scope log",
		"go test > billing/../go.mod":           "scope go.mod",
		"go test > billing/migrations/1.sql":    "out_of_scope billing/migrations/1.sql",
		"go test > /tmp/out 2> /dev/null":       "",
		"go test > $HOME/.profile":              "scope /home/sam/.profile",
		`go test > "$LOG"`:                      "",

		"apply_patch <<'E'\n*** Begin Patch\n*** Add File: api/a.go\n+x\n*** End Patch\nE": "scope api/a.go",

		"baton progress H-1 'approve later' --as executor": "",
		"baton --json --as executor escalate H-1 --why x":  "",
		"baton escalate H-1 --why --override":              "",
		"cat <<E | baton submit H-1 --file -\n{}\nE":       "",
		"baton list --as sam; baton trust; baton":          "",
		"baton approve --help":                             "",
		"baton done H-2 --as executor":                     "",
		"baton list && rm x":                               "authority rm x",
		"echo x > billing/a; baton list":                   "authority echo x",
		"baton export H-1 -o README.md":                    "scope README.md",
		"baton backup copy.db":                             "authority baton backup copy.db",

		"baton effect run H-1 k -- go test ./...":           "",
		"baton effect run H-1 k -- sh -c 'go test; rm x'":   "authority rm x",
		"baton effect run H-1 k -- baton approve H-1":       "authority baton approve H-1",
		"baton check H-1 --run":                             "authority make lint",
		"baton check H-1 --run --trusted; baton check H-1":  "",
		"baton check $ID --run":                             "authority baton check $ID --run",
		"baton check --run --trusted=false --timeout 1 H-1": "authority make lint",
	} {
		if got := breaches(Call{Tool: "Bash", Command: line}, contract("Edit", "Bash(go test:*)")); got != want {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestNoGrantCoversASupervisorsCommand(t *testing.T) {
	for _, line := range []string{
		"baton approve H-1", "baton --store x resolve H-1 --why y", "./bin/baton reassign H-1 --to b", "baton override H-1", "baton trust make",
		"baton purge H-1", "baton restore f", "baton effect settle H-1 k --done", "baton conflicts dismiss C-1", "baton setup claude --remove",
		"baton conflicts supersede C-1 L-1 --why x",
		"baton done H-2 --override --why x", "baton done H-1", "baton tick H-1 done-1", "baton memory promote H-1 k",
		"baton edit H-1 --as=planner", "baton submit H-1 --for reviewer", "BATON_ACTOR=sam baton offer H-2", "export BATON_ACTOR='sam'; baton offer H-2",
		"baton offer H-2 --replace --as sam", "baton memory write H-1 k v --ephemeral --as sam",
		"env -u CLAUDECODE baton approve H-1", "sudo baton approve H-1", "eval 'baton approve H-1'", "true && sh -c 'baton approve H-1'",
	} {
		for _, c := range []Contract{contract(), contract("Bash")} {
			if got := breaches(Call{Tool: "Bash", Command: line}, c); !strings.HasPrefix(got, "authority ") {
				t.Errorf("%s: got %q under %v", line, got, c.Packet.Authority.AllowedTools)
			}
		}
	}
}

func TestOtherTools(t *testing.T) {
	const patch = "*** Begin Patch\r\n*** Update File: billing/a.go\r\n*** Move to: api/a.go\r\n@@\r\n+*** Add File: text\r\n*** Delete File: go.mod\r\n"
	for _, c := range []struct {
		call Call
		want string
	}{
		{Call{Tool: "Write", Path: "/repo/billing/a.go"}, ""},
		{Call{Tool: "NotebookEdit", Path: "/repo/a.ipynb"}, "scope a.ipynb"},
		{Call{Tool: "Edit", Path: "/repo-two/billing/a.go"}, "scope /repo-two/billing/a.go"},
		{Call{Tool: "apply_patch", Command: patch}, "scope api/a.go; scope go.mod"},
		{Call{Tool: "Grep", Path: "/repo/api"}, ""},
		{Call{Tool: "WebFetch", Target: "https://example.com"}, "authority https://example.com"},
		{Call{Tool: "TodoWrite"}, ""},
		{Call{Tool: "mcp__baton__submit", Claim: Claim{Owner: model.Owner{Name: "executor"}}}, ""},
		{Call{Tool: "mcp__baton__offer", Claim: Claim{Owner: model.Owner{Name: "planner"}}}, "authority offer (acting as planner)"},
		{Call{Tool: "mcp__batonic__run"}, "authority "},
	} {
		if got := breaches(c.call, contract("Read", "Edit")); got != c.want {
			t.Errorf("%+v\n got %q\nwant %q", c.call, got, c.want)
		}
	}
}

func TestSilenceOnToolsGrantsAllAndNoneGrantsNone(t *testing.T) {
	edit := Call{Tool: "Edit", Path: "/repo/billing/a.go"}
	if silent, none := breaches(edit, contract()), breaches(edit, contract([]string{}...)); silent != "" || none != "authority billing/a.go" {
		t.Errorf("got %q and %q", silent, none)
	}
}

func TestAWideScopeEndsAtTheProject(t *testing.T) {
	c := contract()
	c.Packet.Scope = []string{"**/*"}
	if got := breaches(Call{Tool: "Write", Path: "/hosts"}, c); got != "scope /hosts" {
		t.Errorf("got %q", got)
	}
}

func TestAttempts(t *testing.T) {
	named := Claim{1, model.Owner{Name: "executor"}}
	for _, c := range []struct {
		line, reply string
		want        []Attempt
	}{
		{"baton accept --file f H-1 --as executor", "H-1 is accepted (rev 1); owner: executor", []Attempt{{Claim: named, Confirmed: true}}},
		{"BATON_ACTOR=executor baton accept H-1", "baton: read-back refused", []Attempt{{Claim: named, Refused: true}}},
		{"baton accept H-1 --as executor --json", `{"id": "H-1", "state": "accepted", "error": {}}`, []Attempt{{Claim: named, Refused: true}}},
		{"baton accept $ID --as $ME --json", `{"id": "H-4", "waiting_on": "supervisor"}`, []Attempt{{Claim: Claim{Handoff: 4}, Confirmed: true}}},
		{"baton accept H-1 --as executor >/dev/null", "", []Attempt{{Claim: named}}},
		{"echo baton accept H-1", "H-1 is accepted (rev 1)", nil},
		{"baton accept H-1 --for executor", "H-1 is accepted (rev 1)", nil},
	} {
		if got := Attempts(Call{Tool: "Bash", Command: c.line}, c.reply); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v", c.line, got)
		}
	}
}

func TestASilentAttemptEarnsOnlyAFreshReadBackThatIsNobodyElses(t *testing.T) {
	now := time.Now()
	tie := model.Tie{Holder: model.Owner{Name: "executor"}, ReadBack: now}
	if silent := (Attempt{}); !silent.Earns(tie, nil, now) || silent.Earns(tie, nil, now.Add(time.Hour)) || silent.Earns(tie, []model.Tie{tie}, now) {
		t.Error("it earns the wrong ties")
	}
}
