package evals

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"baton/model"
)

// codeThreshold is the code of a figure on the wrong side of its threshold.
const codeThreshold model.Code = "threshold_missed"

// Side is the side of a threshold on which a figure fails.
type Side string

// The sides.
const (
	Under Side = "under"
	Over  Side = "over"
)

// Threshold is a limit on a metric. A value equal to the limit passes.
type Threshold struct {
	Metric string  `json:"metric"`
	Fails  Side    `json:"fails"`
	Limit  float64 `json:"limit"`
	// written is the limit as it was typed.
	written string
}

// ParseThreshold reads METRIC=VALUE, with the value in the metric's unit.
func ParseThreshold(fails Side, text string) (Threshold, error) {
	name, value, found := strings.Cut(text, "=")
	if !found {
		return Threshold{}, model.Errorf(model.CodeUsage, "the threshold %q has no value; write METRIC=VALUE, such as first_pass=80%%", text)
	}
	id, err := model.OneOf("metric", name, MetricIDs())
	if err != nil {
		return Threshold{}, err
	}
	t := Threshold{Metric: id, Fails: fails, written: strings.TrimSpace(value)}
	unit := metrics()[slices.Index(MetricIDs(), id)].unit
	if t.Limit, err = unit.parse(t.written); err != nil || !(t.Limit >= 0 && t.Limit <= unit.most()) {
		return t, model.Errorf(model.CodeUsage, "%q is not a limit for %s; write %s", t.written, id, map[Unit]string{
			Share:      "a percentage such as 80%, or a fraction from 0 to 1",
			PerHandoff: "a number such as 0.5",
			Seconds:    "a time such as 90s, 15m or 2d",
		}[unit])
	}
	return t, nil
}

func (u Unit) parse(text string) (float64, error) {
	if percent, found := strings.CutSuffix(text, "%"); found && u == Share {
		// Dividing by 100 would round twice, and could put an equal value on the wrong side.
		return strconv.ParseFloat(strings.TrimSpace(percent)+"e-2", 64)
	}
	if u == Seconds && text != "0" {
		d, err := model.ParseSpan(text)
		return d.Seconds(), err
	}
	return strconv.ParseFloat(text, 64)
}

func (u Unit) most() float64 {
	if u == Share {
		return 1
	}
	return math.MaxFloat64
}

// Verdict is how a figure stands to a threshold.
type Verdict struct {
	Threshold
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
}

// Judge holds the report to a threshold. No data fails unless allowed, so that a job which reads the wrong store cannot pass.
func (r Report) Judge(t Threshold, allowNoData bool) Verdict {
	f := r.Figure(t.Metric)
	switch {
	case !f.Known() && allowNoData:
		return Verdict{t, true, f.ID + " has no data, which is allowed"}
	case !f.Known():
		return Verdict{t, false, f.ID + " has no data (--allow-no-data lets that pass)"}
	}
	passed, side := f.Value() >= t.Limit, string(t.Fails)
	if t.Fails == Over {
		passed = f.Value() <= t.Limit
	}
	if passed {
		side = "not " + side
	}
	return Verdict{t, passed, fmt.Sprintf("%s is %s (%s), %s %s", f.ID, f.Text(), f.Fraction(), side, t.written)}
}

// Missed is the refusal that failed verdicts add up to, or nil.
func Missed(verdicts []Verdict) error {
	var reasons []string
	for _, v := range verdicts {
		if !v.Passed {
			reasons = append(reasons, v.Reason)
		}
	}
	if len(reasons) == 0 {
		return nil
	}
	return model.Errorf(codeThreshold, "%s", strings.Join(reasons, "; "))
}
