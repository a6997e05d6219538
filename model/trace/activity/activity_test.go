package activity

import (
	"fmt"
	"testing"
	"time"

	"baton/model/trace/compose"
)

func logOf(command string, exit int, output string) Log {
	agent := compose.Start("main", "ask", time.Time{})
	agent.Shell(command, exit, output)
	return NewIndex(agent.Run()).All
}

func TestChecksAndTheirResults(t *testing.T) {
	for _, c := range []struct {
		command string
		exit    int
		output  string
		want    string
	}{
		{"go test ./...", 0, "", "[tests passed]"},
		{"cd api && FOO=1 timeout 60 uv run pytest -q", 1, "", "[tests failed]"},
		{`bash -lc "npm run test:unit"`, 0, "", "[tests passed]"},
		{"python3 -m unittest", 0, "", "[tests passed]"},
		{"go test ./... 2>&1 | tail -5", 0, "--- FAIL: TestX\nFAIL", "[tests failed]"},
		{"npx jest | tail", 0, "Tests: \x1b[31m2 failed\x1b[0m, 5 passed", "[tests failed]"},
		{"cargo test | tail", 0, "test result: ok. 5 passed; 0 failed", "[tests passed]"},
		{"go test ./... | grep FAIL", 1, "", "[tests ]"},
		{"pytest || true", 0, "", "[tests ]"},
		{"go vet ./... && go test ./...", 0, "", "[lint passed tests passed]"},
		{"go vet ./... && go test ./...", 1, "--- FAIL: TestX", "[lint  tests failed]"},
		{"go test ./... && git push", 1, "ok  \tshop\t0.1s\nrejected", "[tests passed]"},
		{"./scripts/all.sh", 0, "12 passed in 0.4s", "[tests passed]"},
		{"make check", 2, "", "[checks failed]"},
		{"npx tsc --noEmit", 0, "", "[type check passed]"},
		{"time go test ./...", 1, "", "[tests failed]"},
		{`out=$(go test ./... 2>&1); echo "$out"`, 0, "FAIL\tshop", "[tests failed]"},
		{"uv run --extra dev pytest -k add", 0, "", "[tests passed]"},
		{"pnpm vitest run", 0, "", "[tests passed]"},
		{"meson test -C out", 0, "12 passed", "[tests passed]"},
		{"mvn -q clean install", 0, "", "[checks passed]"},
		{"./gradlew build -x test", 0, "", "[build passed]"},
		{"cargo test --no-run", 0, "", "[]"},
		{"command -v pytest", 0, "/usr/bin/pytest", "[]"},
		{"npm install jest", 0, "", "[]"},
		{`echo "go test ./..."; cat test.log`, 0, "12 passed", "[]"},
		{`git commit -m "make test pass"`, 0, "", "[]"},
	} {
		var got []string
		for _, check := range logOf(c.command, c.exit, c.output).Checks {
			got = append(got, fmt.Sprint(check.Kind, " ", check.Status))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s gave %v, want %s", c.command, got, c.want)
		}
	}
}

func TestFilesTouchedByTheShell(t *testing.T) {
	for command, want := range map[string]string{
		"cat a.go | head -n 20":                "[a.go] [] false",
		"sed -n '1,40p' /srv/shop-api/a.go":    "[a.go] [] false",
		"cd api && sed -i 's/a/b/' orders.go":  "[] [api/orders.go] false",
		"cat > b.go <<'E'\nrm c.go\nE":         "[] [b.go] false",
		"ls > /dev/null 2>&1; rm -rf build":    "[] [] false",
		"echo x > $OUT":                        "[] [] true",
		`touch my\ notes.go | tee a.go`:        "[] [a.go my notes.go] false",
		"find . -name '*.go' | xargs wc -l":    "[] [] false",
		"for f in a b; do gofmt -w $f; done":   "[] [] true",
		"mkdir -p api && cp a.go api/a.go":     "[] [api/a.go] false",
		"Get-ChildItem | % { $_.Name } ) oops": "[] [] true",
	} {
		log := logOf(command, 0, "")
		paths := func(touches []Touch) (names []string) {
			for _, touch := range touches {
				names = append(names, touch.Path)
			}
			return names
		}
		if got := fmt.Sprint(paths(log.Reads), paths(log.Writes), len(log.Opaque) > 0); got != want {
			t.Errorf("%s read, wrote and hid %s, want %s", command, got, want)
		}
	}
}

func TestPathsOnWindows(t *testing.T) {
	agent := compose.Start("main", "ask", time.Time{})
	agent.Run().Dir = `C:\shop`
	agent.Shell(`cat api\orders.go "C:\shop\db\a.go"`, 0, "")
	if reads := NewIndex(agent.Run()).All.Reads; len(reads) != 2 || reads[0].Path != "api/orders.go" || reads[1].Path != "db/a.go" {
		t.Errorf("read %+v", reads)
	}
}

func TestCovers(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"go test -v ./billing/", "go test ./billing/..."}:          true,
		{"go test ./...", "go test ./billing/..."}:                  true,
		{"npm run test", "npm test"}:                                true,
		{"pytest", "pytest tests/test_a.py"}:                        true,
		{"go test ./orders/", "go test ./billing/..."}:              false,
		{"go test ./billing/", "go test ./..."}:                     false,
		{"go test ./billing/ -run TestOne", "go test ./billing/"}:   false,
		{"pytest tests/test_a.py", "pytest"}:                        false,
		{"go test ./billing/", "go test -race ./billing/"}:          false,
		{"go vet ./...", "go test ./..."}:                           false,
		{"go test -count=1 ./billing/", "go test -v ./billing/..."}: true,
	} {
		if got := Covers(pair[0], pair[1]); got != want {
			t.Errorf("%q covers %q: %v, want %v", pair[0], pair[1], got, want)
		}
	}
}
