package readback

import (
	"os"
	"strings"
	"testing"

	"baton/model"
)

// TestPairs measures the check on model-labelled restatements; -v prints the rates.
// A fair one must not be refused, and a wrong one must not match.
func TestPairs(t *testing.T) {
	for _, set := range []struct {
		name   string
		misses int
	}{{"tuning", 1}, {"held-out", 2}} {
		t.Run(set.name, func(t *testing.T) {
			data, err := os.ReadFile("../../testdata/readback/" + set.name + ".tsv")
			if err != nil {
				t.Fatal(err)
			}
			counts := map[string]map[model.Verdict]int{"fair": {}, "wrong": {}, "copy": {}}
			misses := 0
			for _, row := range strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")[1:] {
				cells := strings.Split(row, "\t")
				label, packet, said := cells[0], cells[2], cells[3]
				got := Check(Offer{Packet: model.Packet{Goal: packet}}, model.ReadBack{Goal: said})[0]
				counts[label][got.Verdict]++
				if label == "fair" && got.Verdict == model.Mismatch || label == "wrong" && got.Verdict == model.Match || label == "copy" && got.Verdict != model.Unsure {
					misses++
					t.Logf("MISS %s %q / %q: %s: %s", label, packet, said, got.Verdict, got.Reason)
				} else if label != "copy" && got.Verdict == model.Unsure {
					t.Logf("unsure of %s %q / %q: %s", label, packet, said, got.Reason)
				}
			}
			t.Log(counts)
			if misses > set.misses {
				t.Errorf("%d misses, want at most %d", misses, set.misses)
			}
		})
	}
}
