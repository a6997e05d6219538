package worktree_test

import (
	"strings"
	"testing"

	"baton/model"
)

func TestChangesSinceAcceptance(t *testing.T) {
	const (
		branch   = `git checkout -qb work; `
		upstream = `git checkout -q main; echo up >>c; echo up >new; save upstream; git checkout -q work; `
		remote   = `git clone -q . ../other; (cd ../other; echo up >>c; save upstream); `
		mine     = `echo mine >>a; save mine; `
	)
	onlyMine := []string{"a modified committed"}
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"nothing":       {"", "touch a; echo x >run.log", nil},
		"every stage":   {"", mine + "echo x >>b; git add b; echo x >>c; mkdir d; echo x >d/e", []string{"a modified committed", "b modified staged", "c modified unstaged", "d/e added untracked"}},
		"deletions":     {"", "git rm -q a; save; git rm -q b; rm c", []string{"a deleted committed", "b deleted staged", "c deleted unstaged"}},
		"renames":       {"", "git mv a x; echo 1 >>x; save; git mv b y; mv c z", []string{"x renamed committed a", "y renamed staged b", "z renamed untracked c"}},
		"odd names":     {"", `echo x >'café menu.md'; save; echo y >'-"q" *.md'`, []string{`-"q" *.md added untracked`, "café menu.md added committed"}},
		"mode":          {"", "chmod +x a", []string{"a modified unstaged"}},
		"file to dir":   {"", "rm a; mkdir a; echo x >a/x", []string{"a deleted unstaged", "a/x added untracked"}},
		"link":          {"", "ln -s /nowhere l", []string{"l added untracked"}},
		"inner repo":    {"", "git clone -q . inner", []string{"inner added untracked"}},
		"staged only":   {"", "cp a ../a; echo x >>a; git add a; cp ../a a", []string{"a modified unstaged"}},
		"commit hidden": {"", mine + "git checkout -q HEAD~ -- a", []string{"a modified staged"}},
		"reverted":      {"", mine + "git revert --no-edit HEAD", nil},
		"amended":       {"", "echo x >>a; git commit -qa --amend --no-edit", onlyMine},
		"reset":         {mine, "git reset -q --hard HEAD~", onlyMine},
		"no reflog":     {"git config core.logAllRefUpdates false; rm -r .git/logs", mine, onlyMine},

		"dirt left alone": {"echo x >>a; echo x >>b; git add b; rm c; echo x >d", "", nil},
		"dirt staged":     {"echo x >>a; echo x >d", "git add -A", nil},
		"dirt committed":  {"echo x >>a; rm c; echo x >d", "save", nil},
		"dirt ignored":    {"echo x >d", "echo d >>.git/info/exclude", nil},
		"dirt with CRLF":  {`git config core.autocrlf input; printf 'x\r\n' >d`, "save", nil},
		"dirt in Latin-1": {`echo x >"$(printf 'caf\351')" || true`, "", nil},
		"dirt changed":    {"echo x >>a; echo x >d", "echo y >>a; rm d", []string{"a modified unstaged", "d deleted unstaged"}},
		"dirt discarded":  {"echo x >>a", "git checkout -q a", []string{"a modified unstaged"}},

		"rebase":               {branch, mine + upstream + "git rebase -q main", onlyMine},
		"rebase of older work": {branch + "sed -i.log 1d c; save older", mine + upstream + "git rebase -q main", onlyMine},
		"merge":                {branch + "sed -i.log 1d c; save older", mine + upstream + "git merge -q main", onlyMine},
		"edit inside a merge":  {branch, mine + upstream + "git merge -q --no-commit main; echo x >>b; git commit -qa --no-edit", []string{"a modified committed", "b modified committed"}},
		"pull":                 {remote, "git pull -q --ff-only ../other main", nil},
		"pull with rebase":     {remote, mine + "git pull -q --rebase ../other main", onlyMine},
		"pull with merge":      {remote, mine + "git pull -q --no-rebase ../other main", onlyMine},
		"edit after pull":      {remote, "git pull -q --ff-only ../other main; echo x >>c", []string{"c modified unstaged"}},
		"own branch merged":    {"", branch + mine + "git checkout -q main; git merge -q work", onlyMine},
		"own commits squashed": {branch, mine + mine + "GIT_SEQUENCE_EDITOR='sed -i.log 2s/pick/fixup/' git rebase -qi HEAD~2", onlyMine},
		"branch off main":      {branch + "echo x >>b; save older", "git checkout -qb fix main; " + mine, onlyMine},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepo(t)
			r.sh(c.before)
			b := r.baseline()
			r.sh(c.after)
			r.wantChanges(b, c.want...)
		})
	}
}

func TestRepositoryWithNoCommit(t *testing.T) {
	r := folder(t)
	r.sh("git init -q; echo x >old")
	b := r.baseline()
	r.sh("echo y >new")
	r.wantChanges(b, "new added untracked")
	r.sh("save")
	r.wantChanges(b, "new added committed")
}

func TestChangesAreReadWhereTheWorkWasAccepted(t *testing.T) {
	r := newRepo(t)
	r.sh("git worktree add -q ../linked")
	linked := r.beside("linked")
	b := linked.baseline()
	linked.sh("echo x >>a; save")
	r.sh("echo x >>b; save; echo x >>c")
	linked.sh("git rebase -q main")
	r.wantChanges(b, "a modified committed")

	elsewhere := b
	elsewhere.Host, elsewhere.Mark = "build-7", "another reflog"
	r.sh("git worktree remove ../linked")
	for want, baseline := range map[string]model.Baseline{"is gone": b, "another machine, build-7": elsewhere} {
		if _, err := r.tree().Changes(t.Context(), baseline); model.CodeOf(err) != model.CodeNotFound || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMovedRepositoryOnRenamedHostIsFound(t *testing.T) {
	r := newRepo(t)
	b := r.baseline()
	b.Host = "its-old-name"
	r.sh("echo x >>a; mv ../repo ../moved")
	r.beside("moved").wantChanges(b, "a modified unstaged")
}

func TestReadingChangesNothing(t *testing.T) {
	const snapshot = "find .git -type f | sort | xargs cksum"
	r := newRepo(t)
	b := r.baseline()
	r.sh("git mv a x; save; echo x >>b; touch -t 200001010000 c; echo x >d")
	before := r.sh(snapshot)
	changes, err := r.tree().Changes(t.Context(), b)
	must(t, err)
	for _, change := range changes.Files {
		_, err = r.tree().Diff(t.Context(), b, change)
		must(t, err)
	}
	_, err = r.tree().State(t.Context(), &b)
	must(t, err)
	r.baseline()
	if r.sh(snapshot) != before {
		t.Error("a file under .git changed")
	}
}

func TestDiff(t *testing.T) {
	r := newRepo(t)
	b := r.baseline()
	r.sh(`echo added >>a; rm b; echo hello >'é t.md'; printf 'a\0b' >bin; echo private >../secret; ln -s ../secret link; head -c 3000000 /dev/zero >big`)
	for path, want := range map[string]string{"a": "\n+added\n", "b": "\n-31\n", "é t.md": "\n+hello\n", "bin": "binary", "link": "+../secret", "big": "too large"} {
		if diff, err := r.tree().Diff(t.Context(), b, model.FileChange{Path: path}); err != nil || !strings.Contains(diff, want) {
			t.Errorf("diff of %s = %q, %v; want %q", path, diff, err, want)
		}
	}
}

func TestStateFollowsContent(t *testing.T) {
	type step struct {
		script  string
		changes bool
	}
	for _, c := range []struct {
		repo
		steps []step
	}{
		{newRepo(t), []step{{"echo x >>a", true}, {"echo y >>a", true}, {"echo x >d", true}, {"rm b", true}, {"git add -A", false}, {"save", false}, {"echo x >x.log; echo x >store.db-wal", false}}},
		{folder(t), []step{{"echo x >a", true}, {"echo x >>a", true}, {"mkdir .baton; echo x >.baton/db; echo x >store.db", false}}},
	} {
		tree := c.tree()
		tree.IgnoreStore(c.dir + "/store.db")
		for _, step := range c.steps {
			before, err := tree.State(t.Context(), nil)
			must(t, err)
			c.sh(step.script)
			if after, err := tree.State(t.Context(), nil); err != nil || (after.Digest != before.Digest) != step.changes {
				t.Errorf("%s: digest went from %s to %s, %v", step.script, before.Digest, after.Digest, err)
			}
		}
	}
}

func TestMovement(t *testing.T) {
	r := newRepo(t)
	r.sh("echo x >>a; save dropped")
	since := r.sh("git rev-parse HEAD")
	r.sh("git reset -q --hard HEAD~; echo x >>b; save first; echo x >>b; save second; echo x >d")
	moved, err := r.tree().Movement(t.Context(), nil, since)
	must(t, err)
	if moved.Ahead != 2 || moved.Dropped != 1 || moved.Commits[0].Subject != "second" || len(moved.Files) != 2 || moved.Uncommitted[0] != "d" {
		t.Errorf("moved = %+v", moved)
	}
	if moved, err := r.tree().Movement(t.Context(), nil, strings.Repeat("1", 40)); err != nil || !moved.Lost {
		t.Errorf("from an unknown commit: %+v, %v", moved, err)
	}
}
