package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) diffCommand() *cobra.Command {
	var from, to int
	cmd := &cobra.Command{
		Use:     "diff ID",
		Short:   "Show what changed between two revisions, by field",
		Long:    "Compares the latest revision with the one before it or, for a first revision, with the task's previous handoff.",
		Example: "  baton diff H-12\n  baton diff H-12 --from 1 --to 3",
	}
	cmd.Flags().IntVar(&from, "from", 0, "the earlier revision")
	cmd.Flags().IntVar(&to, "to", 0, "the later revision")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		diff, err := d.Diff(ctx, id, from, to)
		return a.printAnswer(diff, err, func() { a.printDiff(diff) })
	})
}

func (a *app) printDiff(diff desk.Diff) {
	from := "nothing"
	if diff.From.Handoff != 0 {
		from = fmt.Sprintf("%s rev %d", diff.From.Handoff, diff.From.Number)
	}
	a.printf("%s → %s rev %d\n", from, diff.To.Handoff, diff.To.Number)
	if len(diff.Fields) == 0 {
		a.printf("No field changed.\n")
	}
	for _, field := range diff.Fields {
		a.printf("\n%s\n", field.Field)
		if a.printMissing("-", field.Before, field.After)+a.printMissing("+", field.After, field.Before) == 0 {
			a.printf("  (reordered, or declared as None)\n")
		}
	}
}

// printMissing prints the items that others lacks, and counts them.
func (a *app) printMissing(sign string, items, others []string) (count int) {
	for _, item := range items {
		if !slices.Contains(others, item) {
			a.printf("%s %s\n", sign, strings.ReplaceAll(item, "\n", "\n"+sign+" "))
			count++
		}
	}
	return count
}
