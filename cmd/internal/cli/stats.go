package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/evals"
)

type statsOptions struct {
	scope               evals.Scope
	since, until        string
	detail              shape.StatsDetail
	limit               int
	failUnder, failOver []string
	allowNoData         bool
}

func (a *app) statsCommand() *cobra.Command {
	var o statsOptions
	cmd := &cobra.Command{
		Use:   "stats [FIGURE...]",
		Short: "Show where handoffs fail, in figures",
		Long: `Shows each figure with its numerator, denominator and trend, over the handoffs
drafted in a period. Name figures by their ids to see only those, with what they mean.

A threshold that is missed, or whose metric has no data, gives exit code 1.`,
		Example: `  baton stats --since 7d
  baton stats first_pass repair_rounds --by pair
  baton stats tool_violations --handoffs
  baton stats --fail-under first_pass=80% --fail-over time_to_accept=15m`,
		ValidArgs: slices.Concat(evals.MetricIDs(), evals.RankingIDs()),
		RunE:      a.withDesk(func(ctx context.Context, d *desk.Desk, names []string) error { return a.stats(ctx, d, names, o) }),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.since, "since", "", "the period's start: an age such as 7d, a date, or all (default 30 days before its end)")
	flags.StringVar(&o.until, "until", "", "the period's end, which it does not include (default now)")
	flags.StringVar(&o.scope.Context, "context", "", "only this context")
	flags.StringVar(&o.scope.Agent, "agent", "", "only what this agent answers for")
	flags.StringVar(&o.scope.From, "from", "", "only handoffs from this agent")
	flags.StringVar(&o.scope.To, "to", "", "only handoffs to this agent")
	addChoice(cmd, "by", "split each figure by", choice[evals.Dimension]{&o.detail.By, "grouping", evals.Dimensions()})
	flags.BoolVar(&o.detail.Behind, "handoffs", false, "list the handoffs behind each figure, worst first")
	addLimit(cmd, &o.limit, 10, "at most this many rows in each list of the text")
	flags.StringSliceVar(&o.failUnder, "fail-under", nil, "exit 1 if a metric is under a limit, given as `METRIC=VALUE`; repeatable")
	flags.StringSliceVar(&o.failOver, "fail-over", nil, "exit 1 if a metric is over a limit, given as `METRIC=VALUE`; repeatable")
	flags.BoolVar(&o.allowNoData, "allow-no-data", false, "let a metric with no data pass its threshold")
	return cmd
}

func (a *app) stats(ctx context.Context, d *desk.Desk, names []string, o statsOptions) error {
	thresholds, err := o.thresholds()
	if err != nil {
		return err
	}
	if o.scope.Since, o.scope.Until, err = o.period(d.Now().Local()); err != nil {
		return err
	}
	report, err := d.Stats(ctx, o.scope)
	if err != nil {
		return err
	}
	var verdicts []evals.Verdict
	for _, threshold := range thresholds {
		verdicts = append(verdicts, report.Judge(threshold, o.allowNoData))
	}
	if report, err = report.Only(names); err != nil {
		return err
	}
	if a.json {
		a.printJSON(shape.OfStats(report, o.detail, verdicts))
		return evals.Missed(verdicts)
	}
	printer := statsPrinter{app: a, desk: d, StatsDetail: o.detail, limit: o.limit, explain: len(names) > 0}
	if err := printer.report(ctx, report); err != nil {
		return err
	}
	printer.verdicts(verdicts)
	return evals.Missed(verdicts)
}

func (o statsOptions) thresholds() ([]evals.Threshold, error) {
	var thresholds []evals.Threshold
	for i, text := range slices.Concat(o.failUnder, o.failOver) {
		side := evals.Over
		if i < len(o.failUnder) {
			side = evals.Under
		}
		threshold, err := evals.ParseThreshold(side, text)
		if err != nil {
			return nil, err
		}
		thresholds = append(thresholds, threshold)
	}
	return thresholds, nil
}

func (o statsOptions) period(now time.Time) (since, until time.Time, err error) {
	end := now
	if o.until != "" {
		if until, err = model.ParseSince(o.until, now); err != nil {
			return since, until, err
		}
		end = until
	}
	switch {
	case o.since == "":
		since = end.Add(-evals.DefaultPeriod)
	case !strings.EqualFold(o.since, "all"):
		since, err = model.ParseSince(o.since, now)
	}
	return since.UTC(), until.UTC(), err
}
