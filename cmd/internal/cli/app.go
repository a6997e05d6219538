package cli

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

// app is one run of the command line.
type app struct {
	Streams
	store, as, runID string
	json             bool

	started     bool
	printedJSON bool
	writeErr    error
	opened      *project.Project
}

// project finds the checkout, config and store. It does not touch the store.
func (a *app) project() (*project.Project, error) {
	if a.opened != nil {
		return a.opened, nil
	}
	opened, err := project.Open(project.Options{Store: a.store, Warn: a.warn})
	if err != nil {
		return nil, err
	}
	a.warn(opened.Warnings...)
	a.opened = opened
	return opened, nil
}

func (a *app) close() {
	if a.opened != nil {
		_ = a.opened.Close() // everything acknowledged is already on disk
	}
}

// desk gives the use cases to whoever runs the command, through the named door.
func (a *app) desk(ctx context.Context, door model.Door) (*desk.Desk, error) {
	p, err := a.project()
	if err != nil {
		return nil, err
	}
	return p.Desk(p.Identify(ctx, door, a.as, a.runID)), nil
}

type runner = func(*cobra.Command, []string) error

// withDesk makes a command's RunE.
func (a *app) withDesk(run func(ctx context.Context, d *desk.Desk, args []string) error) runner {
	return func(cmd *cobra.Command, args []string) error {
		p, err := a.project()
		if err != nil {
			return err
		}
		// The store opens while git is asked who is acting.
		var opening sync.WaitGroup
		opening.Go(func() { p.Store.Prepare(cmd.Context()) })
		d := p.Desk(p.Identify(cmd.Context(), model.DoorCLI, a.as, a.runID))
		opening.Wait()
		return run(cmd.Context(), d, args)
	}
}

// onHandoff makes cmd a command whose one argument is a handoff's id.
func (a *app) onHandoff(cmd *cobra.Command, run func(ctx context.Context, d *desk.Desk, id model.ID) error) *cobra.Command {
	return a.onHandoffWith(cmd, nil, 0, func(ctx context.Context, d *desk.Desk, id model.ID, _ []string) error { return run(ctx, d, id) })
}

// onHandoffWith is onHandoff for a command with more arguments: those described, and up to optional others.
// run gets them all, with "" for any that was left out.
func (a *app) onHandoffWith(
	cmd *cobra.Command, described []string, optional int, run func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error,
) *cobra.Command {
	described = append([]string{"a handoff's id, such as H-12"}, described...)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		given := min(max(len(args)-len(described), 0), optional)
		return needs(append(described, make([]string, given)...)...)(cmd, args)
	}
	cmd.ValidArgsFunction = a.completeID
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		id, err := model.ParseID(args[0])
		if err != nil {
			return err
		}
		return run(ctx, d, id, append(args[1:], make([]string, optional)...))
	})
	return cmd
}

// changing makes cmd a command that changes one handoff and reports how it then stands.
func (a *app) changing(cmd *cobra.Command, change func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error)) *cobra.Command {
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error { return a.report(change(ctx, d, id)) })
}

// needs checks for exactly the arguments described.
func needs(described ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(described):
			return errors.New("missing " + described[len(args)])
		case len(args) > len(described):
			return errors.New("unexpected argument " + args[len(described)] + " (quote text that has spaces)")
		}
		return nil
	}
}

func (a *app) completeID(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	if d, err := a.desk(cmd.Context(), model.DoorCLI); err == nil && len(args) == 0 {
		inbox, _ := d.Inbox(cmd.Context()) // a shell has nowhere to show the error
		for _, row := range inbox.Rows {
			ids = append(ids, row.ID.String()+"\t"+plain.Line(row.Title))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// collectEarly is for commands that hold much: the collector would otherwise let the heap take twice its size.
func collectEarly() {
	const heapGrowthPercent = 45
	debug.SetGCPercent(heapGrowthPercent)
}

// interactive reports whether a person at a terminal is at both ends.
func (a *app) interactive() bool { return isTerminal(a.In) && isTerminal(a.Out) }

func isTerminal[T any](stream T) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
