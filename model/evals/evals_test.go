package evals

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/model"
)

func TestValuesNeverRoundToNoneOrAll(t *testing.T) {
	for _, c := range []struct {
		unit  Unit
		ratio Ratio
		want  string
	}{
		{Share, Ratio{0, 0}, "no data"}, {Share, Ratio{0, 3}, "0%"}, {Share, Ratio{1, 900}, "<1%"}, {Share, Ratio{899, 900}, ">99%"}, {Share, Ratio{3, 3}, "100%"},
		{PerHandoff, Ratio{1, 900}, "<0.01"}, {PerHandoff, Ratio{7, 4}, "1.75"},
		{Seconds, Ratio{0, 0}, "no data"}, {Seconds, Ratio{0, 1}, "0s"}, {Seconds, Ratio{125, 2}, "1m03s"}, {Seconds, Ratio{7199, 1}, "2h"},
		{Seconds, Ratio{50 * 3600, 1}, "2d02h"}, {Seconds, Ratio{200_000 * 86400, 1}, "200000d"},
	} {
		if got := c.unit.Value(c.ratio); got != c.want {
			t.Errorf("%v in %s = %q, want %q", c.ratio, c.unit, got, c.want)
		}
	}
	for value, want := range map[float64]string{0: "····", 0.01: "■···", 0.5: "■■··", 0.99: "■■■·", 1: "■■■■"} {
		if filled, rest := Bar(value, 1, 4); filled+rest != want {
			t.Errorf("bar of %v = %q, want %q", value, filled+rest, want)
		}
	}
}

func TestAChartTellsZeroFromNoData(t *testing.T) {
	trend := Trend{{Ratio: Ratio{0, 0}}, {Ratio: Ratio{0, 5}}, {Ratio: Ratio{1, 1000}}, {Ratio: Ratio{1, 4}}, {Ratio: Ratio{1, 2}}}
	if got := trend.Spark(); got != "·▁▂▄▆" {
		t.Errorf("spark = %q", got)
	}
	if got, want := trend.Chart(2, 2), []string{"      ▁ █ ", "· ▁ ▂ █ █ "}; !slices.Equal(got, want) {
		t.Errorf("chart = %q, want %q", got, want)
	}
}

// thousand is 1,000 handoffs, each accepted after 90 seconds, of which 333 are done and the rest failed.
func thousand(now time.Time) (history History) {
	for i := range 1000 {
		h := Handoff{Subject: Subject{Handoff: model.ID(i + 1), At: now}, State: model.StateFailed, Tally: model.Tally{Offered: 1, Accepted: 90_001}}
		if i < 333 {
			h.State = model.StateDone
		}
		history.Handoffs = append(history.Handoffs, h)
	}
	return history
}

func TestThresholds(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	report := Measure(thousand(now), Scope{}, now)
	for text, want := range map[string][2]bool{ // passes as a least value, and as a most
		"first_pass=33.3%": {true, true}, "first_pass=0.333": {true, true}, "First-Pass = 33.4 %": {false, true}, "first_pass=33%": {true, false},
		"time_to_accept=1m30s": {true, true}, "time_to_accept=1m": {true, false}, "repair_rounds=2": {false, true},
		"time_to_accept=2d": {false, true}, "time_to_accept=1.5 minutes": {true, true}, "time_to_accept=0": {true, false},
		"memory_cited=0": {false, false},
	} {
		for i, side := range []Side{Under, Over} {
			threshold, err := ParseThreshold(side, text)
			if verdict := report.Judge(threshold, false); err != nil || verdict.Passed != want[i] {
				t.Errorf("fail %s %s: %+v, %v", side, text, verdict, err)
			}
		}
	}
	for _, text := range []string{
		"first_pass", "first_pass=", "first_pass=80", "first_pass=101%", "first_pass=NaN", "first_pass=-1%", "repair_rounds=5%", "repair_rounds=Inf",
		"time_to_accept=90", "weak_sections=1", "=1",
	} {
		if _, err := ParseThreshold(Under, text); model.CodeOf(err) != model.CodeUsage {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestPeriodsFollowTheClockOfTheZone(t *testing.T) {
	sunday := time.Date(2030, 9, 1, 23, 50, 0, 0, time.FixedZone("", 5*3600+1800))
	for dimension, want := range map[Dimension]string{
		ByHour: "09-01 23:00 09-02 00:00", ByDay: "09-01 00:00 09-02 00:00", ByWeek: "08-26 00:00 09-02 00:00", ByMonth: "09-01 00:00 10-01 00:00",
	} {
		start, end := dimension.period(sunday)
		if got := start.Format("01-02 15:04 ") + end.Format("01-02 15:04"); got != want {
			t.Errorf("%s = %s, want %s", dimension, got, want)
		}
	}
}

func TestBothFormsOfTheDataSetHaveTheSameColumns(t *testing.T) {
	var keys map[string]json.RawMessage
	encoded, err := json.Marshal(Decision{})
	if err != nil || json.Unmarshal(encoded, &keys) != nil {
		t.Fatal(err)
	}
	columns := DecisionColumns()
	if !slices.Equal(slices.Sorted(maps.Keys(keys)), slices.Sorted(slices.Values(columns))) || len(Decision{}.Cells()) != len(columns) {
		t.Errorf("JSON has %s, and CSV %v", encoded, columns)
	}
}

func TestTheManualNamesEveryFigureAndColumn(t *testing.T) {
	page, err := os.ReadFile("../../docs/stats.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(MetricIDs(), RankingIDs(), DecisionColumns()) {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/stats.md lacks %s", name)
		}
	}
}
