package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

type decideOptions struct {
	desk.Decision
	kind, handoff, supersedes string
}

func (a *app) decideCommand() *cobra.Command {
	var o decideOptions
	cmd := &cobra.Command{
		Use:   "decide CHOICE",
		Short: "Add a decision, dead end or constraint to a context's ledger",
		Example: `  baton decide "Deduplicate on event id" --why "the provider reuses it" --context billing --topic dedupe
  baton decide "In-memory cache" --kind dead_end --why "lost on restart" --handoff H-12
  baton decide "Use a unique index" --why "closes the race" --supersedes L-3`,
		Args: needs("the choice"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			if err := o.parse(args[0]); err != nil {
				return err
			}
			return a.reportEntry(d.Decide(ctx, o.Decision))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Reason, "why", "", "the reason (required for a decision or a dead end)")
	flags.StringVar(&o.Context, "context", "", "the context whose ledger it joins")
	flags.StringVar(&o.handoff, "handoff", "", "the handoff that it was made in, which gives the context")
	flags.StringVar(&o.Topic, "topic", "", "what it settles; two live decisions on one topic conflict")
	flags.StringVar(&o.kind, "kind", "", model.List(model.EntryKinds()))
	flags.StringVar(&o.supersedes, "supersedes", "", "the entry that it replaces")
	flags.BoolVar(&o.Pinned, "pin", false, "put it in every brief of the context")
	return cmd
}

func (o *decideOptions) parse(choice string) (err error) {
	o.Choice = choice
	if o.Kind, err = parseEntryKind(o.kind); err != nil {
		return err
	}
	if err := o.Handoff.UnmarshalText([]byte(o.handoff)); err != nil {
		return err
	}
	return o.Supersedes.UnmarshalText([]byte(o.supersedes))
}

func parseEntryKind(name string) (model.EntryKind, error) {
	if name == "" {
		return "", nil
	}
	return model.OneOf("kind of entry", name, model.EntryKinds())
}

func (a *app) reportEntry(r desk.EntryReceipt, err error) error {
	switch {
	case err != nil:
		return err
	case a.json:
		a.printJSON(r)
	case r.Repeated:
		a.printf("Nothing to do: %s is already %s in context %s\n", r.ID, entryStanding(r.Entry), r.Context)
	default:
		a.printf("%s is %s in context %s\n", r.ID, entryStanding(r.Entry), r.Context)
	}
	a.warn(r.Notices...)
	return nil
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
