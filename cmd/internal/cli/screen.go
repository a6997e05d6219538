package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model/desk"
)

// addScreen makes the bare command open the screen.
func (a *app) addScreen(root *cobra.Command) {
	root.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error { return a.list(ctx, d, listOptions{}) })
}
