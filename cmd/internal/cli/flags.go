package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

// format is how a report is printed.
type format string

const (
	formatText     format = "text"
	formatMarkdown format = "md"
	formatJSON     format = "json"
	formatGitHub   format = "github"
	formatJSONL    format = "jsonl"
	formatCSV      format = "csv"
)

// choice is a flag's value that is one of a few words.
type choice[T ~string] struct {
	value   *T
	what    string
	allowed []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return c.what }

func (c choice[T]) Set(word string) (err error) {
	if strings.EqualFold(word, "markdown") && slices.Contains(c.allowed, T(formatMarkdown)) {
		word = string(formatMarkdown)
	}
	*c.value, err = model.OneOf(c.what, word, c.allowed)
	return err
}

// addChoice declares a flag that the help lists, and a shell completes, the words of. Its default is what value holds.
func addChoice[T ~string](cmd *cobra.Command, name, help string, c choice[T]) {
	cmd.Flags().Var(c, name, help+": "+model.List(c.allowed))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(plain.Names(c.allowed), cobra.ShellCompDirectiveNoFileComp)) // declared just above
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if own, ok := errors.AsType[*model.Error](err); ok {
			return own // which already quotes the word
		}
		return err
	})
}

func addFormat[T ~string](cmd *cobra.Command, value *T, help string, allowed ...T) {
	addChoice(cmd, "format", help, choice[T]{value, "format", allowed})
}

// limit is how many rows to give; 0 is all of them.
type limit int

func (l *limit) String() string { return strconv.Itoa(int(*l)) }
func (*limit) Type() string     { return "int" }

func (l *limit) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return errors.New("give a whole number, or 0 for all")
	}
	*l = limit(n)
	return nil
}

func addLimit(cmd *cobra.Command, value *int, usual int, help string) {
	*value = usual
	cmd.Flags().Var((*limit)(value), "limit", help+"; 0 for all")
}

// needWhy declares the reason that a command cannot do without.
func needWhy(cmd *cobra.Command, why *string, help string) {
	cmd.Flags().StringVar(why, "why", "", help+" (required)")
	_ = cmd.MarkFlagRequired("why") // declared just above
}

// needsSome checks for at least one argument.
func needsSome(described string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error { return needs(described)(cmd, args[:min(len(args), 1)]) }
}

// atMostOne checks that there is no second argument.
func atMostOne(cmd *cobra.Command, args []string) error {
	return needs()(cmd, args[min(len(args), 1):])
}

// addRelayFlag lets a person pass on an agent's words; it gives the desk of whoever then speaks.
func addRelayFlag(cmd *cobra.Command) func(*desk.Desk) *desk.Desk {
	agent := cmd.Flags().String("for", "", "relay this agent's reply; it is recorded as theirs, relayed by you")
	return func(d *desk.Desk) *desk.Desk {
		if *agent == "" {
			return d
		}
		return d.As(d.Actor().Relaying(*agent))
	}
}
