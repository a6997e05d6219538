package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
)

type lintFormat string

const (
	lintText   lintFormat = "text"
	lintJSON   lintFormat = "json"
	lintGitHub lintFormat = "github"
)

type lintOptions struct {
	all, strict, rules    bool
	explain, kind, format string
}

func (a *app) lintCommand() *cobra.Command {
	var o lintOptions
	cmd := &cobra.Command{
		Use:   "lint FILE|ID...",
		Short: "Say what is weak in a handoff, and how to mend it",
		Long: `Reads each handoff as it is written (Markdown, labelled text, JSON or YAML) and
prints the three findings that matter most. A file needs no store, and none is made.

Exits 1 if there is an error or a file cannot be read, and with --strict on a
warning too. To switch a rule off, list it under lint.disable in .baton.yaml.`,
		Example: `  baton lint HANDOFF.md
  baton lint --all --kind dispatch plan.md H-12
  baton lint --strict --format github handoffs/*.md
  baton lint --explain vague-goal`,
		Args: func(_ *cobra.Command, args []string) error {
			switch aboutRules := o.rules || o.explain != ""; {
			case aboutRules && len(args) > 0:
				return errors.New("--explain and --rules take no file")
			case !aboutRules && len(args) == 0:
				return errors.New("missing a file or a handoff's id, such as HANDOFF.md or H-12")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.lint(cmd.Context(), o, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.all, "all", false, "print every finding")
	flags.BoolVar(&o.strict, "strict", false, "exit 1 on warnings too")
	flags.StringVar(&o.kind, "kind", "", "lint as this `KIND`: "+model.List(model.Kinds()))
	flags.StringVar(&o.format, "format", string(lintText), "the output's `FORMAT`: text, json or github (workflow annotations)")
	flags.StringVar(&o.explain, "explain", "", "explain a `RULE`, with a bad and a good example")
	flags.BoolVar(&o.rules, "rules", false, "list the rules")
	_ = cmd.RegisterFlagCompletionFunc("explain", completeRule) // fails only for a flag that does not exist
	return cmd
}

func (a *app) lint(ctx context.Context, o lintOptions, sources []string) error {
	format, err := model.OneOf("format", o.format, []lintFormat{lintText, lintJSON, lintGitHub})
	if err != nil {
		return err
	}
	a.json = a.json || format == lintJSON
	switch {
	case o.explain != "":
		return a.explainRule(o.explain)
	case o.rules:
		return a.listRules()
	}
	l := linter{app: a, checkouts: map[string]*lintCheckout{}}
	defer l.close()
	if o.kind != "" {
		if l.kind, err = model.ParseKind(o.kind); err != nil {
			return err
		}
	}
	var results []lintResult
	for _, source := range sources {
		handoffs, err := l.lint(ctx, source)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		results = append(results, lintResult{source, handoffs, err})
	}
	a.printLint(results, format, o)
	return lintStatus(results, o.strict)
}

// lintResult is the outcome for one file or id.
type lintResult struct {
	source string
	// handoffs come oldest first, and are several only if a file holds several.
	handoffs []linted
	err      error
}

type linted struct {
	packetfile.Document
	findings lint.Findings
}

// findings puts those on earlier handoffs first, since they are all secrets.
func (r lintResult) findings() (findings lint.Findings) {
	for _, h := range r.handoffs {
		findings = append(findings, h.findings...)
	}
	return findings
}

func (r lintResult) fails(strict bool) bool {
	findings := r.findings()
	return r.err != nil || !findings.Ready() || strict && len(findings.With(lint.Warning)) > 0
}

func lintStatus(results []lintResult, strict bool) error {
	switch {
	case slices.ContainsFunc(results, func(r lintResult) bool { return model.CodeOf(r.err) == model.CodeFault }):
		return exitStatus(exitFault)
	case slices.ContainsFunc(results, func(r lintResult) bool { return r.fails(strict) }):
		return exitStatus(exitRefused)
	}
	return nil
}
