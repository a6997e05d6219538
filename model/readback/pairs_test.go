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
	}{{"tuning", 1}, {"held-out", 2}, {"hard", 10}} {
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

func TestTurnedMeanings(t *testing.T) {
	for _, c := range []struct {
		packet, said string
		want         model.Verdict
	}{
		{"A retried webhook makes one charge", "Charge the customer twice for a webhook", model.Mismatch},
		{"Each order sends one confirmation email", "Send the confirmation email twice for each order", model.Mismatch},
		{"The migration runs exactly once per deploy", "Run the migration on each deploy twice", model.Mismatch},
		{"A retried webhook makes one charge", "When a webhook arrives twice, the customer is charged once", model.Match},
		{"A retried webhook makes one charge", "Stop charging the customer twice for a webhook", model.Match},
		{"Mount the volume at boot", "At boot, the volume gets unmounted", model.Mismatch},
		{"Set the debug flag to false in production", "In production the debug flag should be true", model.Mismatch},
		{"Turn the beta banner off", "Turn the beta banner on", model.Mismatch},
		{"Turn the beta banner off", "Disable the beta banner", model.Match},
		{"Merge the feature branch into main", "Merge main into the feature branch", model.Unsure},
		{"Upgrade React from 18 to 19", "Move the app to React 18", model.Unsure},
		{"Get the failing login test to pass", "Delete the failing login test", model.Unsure},
		{"Start the backup job at 14:00 UTC", "Launch the backup job at 2 pm UTC, as planned", model.Match},
		{"Start the backup job at 02:00 UTC", "Launch the backup job at 2 pm UTC", model.Mismatch},
		{"Make the username check case-insensitive", "Usernames should be checked ignoring case", model.Match},
	} {
		got := Check(Offer{Packet: model.Packet{Goal: c.packet}}, model.ReadBack{Goal: c.said})[0]
		if got.Verdict != c.want {
			t.Errorf("%q for %q: %s (%s), want %s", c.said, c.packet, got.Verdict, got.Reason, c.want)
		}
	}
}
