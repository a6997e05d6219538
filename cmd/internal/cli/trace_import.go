package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) traceImportCommand() *cobra.Command {
	var recent bool
	var limit int
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Copy logs into the store for review, with secrets masked",
		Long: `Copy logs, or every log under a folder, into the store, with secrets masked.
Importing a log again after it grew adds the new part and keeps the review.
Ctrl+C leaves no half of a run behind.`,
		Example: "  baton trace import run.jsonl logs/\n  baton trace import --recent",
		Args: func(_ *cobra.Command, args []string) error {
			if limit < 0 {
				return errors.New("--limit cannot be negative")
			}
			if len(args) == 0 && !recent {
				return errors.New("missing a log, a folder of logs, or --recent")
			}
			return nil
		},
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, paths []string) error {
			if !recent {
				return a.importTraces(ctx, d, paths, nil)
			}
			found, err := a.recentLogs(ctx, d, limit)
			if err != nil {
				return err
			}
			return a.importTraces(ctx, d, paths, found)
		}),
	}
	cmd.Flags().BoolVar(&recent, "recent", false, "find this repository's Claude Code and Codex logs")
	cmd.Flags().IntVar(&limit, "limit", desk.RecentLogLimit, "with --recent, at most this many logs, the newest; 0 for all")
	return cmd
}

// recentLogs comes oldest first, so that ids follow time.
func (a *app) recentLogs(ctx context.Context, d *desk.Desk, limit int) ([]string, error) {
	paths, err := d.RecentLogs(ctx, limit)
	if err == nil && len(paths) == 0 {
		a.warn("found no Claude Code or Codex log of " + d.Root() + "; if they are kept elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME, or name them")
	} else if err == nil && len(paths) == limit {
		a.warn("taking only the newest " + plain.Count(limit, "log") + "; --limit 0 takes them all")
	}
	slices.Reverse(paths)
	return paths, err
}

// importTraces goes on past a log that cannot be read, and fails at the end.
func (a *app) importTraces(ctx context.Context, d *desk.Desk, named, found []string) error {
	var all []desk.TraceImport
	var failure error
	for i, path := range slices.Concat(named, found) {
		imports, err := a.importLog(ctx, d, path, i < len(named))
		all = append(all, imports...)
		for _, imported := range imports {
			a.printImport(imported)
		}
		if err != nil && failure != nil {
			a.warn(failure.Error())
		}
		if failure = cmp.Or(err, failure); model.CodeOf(err) == model.CodeFault {
			break
		}
	}
	if a.json && (failure == nil || len(all) > 0) {
		a.printJSON(orEmpty(all))
	}
	return failure
}

func (a *app) importLog(ctx context.Context, d *desk.Desk, path string, named bool) ([]desk.TraceImport, error) {
	if named {
		return d.StoreTraces(ctx, a.readRuns(ctx, path))
	}
	meter := a.meter(path)
	imports, purged, err := d.ImportFound(ctx, path, meter.show)
	meter.clear()
	for _, id := range purged {
		a.warn(id.String() + " was purged, and is left out; to bring it back, import " + path)
	}
	return imports, err
}

func (a *app) printImport(run desk.TraceImport) {
	if a.json {
		return
	}
	const titleWidth = 50
	what := plain.Count(run.Steps, "step") + ", " + plain.Count(run.Boundaries, "boundary")
	switch run.Status {
	case desk.TraceUpdated:
		what = plain.Count(run.NewSteps, "new step") + ", " + plain.Count(run.Boundaries, "boundary")
	case desk.TraceKept:
		what = "the log now has fewer steps than the stored " + plain.Count(run.Steps, "step")
	}
	a.printf("%s %s: %s, %s  %s\n", run.ID, run.Status, run.Format, what, plain.Clip(run.Title, titleWidth))
	for _, fault := range run.Faults {
		a.warn(run.ID.String() + ": " + fault.String())
	}
}
