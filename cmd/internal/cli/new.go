package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) newCommand() *cobra.Command {
	var like string
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Start a draft, empty or like an earlier packet",
		Example: `  baton new --kind dispatch --title "Stop double charges" --scope billing/webhook.go
  baton new --kind governed --authority "Allowed tools: Read, Edit" --memory "May write: yes"
  baton new --like H-12 --task refund-retries`,
		Args: needs(),
	}
	cmd.Flags().StringVar(&like, "like", "", "start from this handoff's packet")
	fields := addFieldFlags(cmd)
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
		var p model.Packet
		if like != "" {
			id, err := model.ParseID(like)
			if err != nil {
				return err
			}
			if p, err = d.Like(ctx, id); err != nil {
				return err
			}
		}
		if _, err := fields.apply(&p); err != nil {
			return err
		}
		return a.reportDraft(d.Draft(ctx, p))
	})
	return cmd
}

// reportDraft adds to a receipt what the packet still lacks.
func (a *app) reportDraft(r desk.Receipt, err error) error {
	if err := a.report(r, err); err != nil || a.json || r.State != model.StateDraft {
		return err
	}
	if missing := r.Packet.Lacks(r.Kind.Required()); len(missing) > 0 {
		a.printf("A %s packet also needs: %s. Add them with `baton edit %s`.\n", r.Kind, model.List(missing), r.ID)
	}
	return nil
}
