package cli

import (
	"context"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

const memoryKey = "the memory's key, such as billing/retry-window"

func (a *app) memoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "memory",
		Short: "Share facts within a context, as far as each packet allows",
		Long:  "A handoff's packet says what may be read, whether and how it may write, and who promotes. Refused attempts are recorded.",
	}
	cmd.AddCommand(
		a.memoryWriteCommand(), a.memoryReadCommand(), a.memoryPendingCommand(),
		a.memoryRulingCommand("promote", "Make an advisory memory authoritative", false),
		a.memoryRulingCommand("reject", "Drop an advisory memory", true),
	)
	return cmd
}

func (a *app) memoryWriteCommand() *cobra.Command {
	var write desk.MemoryWrite
	cmd := &cobra.Command{
		Use:     "write ID KEY VALUE",
		Short:   "Remember a fact",
		Example: `  baton memory write H-12 billing/retry-window "72 hours" --source docs/provider.md`,
	}
	cmd.Flags().StringVar(&write.Source, "source", "", "the citation: a file, an address, a command")
	cmd.Flags().BoolVar(&write.Ephemeral, "ephemeral", false, "keep it only until this handoff closes")
	return a.onHandoffWith(cmd, []string{memoryKey, "the value"}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		write.Key, write.Value = args[0], args[1]
		return a.reportMemory(d.WriteMemory(ctx, id, write))
	})
}

func (a *app) memoryReadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "read ID [KEY]",
		Short:   "Show the memory that a handoff may read",
		Example: "  baton memory read H-12 billing/retry-window",
	}
	return a.onHandoffWith(cmd, nil, 1, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		memories, err := d.ReadMemory(ctx, id, args[0])
		return printList(a, memories, err, "There is no memory that "+id.String()+" may read.", memoryCells)
	})
}

func (a *app) memoryPendingCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "pending",
		Short:   "List the advisory memory that awaits promotion",
		Example: "  baton memory pending",
		Args:    needs(),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			memories, err := d.AwaitingPromotion(ctx, 0)
			return printList(a, memories, err, "Nothing that you wrote or may promote awaits promotion.", memoryCells)
		}),
	}
}

func (a *app) memoryRulingCommand(verb, short string, reject bool) *cobra.Command {
	cmd := &cobra.Command{
		Use:     verb + " ID KEY",
		Short:   short + " (the packet's promoter, or supervisors)",
		Long:    short + ". ID is the handoff on which it was written, as `baton memory pending` shows.",
		Example: "  baton memory " + verb + " H-12 billing/retry-window",
	}
	why := cmd.Flags().String("why", "", "a note")
	return a.onHandoffWith(cmd, []string{memoryKey}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		return a.reportMemory(d.RuleOnMemory(ctx, id, desk.MemoryRuling{Key: args[0], Reject: reject, Why: *why}))
	})
}

func memoryCells(m model.Memory) []string {
	return []string{string(m.Standing), m.Key, m.Value, "(" + m.Origin() + ")"}
}

func (a *app) reportMemory(r desk.MemoryReceipt, err error) error {
	return a.printAnswer(r, err, func() {
		if r.Repeated {
			a.printf("Nothing to do: ")
		}
		a.printf("%s\n", plain.Line(r.String()))
	})
}
