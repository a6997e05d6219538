package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/brief"
	"baton/model/desk"
)

type briefJSON struct {
	shape.Handoff
	brief.Brief
}

func (a *app) briefCommand() *cobra.Command {
	var o brief.Options
	cmd := &cobra.Command{
		Use:   "brief ID",
		Short: "Print what a receiver needs, to paste into any agent",
		Long:  "The goal and limits come first, then the rest of the contract and the ledger, and last the forms to reply with.",
		Example: `  baton brief H-12
  baton brief H-12 --chat
  baton brief H-12 --max-bytes 8000`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.Chat, "chat", false, "inline the named files, for an agent with no checkout")
	flags.IntVar(&o.MaxBytes, "max-bytes", 0, fmt.Sprintf("keep the brief within this size (by default no limit, or %d with --chat)", brief.ChatBytes))
	flags.StringSliceVar(&o.Only, "section", nil, "print only these sections, such as risks or ledger")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		written, err := d.Brief(ctx, id, o)
		if err != nil {
			return err
		}
		if !a.json {
			a.printf("%s", written.Text)
			return nil
		}
		record, err := d.Show(ctx, id)
		if err == nil {
			a.printJSON(briefJSON{shape.Of(record), written})
		}
		return err
	})
}
