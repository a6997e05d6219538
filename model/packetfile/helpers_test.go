package packetfile_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"baton/model"
	"baton/model/packetfile"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func readFile(t tester, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func fixture(t tester, name string) string {
	t.Helper()
	return readFile(t, filepath.Join("..", "..", "testdata", "packets", name))
}

func readAll(t tester, text string) []packetfile.Document {
	t.Helper()
	documents, err := packetfile.Read([]byte(text), packetfile.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return documents
}

func read(t tester, text string) packetfile.Document {
	t.Helper()
	documents := readAll(t, text)
	if len(documents) != 1 {
		t.Fatalf("got %d handoffs, want 1:\n%s", len(documents), text)
	}
	return documents[0]
}

func wantPacket(t tester, got, want model.Packet) {
	t.Helper()
	if got.Digest() != want.Digest() {
		t.Fatalf("got %s\nwant %s", packetfile.JSON(got), packetfile.JSON(want))
	}
}

func wantRoundTrip(t tester, p model.Packet) {
	t.Helper()
	for _, text := range []string{packetfile.Markdown(p), packetfile.JSON(p)} {
		d := read(t, text)
		if d.Packet.Digest() != p.Digest() || d.Problems != nil {
			t.Fatalf("%s\nreads back with problems %v as %s\nwant %s", text, d.Problems, packetfile.JSON(d.Packet), packetfile.JSON(p))
		}
	}
}

// TestMain seeds the property tests, so that a run is repeatable. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}
