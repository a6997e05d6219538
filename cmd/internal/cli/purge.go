package cli

import (
	"bufio"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/storage"
)

type purgeReport struct {
	desk.Purge
	Backups []storage.Backup `json:"backups"`
}

func (a *app) purgeCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "purge ID",
		Short: "Remove the text of a handoff, trace, delegation or ledger entry for good (supervisors)",
		Long: `For when a secret got in. The text leaves the record, the ledger, the search
index and the store's files. Who did what, the names and the digests stay. An
open handoff is withdrawn. Backups that hold the text are named, not changed.`,
		Example:           "  baton purge H-12",
		Args:              needs("the id of a handoff, trace, delegation or ledger entry"),
		ValidArgsFunction: a.completeID,
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			if !yes && a.interactive() && !a.confirm("Remove the text of "+args[0]+" for good?") {
				return model.Errorf(model.CodeForbidden, "nothing was purged")
			}
			purge, err := d.Purge(ctx, args[0])
			if err != nil {
				return err
			}
			store := a.opened.Store
			backups, err := store.Backups(ctx, purge.From, purge.Until)
			if err := errors.Join(err, store.Scrub(ctx)); err != nil {
				return err
			}
			a.printPurge(purgeReport{purge, orEmpty(backups)})
			return nil
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first, at a terminal")
	return cmd
}

func (a *app) confirm(question string) bool {
	a.printf("%s [y/N] ", question)
	answer, _ := bufio.NewReader(a.In).ReadString('\n') // no answer is a no
	return strings.EqualFold(strings.TrimSpace(answer), "y")
}

func (a *app) printPurge(r purgeReport) {
	if a.json {
		a.printJSON(r)
		return
	}
	if r.Repeated {
		a.printf("Nothing to do: the text of %s was already purged\n", r.Target)
	} else {
		a.printf("Purged the text of %s\n", r.Target)
	}
	for _, where := range r.Elsewhere {
		a.printf("  %s; remove it there too if need be\n", where)
	}
	for _, backup := range r.Backups {
		a.printf("  the backup %s on %s still holds the text\n", backup.Path, backup.Host)
	}
	if storage.IsURL(a.opened.Store.String()) {
		a.printf("  the server's write-ahead log, replicas and own backups are out of Baton's reach\n")
	}
}
