package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/model/demo"
	"baton/model/desk"
	"baton/storage/tracefile"
	"baton/storage/worktree"
)

func (a *app) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Look around an invented night's work, in a throwaway store",
		Long:    "The demo has a repository and a store of its own, which are removed when you quit. Your own store is never touched.",
		Example: "  baton demo\n  baton demo --keep /tmp/baton-demo",
		Args:    needs(),
	}
	theme := addThemeFlag(cmd)
	keep := cmd.Flags().String("keep", "", "make it in this new folder and leave it there, to try commands on")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		folder := *keep
		if folder == "" {
			folder, err = os.MkdirTemp("", "baton-demo-")
			defer os.RemoveAll(folder)
		} else {
			err = os.Mkdir(folder, 0o700)
		}
		if err != nil {
			return model.Errorf(model.CodeInvalid, "cannot make the demo's folder (%w); name a new one with --keep", err)
		}
		defer a.close() // before the folder goes
		if err := a.showDemo(cmd.Context(), filepath.Join(folder, "shop-api"), *theme); err != nil || *keep == "" {
			return err
		}
		a.warn("the demo is kept; go on in " + filepath.Join(folder, "shop-api"))
		return nil
	}
	return cmd
}

func (a *app) showDemo(ctx context.Context, dir, theme string) error {
	checkout, err := worktree.NewScratch(ctx, dir, demo.Repository())
	if err != nil {
		return err
	}
	if a.opened, err = project.Open(project.Options{Dir: dir, Store: filepath.Join(checkout.CommonDir(), "baton", "baton.db")}); err != nil {
		return err
	}
	if err := demo.Play(ctx, a.opened.Store, checkout, time.Now()); err != nil {
		return err
	}
	you := a.opened.Identify(ctx, model.DoorTUI, a.as, "")
	you.Name, you.Supervisor = cmp.Or(you.Name, "day-shift"), true
	// Not the project's own desk, which would tell the user's notify command of invented escalations.
	options := desk.Options{Store: a.opened.Store, Tree: checkout, Logs: tracefile.Logs{Worktrees: checkout.Worktrees}, Config: a.opened.Config, Actor: you}
	return a.openScreen(ctx, desk.New(options), theme)
}
