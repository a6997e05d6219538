package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
)

type lintOptions struct {
	all, strict, rules bool
	explain            string
	kind               model.Kind
	format             format
}

func (a *app) lintCommand() *cobra.Command {
	o := lintOptions{format: formatText}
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
	addChoice(cmd, "kind", "lint as this kind", choice[model.Kind]{&o.kind, "kind", model.Kinds()})
	addFormat(cmd, &o.format, "print findings, or annotations for a GitHub workflow", formatText, formatJSON, formatGitHub)
	flags.StringVar(&o.explain, "explain", "", "explain a `RULE`, with a bad and a good example")
	flags.BoolVar(&o.rules, "rules", false, "list the rules")
	_ = cmd.RegisterFlagCompletionFunc("explain", completeRule) // fails only for a flag that does not exist
	return cmd
}

func (a *app) lint(ctx context.Context, o lintOptions, sources []string) error {
	a.json = a.json || o.format == formatJSON
	switch {
	case o.explain != "":
		return a.explainRule(o.explain)
	case o.rules:
		return a.listRules()
	}
	batch := lintBatch{a, o.kind, map[string]lintCheckout{}}
	defer batch.close()
	var results []lintResult
	for _, source := range sources {
		handoffs, err := batch.lint(ctx, source)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		results = append(results, lintResult{source, handoffs, err})
	}
	a.printLint(results, o)
	return lintStatus(results, o.strict)
}

// lintResult is the outcome for one file or id.
type lintResult struct {
	source string
	// handoffs come oldest first, and are several only if a file holds several.
	handoffs []desk.Linted
	err      error
}

// findings puts those on earlier handoffs first, since they are all secrets.
func (r lintResult) findings() (findings lint.Findings) {
	for _, h := range r.handoffs {
		findings = append(findings, h.Findings...)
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
