package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

func (a *app) trustCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trust [COMMAND]",
		Short: "Let a check's command run without being confirmed (supervisors)",
		Long: `Trust is for the exact text, in every handoff of this store. It covers whatever
the command runs, such as tests that an agent wrote. With no command it lists those trusted.`,
		Example: `  baton trust "go test ./..."
  baton trust --revoke "go test ./..."`,
		Args: atMostOne,
	}
	revoke := cmd.Flags().Bool("revoke", false, "stop trusting the command")
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		changed := true
		if len(args) > 0 || *revoke {
			var err error
			if changed, err = d.Trust(ctx, strings.Join(args, ""), *revoke); err != nil {
				return err
			}
		}
		if !changed {
			a.warn("nothing to do: that is how the command already stands")
		}
		trusts, err := d.Trusts(ctx)
		return printList(a, trusts, err, "No command is trusted.", func(t model.Trust) []string {
			return []string{t.By.Name, t.At.Local().Format(time.DateOnly), t.Command}
		})
	})
	return cmd
}
