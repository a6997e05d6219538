package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

func machine() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems go without the name
	if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
		processor = string(name[1])
	}
	return fmt.Sprintf("Measured on %s, %d cores, %s, with %s.", processor, runtime.NumCPU(), runtime.GOOS, runtime.Version())
}

// table is Markdown in the making. Its numbers have thousands separators.
type table struct{ strings.Builder }

func (t *table) printf(format string, args ...any) {
	t.WriteString(message.NewPrinter(language.English).Sprintf(format, args...))
}

func (t *table) header(format string, args ...any) {
	t.printf(format+"\n%s|\n", append(args, strings.Repeat("|---", strings.Count(format, "|")-1))...)
}

func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[(len(times)*percent+99)/100-1]
}

// summary is the median times of some runs, and the highest peak.
func summary(samples []sample) (s sample) {
	var walls, cpus []time.Duration
	for _, one := range samples {
		walls, cpus, s.peak = append(walls, one.wall), append(cpus, one.cpu), max(s.peak, one.peak)
	}
	s.wall, s.cpu = percentile(walls, 50), percentile(cpus, 50)
	return s
}

func millis(d time.Duration) float64   { return d.Seconds() * 1000 }
func megabytes(bytes int64) float64    { return float64(bytes) / 1e6 }
func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

func (t target) String() string {
	if t.times == 0 {
		return "growth only"
	}
	text := fmt.Sprintf("%g× %s", t.times, strings.TrimSuffix(t.against, " alone"))
	if t.megabytes > 0 {
		text += fmt.Sprintf(", %g MB", t.megabytes)
	}
	return text
}

func commandTable(results []result, o options) string {
	var t table
	t.printf("Medians of %d runs. Ratio and CPU ratio are to the target's yardstick; CPU and memory are on the large store.\n\n", o.rounds)
	t.header("| What | ms at %d | Ratio | ms at %d | Ratio | CPU ratio | Growth | Peak MB | Target | Met |", o.sizes[small], o.sizes[large])
	for _, r := range results {
		few, many := summary(r.samples[small]), summary(r.samples[large])
		i := slices.IndexFunc(results, func(other result) bool { return other.name == r.target.against })
		if i < 0 {
			t.printf("| %s | %.1f | | %.1f | | | | %.0f | | |\n", r.name, millis(few.wall), millis(many.wall), megabytes(many.peak))
			continue
		}
		// A yardstick does not open the store, so all its runs count.
		yardstick := summary(slices.Concat(results[i].samples[:]...))
		times, growth, peak := ratio(many.wall, yardstick.wall), ratio(many.wall, few.wall), megabytes(many.peak)
		met := (r.target.times == 0 || times <= r.target.times) && growth <= mostGrowth && (r.target.megabytes == 0 || peak < r.target.megabytes)
		t.printf("| %s | %.1f | %.2f | %.1f | %.2f | %.2f | %.2f | %.0f | %s | %s |\n", r.name, millis(few.wall), ratio(few.wall, yardstick.wall),
			millis(many.wall), times, ratio(many.cpu, yardstick.cpu), growth, peak, r.target, verdict(met))
	}
	return t.String()
}

func screenTable(s session, o options) string {
	var t table
	t.printf("From a key to its frame at %dx%d, with %d handoffs; %d keys in each pane.\n\n", columns, lines, o.sizes[large], o.keys)
	t.header("| Pane | Median ms | 99th percentile ms | Under %s |", keyTarget)
	for i, times := range s.keys {
		slow := percentile(times, 99)
		t.printf("| %s | %.1f | %.1f | %s |\n", panes[i], millis(percentile(times, 50)), millis(slow), verdict(slow < keyTarget))
	}
	t.printf("\nAfter all those keys the screen's peak memory was %.0f MB. Left alone for %s, it drew %d bytes and used %.2f%% of one core.\n",
		megabytes(s.peak), s.idle.wall, s.idle.bytes, 100*ratio(s.idle.cpu, s.idle.wall))
	return t.String()
}
