package model_test

import (
	"testing"
	"time"

	"baton/model"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 2, 9, 30, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"8h": "03-02 01:30", "1h30m": "03-02 08:00", " 1.5 Days ago": "02-28 21:30", "1w": "02-23 09:30",
		"today": "03-02 00:00", "Yesterday": "03-01 00:00", "18:00": "03-01 18:00", "9:00": "03-02 09:00",
		"2026-03-01": "03-01 00:00", "2026/3/1 18:15": "03-01 18:15", "2026-03-01T18:00:00.5Z": "03-01 19:00",
	} {
		got, err := model.ParseSince(text, now)
		if err != nil || got.In(now.Location()).Format("01-02 15:04") != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "8", "-8h", "3 months", "2026-02-30", "2026-03-03", "01/02/2026"} {
		if got, err := model.ParseSince(text, now); model.CodeOf(err) != model.CodeUsage {
			t.Errorf("%q gives %v, %v; want a usage error", text, got, err)
		}
	}
}
