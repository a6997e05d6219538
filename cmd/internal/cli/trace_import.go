package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) traceImportCommand() *cobra.Command {
	var recent bool
	var newest int
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Copy logs into the store for review, with secrets masked",
		Long: `Copy logs, or every log under a folder, into the store, with secrets masked.
Importing a log again after it grew adds the new part and keeps the review.
Ctrl+C leaves no half of a run behind.`,
		Example: "  baton trace import run.jsonl logs/\n  baton trace import --recent",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && !recent {
				return errors.New("missing a log, a folder of logs, or --recent")
			}
			return nil
		},
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, paths []string) error {
			if !recent {
				return a.importTraces(ctx, d, paths, nil)
			}
			found, err := a.recentLogs(ctx, d, newest)
			if err != nil {
				return err
			}
			return a.importTraces(ctx, d, paths, found)
		}),
	}
	cmd.Flags().BoolVar(&recent, "recent", false, "find this repository's Claude Code and Codex logs")
	addLimit(cmd, &newest, desk.RecentLogLimit, "with --recent, at most this many logs, the newest")
	return cmd
}

// recentLogs comes oldest first, so that ids follow time.
func (a *app) recentLogs(ctx context.Context, d *desk.Desk, newest int) ([]string, error) {
	paths, err := d.RecentLogs(ctx, newest)
	if err == nil && len(paths) == 0 {
		a.warn("found no Claude Code or Codex log of " + d.Root() + "; if they are kept elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME, or name them")
	} else if err == nil && len(paths) == newest {
		a.warn("taking only the newest " + plain.Count(newest, "log") + "; --limit 0 takes them all")
	}
	slices.Reverse(paths)
	return paths, err
}

func (a *app) importTraces(ctx context.Context, d *desk.Desk, named, found []string) error {
	return importEach(a, slices.Concat(named, found), func(path string) (results []shape.ImportedTrace, err error) {
		imports, err := a.importLog(ctx, d, path, slices.Contains(named, path))
		for _, imported := range imports {
			if results = append(results, shape.ImportedTrace{TraceImport: &imported, Source: imported.Source}); !a.json {
				a.printImportedTrace(imported)
			}
		}
		if err != nil {
			results = append(results, shape.ImportedTrace{Source: path, Error: shape.ErrorOf(err)})
		}
		return results, err
	})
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

func (a *app) printImportedTrace(run desk.TraceImport) {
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
