package cli

import "github.com/spf13/cobra"

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the store into one new file, safely while others write",
		Example: "  baton backup ~/shop-api.baton",
		Args:    needs("the file to write"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := a.project()
			if err != nil {
				return err
			}
			backup, err := p.Store.Backup(cmd.Context(), args[0])
			return a.printAnswer(backup, err, func() { a.printf("Backed %s up to %s\n", p.Store, backup.Path) })
		},
	}
}

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Fill an empty store, on either engine, from a backup",
		Example: "  baton restore ~/shop-api.baton\n  baton restore ~/shop-api.baton --store postgres://baton@db.example/baton",
		Args:    needs("the backup's file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := a.project()
			if err != nil {
				return err
			}
			err = p.Store.Restore(cmd.Context(), args[0])
			return a.printAnswer(map[string]string{"store": p.Store.String(), "path": args[0]}, err, func() { a.printf("Restored %s from %s\n", p.Store, args[0]) })
		},
	}
}
