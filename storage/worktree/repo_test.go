package worktree_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/model"
	"baton/storage/worktree"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true",
		"GIT_AUTHOR_NAME": "dev", "GIT_AUTHOR_EMAIL": "dev@example.com",
		"GIT_COMMITTER_NAME": "dev", "GIT_COMMITTER_EMAIL": "dev@example.com",
	} {
		os.Setenv(name, value)
	}
	m.Run()
}

// repo is a temporary repository with a sibling folder for clones and worktrees.
type repo struct {
	testing.TB
	dir string
}

func folder(t testing.TB) repo {
	parent, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	r := repo{t, filepath.Join(parent, "repo")}
	must(t, os.Mkdir(r.dir, 0o700))
	return r
}

func newRepo(t testing.TB) repo {
	r := folder(t)
	r.sh(`git init -qb main; seq 1 30 >a; seq 31 60 >b; seq 61 90 >c; echo '*.log' >.gitignore; save`)
	return r
}

// sh runs a script, in which "save" commits everything.
func (r repo) sh(script string) string {
	r.Helper()
	cmd := exec.Command("sh", "-ec", `save() { git add -A; git commit -qm "${1:-work}"; }; `+script)
	cmd.Dir = r.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repo) beside(name string) repo { return repo{r.TB, filepath.Join(r.dir, "..", name)} }
func (r repo) tree() *worktree.Tree    { return worktree.Open(r.dir) }

func (r repo) baseline() model.Baseline {
	r.Helper()
	b, err := r.tree().Baseline(r.Context())
	must(r.TB, err)
	stored, err := json.Marshal(b)
	must(r.TB, err)
	must(r.TB, json.Unmarshal(stored, &b))
	return b
}

func (r repo) wantChanges(b model.Baseline, want ...string) {
	r.Helper()
	changes, err := r.tree().Changes(r.Context(), b)
	must(r.TB, err)
	var got []string
	for _, c := range changes.Files {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Path, " ", c.Action, " ", c.Stage, " ", c.From)))
	}
	if !slices.Equal(got, want) {
		r.Errorf("changes = %q, want %q", got, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
