// Package cli is Baton's command line: a thin door onto model/desk.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/plain"
)

// Streams is a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
	exitFault   = 3
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs one command line and gives its exit code.
func Main(args []string, streams Streams) (code int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once
	a := &app{Streams: streams}
	defer a.close()
	defer func() {
		// A panic's own exit code would read as a usage error.
		if cause := recover(); cause != nil {
			fmt.Fprintf(a.Err, "baton: internal error: %s\n%s", plain.Line(fmt.Sprint(cause)), debug.Stack())
			code = exitFault
		}
	}()
	root := a.root()
	if len(args) > 0 && args[0] == "--version" {
		args = append([]string{"version"}, args[1:]...)
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !a.started {
		a.json = a.json || asksForJSON(args)
		// An unknown flag before the word takes it for its value, and a hook must still not block its agent.
		_, unknownFlag := errors.AsType[*pflag.NotExistError](err)
		if err = misuse(cmd, err); unknownFlag && cmd == root && slices.Contains(args, "hook") {
			a.warn(err.Error())
			return exitDone
		}
	}
	return a.exit(errors.Join(err, a.writeErr))
}

// misuse words the error of a command line that could not be parsed.
func misuse(cmd *cobra.Command, err error) error {
	problem, guesses, _ := strings.Cut(err.Error(), "Did you mean this?")
	problem = plain.Line(problem)
	if guesses != "" {
		problem += " (did you mean " + strings.Join(strings.Fields(guesses), " or ") + "?)"
	}
	return model.Errorf(model.CodeUsage, "%s; see `%s --help`", problem, cmd.CommandPath())
}

// asksForJSON finds the flag on a command line that could not be parsed.
func asksForJSON(args []string) bool {
	for _, arg := range args {
		if arg == "--json" || arg == "--" {
			return arg == "--json"
		}
	}
	return false
}

func (a *app) exit(err error) int {
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		err = model.Errorf(model.CodeFault, "interrupted")
	}
	if a.json && !a.printedJSON {
		a.printJSON(struct {
			Error *shape.Error `json:"error"`
		}{shape.ErrorOf(err)})
	}
	a.warn(err.Error())
	return exitCode(err)
}

func exitCode(err error) int {
	switch model.CodeOf(err) {
	case model.CodeUsage:
		return exitUsage
	case model.CodeFault:
		return exitFault
	}
	return exitRefused
}

// Tree gives every command, for describing them and not for running.
func Tree() *cobra.Command { return new(app).root() }

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "baton",
		Short: "Supervise handoffs between AI agents",
		Long: `Baton makes each handoff between agents a packet that is linted, read back by
its receiver, held against what really happened, and kept.

With no command it opens the screen or, without a terminal, prints the inbox.
Exit codes: 0 done, 1 refused or errors found, 2 usage, 3 fault.`,
		Example: `  baton demo
  baton lint HANDOFF.md
  baton import HANDOFF.md && baton`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	flags := root.PersistentFlags()
	flags.StringVar(&a.store, "store", "", "the store's file, or a postgres:// URL (BATON_STORE)")
	flags.StringVar(&a.as, "as", "", "who is acting (BATON_ACTOR); by default the git or system user")
	flags.StringVar(&a.runID, "run-id", "", "which run of that agent is acting (BATON_RUN)")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	a.addScreen(root)
	for _, group := range a.groups() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.SetHelpCommandGroupID(groupKeep)
	root.SetCompletionCommandGroupID(groupKeep)
	root.InitDefaultCompletionCmd()
	refuseUnknownTopics(root)
	a.markStart(root)
	return root
}

// refuseUnknownTopics makes `help` for a command that does not exist a usage error.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // added just above
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}

// markStart tells the errors of a command that ran from those of a command line that could not be parsed.
func (a *app) markStart(cmd *cobra.Command) {
	run := cmd.RunE
	if run == nil && cmd.Run == nil {
		cmd.Args = cobra.NoArgs
		run = func(cmd *cobra.Command, _ []string) error {
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return model.Errorf(model.CodeUsage, "`%s` needs one of %s", cmd.CommandPath(), model.List(names))
		}
	}
	if run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		a.markStart(sub)
	}
}
