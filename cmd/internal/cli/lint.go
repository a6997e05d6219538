package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/storage/worktree"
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

func (a *app) lintCommands() commands {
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
	return commands{cmd}
}

func completeRule(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	for _, spec := range lint.Rules() {
		ids = append(ids, string(spec.ID)+"\t"+spec.Summary)
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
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

// linter lints a batch, and lists each repository's files at most once.
type linter struct {
	*app
	kind      model.Kind
	checkouts map[string]*lintCheckout
}

type lintCheckout struct {
	*desk.Desk
	project *project.Project
	env     lint.Env
	listed  bool
}

func (l linter) close() {
	for _, c := range l.checkouts {
		if c.project != l.opened {
			_ = c.project.Close() // it was only read
		}
	}
}

func (l linter) lint(ctx context.Context, source string) ([]linted, error) {
	c, err := l.checkoutOf(source)
	if err != nil {
		return nil, err
	}
	documents, err := l.documents(ctx, c, source)
	if err != nil {
		return nil, err
	}
	handoffs := make([]linted, len(documents))
	for i, d := range documents {
		if l.kind != "" {
			d.Packet.Kind, d.Packet.KindGuessed = l.kind, false
		}
		if i < len(documents)-1 {
			// Only the newest handoff of a file is still to be acted on.
			handoffs[i] = linted{d, lint.Secrets(d, c.env)}
		} else {
			handoffs[i] = linted{d, lint.Check(d, l.envFor(ctx, c, source, d.Packet))}
		}
	}
	return handoffs, nil
}

// checkoutOf gives the repository that holds a file or, failing that, the one that the command runs in.
func (l linter) checkoutOf(source string) (*lintCheckout, error) {
	p, err := l.project()
	if err != nil {
		return nil, err
	}
	root := p.Tree.Root()
	if dir, err := filepath.Abs(filepath.Dir(source)); err == nil {
		if tree := worktree.Open(dir); tree.CommonDir() != "" {
			root = tree.Root()
		}
	}
	if c, known := l.checkouts[root]; known {
		return c, nil
	}
	if root != p.Tree.Root() {
		if p, err = project.Open(project.Options{Dir: root, Store: l.store}); err != nil {
			return nil, inFile(source, err)
		}
		l.warn(p.Warnings...)
	}
	l.warnOfDisabled(p.Config)
	d := p.Desk(model.Actor{Door: model.DoorCLI})
	l.checkouts[root] = &lintCheckout{Desk: d, project: p, env: lint.Env{Now: d.Now(), Disable: p.Config.Lint.Disable}}
	return l.checkouts[root], nil
}

func (a *app) warnOfDisabled(config model.Config) {
	for _, problem := range lint.DisableProblems(config.Lint.Disable) {
		a.warn(".baton.yaml lint.disable: " + problem)
	}
}

// documents reads a file or, if there is none of that name, a stored handoff.
func (l linter) documents(ctx context.Context, c *lintCheckout, source string) ([]packetfile.Document, error) {
	if id, err := model.ParseID(source); err == nil {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			record, err := c.Show(ctx, id)
			return []packetfile.Document{packetfile.Written(record.Packet)}, err
		}
	}
	data, err := l.readFile(ctx, source)
	if err != nil {
		return nil, err
	}
	documents, err := packetfile.Read(data, c.ReadOptions())
	return documents, inFile(source, err)
}

// envFor does without the repository or the ledger, and says so, rather than give no advice.
func (l linter) envFor(ctx context.Context, c *lintCheckout, source string, p model.Packet) lint.Env {
	if !c.listed && lint.NeedsFiles(p) {
		var err error
		if c.env, err = c.LintEnv(ctx); err != nil {
			l.warn("paths were not checked: " + err.Error())
		}
		c.listed = true
	}
	if name, err := filepath.Abs(source); err == nil && p.Task == "" && source != "-" {
		name, _ = filepath.Rel(c.Root(), name) // a file on another volume has no task
		p.Task = filepath.ToSlash(name)
	}
	env := c.env
	var err error
	if env.Ledger, err = c.LintLedger(ctx, p); err != nil {
		l.warn(source + " was not compared with the ledger: " + err.Error())
	}
	return env
}
