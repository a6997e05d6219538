package review_test

import (
	"context"
	"iter"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace"
	"baton/storage/worktree"
	"baton/ui/uitest"
)

// slowLog lets a story act while its log is half read.
type slowLog struct {
	desk.Logs
	halfway func()
}

func (l *slowLog) Runs(ctx context.Context, _ string, progress func(done, total int64)) iter.Seq2[*trace.Run, error] {
	return func(yield func(*trace.Run, error) bool) {
		progress(1, 2)
		l.halfway()
		yield(failed(), ctx.Err())
	}
}

func TestAnImportShowsProgressAndCanBeCancelled(t *testing.T) {
	w, log := uitest.NewWorld(t), &slowLog{}
	w.Desk = desk.New(desk.Options{Store: w.Store, Tree: worktree.Open(w.Dir), Logs: log, Actor: model.Actor{Name: "sam"}})
	s := w.Open(80, 24)
	log.halfway = func() { s.Sees("Importing big.jsonl", "50%").Press("esc") }
	s.Press("4", "i").Type("big.jsonl\n").Wait(0).Sees("Import cancelled", "No run has been imported")
}
