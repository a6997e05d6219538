package worktree_test

import (
	"slices"
	"testing"

	"baton/model"
	"baton/storage/worktree"
)

func TestOpenAgreesWithGitWithoutRunningIt(t *testing.T) {
	r := newRepo(t)
	r.sh(`mkdir -p deep/er; git worktree add -q ../linked; ln -s repo/deep ../link
		git clone -q --separate-git-dir ../apart.git . ../apart
		git -c protocol.file.allow=always submodule -q add ../apart sub`)
	for _, name := range []string{"repo", "repo/deep/er", "repo/sub", "linked", "link", "apart"} {
		t.Run(name, func(t *testing.T) {
			there := r.beside(name)
			want := there.sh("git rev-parse --path-format=absolute --show-toplevel --git-common-dir")
			t.Setenv("PATH", "")
			if tree := there.tree(); tree.Root()+"\n"+tree.CommonDir() != want {
				t.Errorf("got %s and %s, want %s", tree.Root(), tree.CommonDir(), want)
			}
		})
	}
	if roots, err := r.tree().Worktrees(t.Context()); err != nil || !slices.Equal(roots, []string{r.dir, r.beside("linked").dir}) {
		t.Errorf("worktrees = %q, %v", roots, err)
	}
}

func TestOutsideGit(t *testing.T) {
	r := folder(t)
	tree := worktree.Open(r.dir)
	head, _ := tree.Head(t.Context())
	if files, err := tree.Files(t.Context()); err != nil || files != nil || head != "" || tree.CommonDir() != "" || !r.baseline().OutsideGit {
		t.Errorf("files %q, head %q, common dir %q, %v", files, head, tree.CommonDir(), err)
	}
}

func TestFilesStayInsideTheTree(t *testing.T) {
	r := newRepo(t)
	r.sh("echo private >../secret; ln -s ../secret link; mkfifo pipe; mkdir dir; echo x >'cafe\u0301'")
	for name, want := range map[string]string{
		"a": r.sh("git hash-object a")[:12], r.dir + "/a": r.sh("git hash-object a")[:12], "caf\u00e9": r.sh("git hash-object caf*")[:12],
		"../secret": "", r.dir + "/../secret": "", "link": "", "pipe": "", "dir": "", "missing": "",
	} {
		if got, err := r.tree().Hash(t.Context(), name); err != nil || got != want {
			t.Errorf("Hash(%q) = %q, %v; want %q", name, got, err, want)
		}
		if _, err := r.tree().ReadFile(name, 1000); (err == nil) != (want != "") {
			t.Errorf("ReadFile(%q): %v", name, err)
		}
	}
	if _, err := r.tree().ReadFile("a", 10); model.CodeOf(err) != model.CodeInvalid {
		t.Errorf("past the limit: %v", err)
	}
}

func TestHistoryFollowsRenames(t *testing.T) {
	r := newRepo(t)
	r.sh("echo x >>a; save; git mv a 'né w.md'; save; echo y >>'né w.md'; save")
	versions, err := r.tree().History(t.Context(), "né w.md")
	must(t, err)
	var sizes []int
	for _, version := range versions {
		sizes = append(sizes, len(version.Content))
	}
	if !slices.Equal(sizes, []int{81, 83, 83, 85}) || versions[0].Author != "dev" {
		t.Errorf("sizes = %v in %+v", sizes, versions)
	}
}
