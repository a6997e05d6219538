package ui_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"baton/ui/uitest"
)

// BenchmarkKeyToFrame times a key and the frame that answers it, in colour, with 200 open handoffs.
// What the key sets off in the background is left out, as it does not hold up the frame.
func BenchmarkKeyToFrame(b *testing.B) {
	lipgloss.SetColorProfile(termenv.TrueColor)
	b.Cleanup(func() { lipgloss.SetColorProfile(termenv.Ascii) })
	w := uitest.NewWorld(b)
	w.SeedNight()
	for i := range 196 {
		w.Offer("planner", "executor", uitest.Note(fmt.Sprint("Convert the handlers, part ", i)))
	}
	for _, size := range [][2]int{{80, 24}, {200, 50}} {
		for digit, name := range []string{"inbox", "packet", "timeline", "checklist", "trace", "shift", "stats"} {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size[0], size[1]), func(b *testing.B) {
				s := w.Open(size[0], size[1]).Press("0", "j", fmt.Sprint(digit))
				var times []time.Duration
				for b.Loop() {
					times = append(times, s.Time([]string{"j", "k"}[len(times)/60%2]))
				}
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
				b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			})
		}
	}
}
