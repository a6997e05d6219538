package editor_test

import (
	"strings"
	"testing"

	"baton/model"
)

// editWith makes $EDITOR a sed script.
func editWith(t *testing.T, script string) {
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", `f() { sed '`+script+`' "$1" >"$1.new" && mv "$1.new" "$1"; }; f`)
}

func TestTheWholePacketGoesThroughTheEditor(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	editWith(t, "")
	s := w.Open(120, 36).Press("1", "E").Sees("Nothing was changed")
	editWith(t, "s/Eleven/Twelve/")
	s.Press("E").Sees("Twelve customers", "● unsaved").Press("s")
	expect(t, []string{w.Stored(id).Packet.WhyNow}, "Twelve customers were charged twice on Tuesday.")
}

func TestAParseErrorReturnsToTheTextEvenAfterAKill(t *testing.T) {
	w := shop(t)
	id := w.Draft("planner", dispatch)
	editWith(t, "s/Eleven/Twelve/; s/^to: executor/deadline: soonish/")
	w.Open(80, 24).Press("1", "E").Sees("Not taken", "deadline: soonish").Golden("editor-unread").Wait(pause)

	editWith(t, "/soonish/d")
	w.Open(80, 24).Press("1").Sees("deadline: soonish").Press("enter").Lacks("Not taken").Press("s")
	expect(t, []string{w.Stored(id).Packet.WhyNow}, "Twelve customers were charged twice on Tuesday.")
}

func TestALongFieldOpensInTheEditor(t *testing.T) {
	w := shop(t)
	long := strings.Repeat("a line\twith a tab\n", 200)
	id := store(w, model.Packet{CurrentState: long + "old end"})
	editWith(t, "s/old end/new end/")
	fill(w.Open(120, 36).Press("e"), "current", "").Sees("201 lines in all").Press("enter", "s")
	if got := w.Stored(id).Packet.CurrentState; got != long+"new end" {
		t.Errorf("the state ends in %q", got[len(got)-40:])
	}
}

func TestAnEditorThatFailsChangesNothing(t *testing.T) {
	w := shop(t)
	w.Draft("planner", dispatch)
	t.Setenv("VISUAL", "false")
	fill(w.Open(120, 36).Press("e"), "risks", "A race").Press("ctrl+g").Sees("set $EDITOR", "› A race")
}
