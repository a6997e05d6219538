package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/themes"
	"baton/ui"
)

// addScreen makes the bare command open the screen.
func (a *app) addScreen(root *cobra.Command) {
	theme := addThemeFlag(root)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		d, err := a.desk(cmd.Context(), model.DoorTUI)
		if err != nil {
			return err
		}
		return a.openScreen(cmd.Context(), d, *theme)
	}
}

func addThemeFlag(cmd *cobra.Command) *string {
	theme := cmd.Flags().String("theme", "", "the screen's colours: "+model.List(themes.Names())+" (or BATON_THEME)")
	_ = cmd.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(plain.Names(themes.Names()), cobra.ShellCompDirectiveNoFileComp))
	return theme
}

// openScreen shows the desk in the terminal or, where there is none, prints its inbox.
func (a *app) openScreen(ctx context.Context, d *desk.Desk, theme string) error {
	theme = cmp.Or(theme, os.Getenv("BATON_THEME"))
	name, err := themes.Parse(cmp.Or(theme, d.Config().Theme))
	switch {
	case err != nil && theme == "":
		return inFile(".baton.yaml", err)
	case err != nil:
		return err
	case a.json || !a.interactive():
		return a.list(ctx, d, listOptions{})
	}
	// A store that cannot be opened is better explained in one line than behind an empty screen.
	if _, err := d.Version(ctx); err != nil {
		return err
	}
	collectEarly()
	return ui.Run(ctx, ui.Options{Desk: d, Project: filepath.Base(d.Root()), Theme: name, In: a.In, Out: a.Out})
}
