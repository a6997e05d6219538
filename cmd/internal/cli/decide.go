package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) decideCommand() *cobra.Command {
	var decision desk.Decision
	var handoff, supersedes string
	cmd := &cobra.Command{
		Use:   "decide CHOICE",
		Short: "Add a decision, dead end or constraint to a context's ledger",
		Example: `  baton decide "Deduplicate on event id" --why "the provider reuses it" --context billing --topic dedupe
  baton decide "In-memory cache" --kind dead_end --why "lost on restart" --handoff H-12
  baton decide "Use a unique index" --why "closes the race" --supersedes L-3`,
		Args: needs("the choice"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			decision.Choice = args[0]
			if err := cmp.Or(decision.Handoff.UnmarshalText([]byte(handoff)), decision.Supersedes.UnmarshalText([]byte(supersedes))); err != nil {
				return err
			}
			return a.reportEntry(d.Decide(ctx, decision))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&decision.Reason, "why", "", "the reason (required for a decision or a dead end)")
	flags.StringVar(&decision.Context, "context", "", "the context whose ledger it joins")
	flags.StringVar(&handoff, "handoff", "", "the handoff that it was made in, which gives the context")
	flags.StringVar(&decision.Topic, "topic", "", "what it settles; two live decisions on one topic conflict")
	addEntryKind(cmd, &decision.Kind, "what it is, by default a decision")
	flags.StringVar(&supersedes, "supersedes", "", "the entry that it replaces")
	flags.BoolVar(&decision.Pinned, "pin", false, "put it in every brief of the context")
	return cmd
}

func addEntryKind(cmd *cobra.Command, kind *model.EntryKind, help string) {
	addChoice(cmd, "kind", help, choice[model.EntryKind]{kind, "kind", model.EntryKinds()})
}

func (a *app) reportEntry(r desk.EntryReceipt, err error) error {
	err = a.printAnswer(r, err, func() { a.printStanding(r.ID, entryStanding(r.Entry)+" in context "+r.Context, r.Repeated) })
	if err == nil {
		a.warn(r.Notices...)
	}
	return err
}

func entryStanding(e model.Entry) string {
	switch {
	case e.SupersededBy != 0:
		return "superseded by " + e.SupersededBy.String()
	case e.Pinned && e.Status == model.EntryLive:
		return "pinned"
	}
	return string(e.Status)
}
