package worktree_test

import "testing"

// BenchmarkCheck is what one `baton check` asks of git, in a repository of 10,000 files with 20 changed.
func BenchmarkCheck(b *testing.B) {
	r := newRepo(b)
	r.sh(`for d in $(seq 100); do mkdir $d; for f in $(seq 100); do echo $d.$f >$d/$f; done; done
		find [0-9]* -type f -exec touch -t 200001010000 {} +; git config gc.auto 0; save`)
	baseline, tree := r.baseline(), r.tree()
	r.sh("for f in $(seq 10); do echo x >>1/$f; save; done; for f in $(seq 10); do echo x >>2/$f; done")
	for b.Loop() {
		_, err := tree.Changes(b.Context(), baseline)
		must(b, err)
		_, err = tree.State(b.Context(), &baseline)
		must(b, err)
	}
}
