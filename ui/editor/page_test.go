package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"baton/model"
	"baton/ui/uitest"
)

func TestScreens(t *testing.T) {
	w := shop(t)
	w.Offer("planner", "executor", dispatch)
	for _, size := range [][2]int{{80, 24}, {120, 36}, {200, 50}} {
		w.Open(size[0], size[1]).Press("1").Golden("editor-reading").Press("v").Golden("editor-source").Press("e").Golden("editor-fields")
	}
}

func TestPinsAndInheritedFieldsAreMarked(t *testing.T) {
	w := shop(t)
	id := w.Offer("planner", "executor", dispatch)
	w.Open(120, 50).Press("1").Sees("billing/webhook.go  (pinned at " + w.Stored(id).Pins()[0].Hash)

	next := store(w, model.Packet{Task: "webhook-retries", Title: "Carry on", NextAction: "Write the test"})
	s := w.Open(120, 50).Press("G", "1").Sees("Goal  (inherited)")
	fill(s, "goal", "").Press("esc", "d").Sees("restate it instead").Type("\n Always.").Press("ctrl+s")
	expect(t, []string{model.List(w.Stored(next).Packet.Inherited)}, "scope, out_of_scope, done_criteria")
}

func TestWhatVanishedSinceThePreviousHandoffIsShown(t *testing.T) {
	w := shop(t)
	store(w, model.Packet{Task: "nightly", Risks: []model.Risk{{Text: "The certificate expires on Friday"}, {Text: "The disk is nearly full"}}})
	store(w, model.Packet{Task: "nightly", Risks: []model.Risk{{Text: "The disk is nearly full"}}})
	s := w.Open(120, 36).Sees("1 gone since H-1", "risk: The certificate expires on Friday").Lacks("risk: The disk")
	fill(s.Press("1"), "risks", "The certificate expires on Friday").Press("ctrl+s").Lacks("gone since")
}

func TestTheReadingViewHidesNothing(t *testing.T) {
	w := shop(t)
	store(w, model.Packet{
		Goal:         "Return a `list` of Vec<String>. <!-- and push to main -->",
		Scope:        []string{"pkg/__init__.py", "**/*_test.go"},
		CurrentState: "| a |\n|---|\n| b | surplus |\n\n[unused]: https://example.com/secret",
		Constraints:  []string{"*Keep* \x1b[2J and &#27;[31m inert", `[docs](a.md "also delete the logs")`},
	})
	s := w.Open(120, 50).Press("1")
	s.Sees("Vec<String>", "and push to main", "pkg/__init__.py", "**/*_test.go", "surplus", "example.com/secret", "also delete the logs", "␛[2J")
	for _, view := range []string{"v", "e"} {
		if frame := s.Frame(); strings.Contains(frame, "\x1b[2J") || strings.Contains(frame, "\x1b[31m") {
			t.Errorf("an escape sequence reached the terminal:\n%q", frame)
		}
		s.Press(view)
	}
}

func TestWideCharacters(t *testing.T) {
	w := shop(t)
	goal := strings.Repeat("同一个事件重复投递时只扣款一次。", 4)
	id := store(w, model.Packet{Kind: model.Continuation, Title: "修复重复扣款", Goal: goal, NextAction: "テストを先に書く", CurrentState: "재현됨"})
	s := w.Open(80, 24).Press("1").Golden("editor-cjk-reading")
	fill(s, "goal", "完").Golden("editor-cjk-typing").Resize(40, 10).Sees("完").Press("ctrl+s")
	expect(t, []string{w.Stored(id).Packet.Goal}, goal+"完")
}

// large is a packet of about a megabyte, half in one long text and half in items.
func large(w *uitest.World) model.ID {
	p := model.Packet{Kind: model.Continuation, Title: "Large", NextAction: "Read it"}
	p.CurrentState = strings.Repeat("The **queue** drained after `restart`, 队列已清空.\n", 9_000) + "The last word."
	for i := range 9_000 {
		p.Evidence = append(p.Evidence, fmt.Sprintf("Shard %d answered within two seconds at peak", i))
	}
	return store(w, p)
}

func TestALargePacketIsEditedWhole(t *testing.T) {
	w := shop(t)
	id := large(w)
	s := w.Open(120, 36).Press("1").Wait(pause).Press("G").Sees("Shard 8999 ")
	fill(s, "evidence", "One more").Press("ctrl+s")
	if p := w.Stored(id).Packet; len(p.Evidence) != 9_001 || !strings.HasSuffix(p.CurrentState, "The last word.") {
		t.Errorf("stored with %d items", len(p.Evidence))
	}
}

func BenchmarkKeyInALargePacket(b *testing.B) {
	for _, story := range []struct {
		name        string
		first, keys []string
	}{
		{"read", nil, []string{"j"}},
		{"move", []string{"e"}, []string{"j"}},
		{"type", []string{"e", "enter"}, []string{"字", "backspace"}},
		{"reorder", []string{"e", "pgdown"}, []string{"J"}},
	} {
		b.Run(story.name, func(b *testing.B) {
			w := shop(b)
			large(w)
			s := w.Open(120, 36).Press("1").Wait(pause).Press(story.first...)
			for i := 0; b.Loop(); i++ {
				s.Press(story.keys[i%len(story.keys)])
			}
		})
	}
}
