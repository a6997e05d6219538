package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

func (a *app) delegationsCommand() *cobra.Command {
	var filter desk.DelegationFilter
	cmd := &cobra.Command{
		Use:     "delegations [ID]",
		Short:   "List the work that hooks saw go to subagents, or show one",
		Long:    "A delegation is an observation: it has a brief and an outcome, but no owner or state.",
		Example: "  baton delegations\n  baton delegations D-7",
		Args:    atMostOne,
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			if len(args) > 0 {
				return a.showDelegation(ctx, d, args[0])
			}
			seen, err := d.Delegations(ctx, filter)
			return printList(a, seen, err, "No delegation has been seen. `baton setup claude` or `baton setup codex` adds the hooks that see them.",
				func(one model.Delegation) []string {
					return []string{one.ID.String(), plain.Age(d.Now().Sub(one.Started)), string(one.Outcome), one.Parties(), one.Heading()}
				})
		}),
	}
	addLimit(cmd, &filter.Limit, 50, "at most this many, the newest")
	cmd.Flags().StringVar(&filter.Session, "session", "", "only those of this agent session")
	return cmd
}

func (a *app) showDelegation(ctx context.Context, d *desk.Desk, name string) error {
	id, err := model.ParseDelegationID(name)
	if err != nil {
		return err
	}
	seen, err := d.Delegation(ctx, id)
	return a.printAnswer(seen, err, func() { a.printf("%s  %s\n%s", seen.ID, seen.Heading(), seen.Text()) })
}
