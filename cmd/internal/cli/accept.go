package cli

import (
	"context"
	"reflect"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/readback"
	"baton/model/toolrule"
)

type acceptOptions struct {
	desk.AcceptOptions
	file  string
	said  model.ReadBack
	tools []string
}

func (a *app) acceptCommand() *cobra.Command {
	var o acceptOptions
	cmd := &cobra.Command{
		Use:   "accept ID",
		Short: "Read a packet back, and take ownership if it matches",
		Long: `Restate the packet in your own words, in a file or with a flag for each point.
The file is JSON, the form at the end of the brief, or a whole chat reply that holds one.`,
		Example: `  baton accept H-12 --as executor --file readback.txt
  baton accept H-12 --as executor --revision 2 --goal "no duplicate charge on a retry" \
    --next-action "check the event id first" --artifact billing/webhook.go@4f2a --risk "deliveries may race"`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.file, "file", "", "the read-back; - is standard input")
	flags.IntVar(&o.said.Revision, "revision", 0, "the revision that you read")
	flags.StringVar(&o.said.Goal, "goal", "", "the goal")
	flags.StringVar(&o.said.NextAction, "next-action", "", "what you will do first")
	flags.StringArrayVar(&o.said.Artifacts, "artifact", nil, "an artifact, as name@version (repeat for each)")
	flags.StringArrayVar(&o.said.Risks, "risk", nil, "an unresolved risk (repeat for each)")
	flags.StringArrayVar(&o.tools, "allowed-tools", nil, "the tools that you may use, separated by commas")
	flags.BoolVar(&o.said.ApprovalRequired, "approval-required", false, "the work needs a supervisor's approval")
	flags.BoolVar(&o.NoCheckout, "no-checkout", false, "the receiver has no copy of the repository")
	for _, name := range []string{"artifact", "risk"} { // new and edit have these in the plural
		flags.Var(flags.Lookup(name).Value, name+"s", "")
		flags.Lookup(name + "s").Hidden = true
	}
	speaker := addRelayFlag(cmd)
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		said, err := a.readBack(ctx, o, id)
		if err != nil {
			return err
		}
		judgement, err := speaker(d).Accept(ctx, id, said, o.AcceptOptions)
		if !a.json || judgement.ID == 0 {
			defer a.printVerdicts(judgement.Verdicts)
			return a.report(judgement.Receipt, err)
		}
		outcome := shape.OfReceipt(judgement.Receipt, err)
		outcome.ReadBack = judgement.Verdicts
		a.printJSON(outcome)
		return err
	})
}

func (a *app) readBack(ctx context.Context, o acceptOptions, id model.ID) (model.ReadBack, error) {
	for _, tools := range o.tools {
		o.said.AllowedTools = append(o.said.AllowedTools, toolrule.Split(tools)...)
	}
	switch flagged := !reflect.ValueOf(o.said).IsZero(); {
	case flagged && o.file != "":
		return o.said, model.Errorf(model.CodeUsage, "give the read-back with --file or with a flag for each point, not both")
	case flagged:
		return o.said, nil
	case o.file == "":
		return o.said, model.Errorf(model.CodeUsage, "accepting needs a read-back; pass --file, with the form that `baton brief %s` ends in", id)
	}
	text, err := a.readText(ctx, o.file)
	if err != nil {
		return o.said, err
	}
	reply, err := readback.Find(text)
	if err != nil {
		return o.said, inFile(o.file, err)
	}
	if reply.ReadBack == nil {
		return o.said, inFile(o.file, model.Errorf(model.CodeInvalid, "it holds a repair request or a result, not a read-back; use repair or submit"))
	}
	return *reply.ReadBack, nil
}
