package timeline_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"baton/model"
	"baton/model/desk"
	"baton/ui/uitest"
)

const reasoned = uitest.Webhook + `
## Decisions
- Deduplicate on event id — because the provider reuses it across retries

## Dead ends
- In-memory cache of ids — because it is lost on restart
`

// relay has a task pass from planner to executor, who reports, decides and submits.
func relay(t testing.TB) (*uitest.World, model.ID) {
	w := uitest.NewWorld(t)
	ctx, later := w.Context(), func() { w.Now = w.Now.Add(7 * time.Minute) }
	w.WriteFile("billing/webhook.go", "package billing\n")
	id := w.Offer("planner", "executor", reasoned)
	later()
	w.Check(w.As("executor").Accept(ctx, id, w.ReadBack(id), desk.AcceptOptions{}))
	later()
	w.Check(w.As("executor").Progress(ctx, id, model.Step{Text: "重複チェックを追加した", Status: model.StepDone}))
	w.Check(w.As("executor").Decide(ctx, desk.Decision{Handoff: id, Choice: "Keep ids in Postgres", Reason: "it survives restarts", Topic: "id store"}))
	later()
	w.Check(w.As("executor").Submit(ctx, id, model.Result{Status: model.Success, Summary: "Charges are looked up by event id."}))
	return w, id
}

func entries(w *uitest.World) []model.Entry {
	all, err := w.Desk.Entries(w.Context(), desk.EntryFilter{})
	w.Check(nil, err)
	return all
}

func TestLanesShowWhoOwnedTheWork(t *testing.T) {
	w, _ := relay(t)
	s := w.Open(200, 50).Press("2").Sees("2 decisions · 1 dead end · 1 change of owner", "because the provider reuses it", "claimed").Golden("timeline")
	s.Resize(120, 36).Golden("timeline").Resize(80, 24).Golden("timeline")
}

func TestFiltersNarrowBySortAuthorAndText(t *testing.T) {
	w, _ := relay(t)
	s := w.Open(120, 36).Press("2", "f").Type("decision").Press("tab", "enter").Sees("2 of 10: decision", "Keep ids", "Deduplicate").Lacks("In-memory")
	s.Press("w").Type("planner").Press("tab", "enter").Sees("1 of 10: decision · by planner").Lacks("Keep ids")
	s.Press("/").Type("nowhere").Press("enter").Sees("Nothing matches").Press("P").Sees("select a decision")
	s.Press("esc").Sees("In-memory", "offered rev 1").Press("l").Sees("3 of 10: entries that hold")
}

func TestEntriesAreAddedPinnedSupersededAndRetired(t *testing.T) {
	w, _ := relay(t)
	s := w.Open(120, 36).Press("2", "d").Type("Retry three times, because the provider does (topic: retries)").Press("enter").Sees("Recorded L-4")
	s.Press("P").Sees("pinned L-4", "pinned, so every brief has it")
	s.Press("S").Type("Retry five times").Press("enter").Sees("Why?").Type("three was too few").Press("enter").Sees("superseded L-4", "pinned L-5")
	s.Press("-").Type("retries are gone").Press("enter").Sees("retired L-5").Press("P").Sees("L-5 is already retired")
	s.Press("+", "down", "enter").Type("go: 1.26").Press("enter").Sees("requires: go: 1.26")
	all := entries(w)
	if first := all[3]; first.Choice != "Retry three times" || first.Reason != "the provider does" || first.Topic != "retries" || first.SupersededBy != 5 {
		t.Errorf("L-4 is %+v", first)
	}
	if second := all[4]; second.Reason != "three was too few" || second.Topic != "retries" || second.Status != model.EntryRetired {
		t.Errorf("L-5 is %+v", second)
	}
}

func TestAConflictShowsBothSidesAndIsDismissed(t *testing.T) {
	w, id := relay(t)
	w.Check(w.As("reviewer").Decide(w.Context(), desk.Decision{Handoff: id, Choice: "Keep ids in Redis", Reason: "it is faster", Topic: "id store"}))
	s := w.Open(80, 24).Press("2").Sees("! 1 open conflict", "why: it survives restarts", "why: it is faster").Golden("timeline-conflict")
	s.Press("s").Type("dismiss").Press("enter").Type("one is a cache").Press("enter").Sees("dismissed").Lacks("open conflict")
}

func TestEffectsAndMemoryAreSettledWhereTheyStand(t *testing.T) {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "executor", uitest.Note("Convert the handlers")+"\n## Memory\n- May write: yes\n")
	w.Check(w.As("planner").BeginEffect(w.Context(), id, "deploy-7", "deploy to staging"))
	w.Check(w.As("planner").WriteMemory(w.Context(), id, desk.MemoryWrite{Key: "port", Value: "8443"}))
	supervisor := w.Desk
	w.Desk = w.As("executor")
	w.Open(120, 36).Press("2").Sees("advisory memory port").Press("s").Sees("only its writer").Lacks("8443")
	w.Desk = supervisor
	s := w.Open(120, 36).Press("2").Sees("1 effect in doubt", "to promote", "8443").Press("s", "enter", "y").Sees("promoted the memory port")
	s.Press("k", "s", "down", "enter").Type("nothing in the log").Press("enter").Sees("as not done").Lacks("in doubt")
}

func TestOthersWritesLeaveTheCursorAlone(t *testing.T) {
	w, id := relay(t)
	s := w.Open(120, 36).Press("2", "g", "j", "j", "j", "j")
	const selected = "executor read back rev 1, and it matched"
	w.Check(w.As("planner").Decide(w.Context(), desk.Decision{Handoff: id, Choice: "Ship on Friday", Reason: "the freeze ends"}))
	s.Poll().Sees("Ship on Friday").Press("enter").Sees("Event 5", selected)
}

func TestPurgedTextLeavesAnOpenTimeline(t *testing.T) {
	w, _ := relay(t)
	s := w.Open(120, 36).Press("2").Sees("Keep ids in Postgres")
	w.Check(w.Desk.Purge(w.Context(), "H-1"))
	s.Poll().Sees("decided: (purged)").Lacks("Postgres", "survives")
}

// crowd has many agents each add entries to one context.
func crowd(t testing.TB, agents, events int) *uitest.World {
	w := uitest.NewWorld(t)
	id := w.Offer("planner", "worker-1", uitest.Note("Convert the handlers"))
	w.Check(nil, w.Store.Write(w.Context(), func(tx desk.Tx) error {
		h, err := tx.Handoff(id)
		for i := 0; i < events && err == nil; i++ {
			w.Now = w.Now.Add(time.Minute)
			name := fmt.Sprint("worker-", 1+i/2%agents)
			var change model.Change = model.Progressed{Status: model.StepDone, Text: fmt.Sprint("converted handler ", i)}
			if i%2 == 0 {
				change = model.Offered{Revision: 1, From: "planner", To: name}
			}
			err = tx.Append(&model.Event{Stamp: model.Stamp{By: model.Actor{Name: name}, At: w.Now}, Handoff: id, Task: h.Task, Context: h.Context, Change: change})
		}
		return err
	}))
	return w
}

func TestManyAgentsShareTheLanesNearTheCursor(t *testing.T) {
	s := crowd(t, 24, 48).Open(80, 24).Press("2").Golden("timeline-crowd").Press("g").Sees("w1", "worker-1,")
	for _, size := range [][2]int{{40, 10}, {200, 50}} {
		for range 50 {
			s.Resize(size[0], size[1]).Press("j").Text()
		}
	}
}

// BenchmarkLongTimeline times a key and its frame, in colour, in a context of 20,000 events by 40 agents.
func BenchmarkLongTimeline(b *testing.B) {
	lipgloss.SetColorProfile(termenv.TrueColor)
	b.Cleanup(func() { lipgloss.SetColorProfile(termenv.Ascii) })
	s := crowd(b, 40, 20_000).Open(200, 50).Press("2")
	for name, presses := range map[string][]string{"move": {"k"}, "page": {"pgup"}, "jump": {"g", "G"}, "filter": {"h"}} {
		b.Run(name, func(b *testing.B) {
			s.Press("G")
			var times []time.Duration
			for b.Loop() {
				times = append(times, s.Time(presses[len(times)%len(presses)]))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
