package inbox_test

import (
	"strings"
	"testing"

	"baton/ui/uitest"
)

func TestHandoffFilesAreOfferedAndThenFollowed(t *testing.T) {
	w := uitest.NewWorld(t)
	w.WriteFile("HANDOFF.md", uitest.Note("First run")+"\n## Risks\n- The staging database is shared with billing\n")
	w.Open(80, 24).Press("0").Sees("new: HANDOFF.md").Press("i", "enter").
		Sees("Imported HANDOFF.md as H-1", "▌ H-1").Lacks("new: HANDOFF.md")

	w.Open(80, 24).Lacks("Re-read", "H-2")
	w.WriteFile("HANDOFF.md", uitest.Note("Second run"))
	w.Open(80, 24).Sees("Re-read HANDOFF.md as H-2", "1 item vanished").Press("0").Sees("▌ H-2").Lacks("First run")
}

func TestAnyOtherFileIsImportedByItsPath(t *testing.T) {
	w := uitest.NewWorld(t)
	w.WriteFile("docs/orders.md", uitest.Note("Orders"))
	s := w.Open(80, 24).Press("0", "i").Type("docs/orders.m\n").Sees("✗ docs/orders.m")
	s.Type("d\n").Sees("Imported docs/orders.md as H-1")
}

func TestAPathDroppedOnTheTerminalNamesTheSameFile(t *testing.T) {
	w := uitest.NewWorld(t)
	w.WriteFile("my notes/orders.md", uitest.Note("Orders"))
	s, path := w.Open(120, 36).Press("0"), w.Dir+"/my notes/orders.md"
	for _, dropped := range []string{"'" + path + "' ", strings.ReplaceAll(path, " ", `\ `), "./my notes/orders.md"} {
		s.Press("i").Paste(dropped).Press("enter").Lacks("✗", "H-2")
	}
	if source := s.Stored(1).Source; source != "my notes/orders.md" {
		t.Errorf("the source is %q", source)
	}
}
