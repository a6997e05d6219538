package stats_test

import (
	"fmt"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/desk"
	"baton/model/trace/audit"
	"baton/ui/uitest"
)

// week has a handoff on each of seven days, each in a context of its own. The second and the fifth fail.
func week(t *testing.T) *uitest.World {
	w, ctx := uitest.NewWorld(t), t.Context()
	for day := range 7 {
		receiver := []string{"executor", "注文担当"}[day%2]
		w.Now = w.Now.Add(24 * time.Hour)
		id := w.Offer("planner", receiver, uitest.Note(fmt.Sprint("Job ", day+1)))
		w.Now = w.Now.Add(time.Duration(day+1) * time.Minute)
		said := model.ReadBack{Revision: 1, NextAction: "In api/orders.go I convert the handlers remaining"}
		w.Check(w.As(receiver).Accept(ctx, id, said, desk.AcceptOptions{NoCheckout: true}))
		if day == 1 || day == 4 {
			w.Check(w.Desk.Fail(ctx, id, model.FieldVerification, "no way to tell"))
			continue
		}
		w.Check(w.As(receiver).Submit(ctx, id, model.Result{Status: model.Success}))
		w.Check(w.As("planner").Done(ctx, id, desk.Ruling{}))
	}
	return w
}

func TestTheViewAtEachSize(t *testing.T) {
	s := week(t).Open(80, 24).Press("6").Golden("stats")
	s.Press("l").Golden("stats-split").Resize(120, 36).Golden("stats-split")
}

func TestAnEmptyStoreHasNoDataAndNothingToOpen(t *testing.T) {
	s := uitest.NewWorld(t).Open(80, 24).Press("6").Golden("stats-empty").Lacks("%")
	s.Press("enter").Sees("no data in the period").Press("G").Sees("None recorded")
}

func TestEnterOpensTheHandoffsBehindAFigure(t *testing.T) {
	s := week(t).Open(80, 24).Press("6").Sees("5/7")
	s.Press("enter").Sees("Job 2", "Job 5").Lacks("Job 1")
	s.Press("6", "c").Sees("Job 7", "Job 6", "Job 5")
	s.Press("6", "l", "enter").Sees("Job 2").Lacks("Job 5")
}

func TestNarrowingAndWidening(t *testing.T) {
	s := week(t).Open(120, 36).Press("6").Sees("BY CONTEXT, 5 OF 7")
	s.Press("m").Lacks("5 OF 7").Press("l", "f").Sees("3 handoffs of 注文担当 · last 30 days", "2/3")
	s.Press("l", "G", "f").Sees("1 handoff of 注文担当 · Mar 4 00:00 to Mar 5 00:00")
	s.Press("esc", "esc").Sees("7 handoffs · last 30 days")
	s.Press("t").Type("24").Press("enter").Sees("1 handoff · last 24 hours")
}

func TestTheFiguresFollowTheStoreAndKeepTheCursor(t *testing.T) {
	s := week(t).Open(80, 24).Press("6", "j", "j", "j", "j").Sees("Handoffs escalated at least once", "0/7")
	id := s.Offer("planner", "executor", uitest.Note("Job 8"))
	s.Check(s.As("executor").Escalate(t.Context(), id, "", "may I?"))
	s.Poll().Sees("8 handoffs", "Handoffs escalated at least once", "1/8")
}

func TestAFailureModeOpensTheRunThatWasTagged(t *testing.T) {
	w := week(t)
	run, err := w.Desk.StoreTrace(t.Context(), failedrun.Run(w.Now))
	w.Check(nil, err)
	w.Check(w.Desk.EditReviews(t.Context(), audit.Edit{Subject: audit.Subject{Run: run.ID}, Tag: audit.Modes()[:1]}))
	s := w.Open(120, 36).Press("6", "G", "k", "k").Sees("Not on a handoff: T-1")
	s.Press("enter").Sees("T-1", "rescue").Lacks("FAILURE MODES (MAST)")

	w.Check(w.Desk.EditReviews(t.Context(), audit.Edit{Subject: audit.Subject{Handoff: 2}, Tag: audit.Modes()[:1]}))
	s.Poll().Press("6", "enter").Sees("1 handoff", "the run T-1").Press("enter").Sees("Job 2").Lacks("Job 5")
}
