package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model/desk"
)

func (a *app) importCommands() commands {
	return commands{{
		Use:   "import FILE...",
		Short: "Store handoff files as drafts",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			var shapes []shape.Handoff
			for _, name := range args {
				data, err := a.readFile(ctx, name)
				if err != nil {
					return err
				}
				receipts, err := d.Import(ctx, name, data)
				if err != nil {
					return inFile(name, err)
				}
				for _, receipt := range receipts {
					if shapes = append(shapes, shape.OfReceipt(receipt, nil)); !a.json {
						a.printReceipt(receipt)
					}
				}
			}
			if a.json {
				a.printJSON(shapes)
			}
			return nil
		}),
	}}
}
