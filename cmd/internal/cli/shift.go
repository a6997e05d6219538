package cli

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/shift"
)

type shiftOptions struct {
	since  string
	format format
	limit  int
}

func (a *app) shiftCommand() *cobra.Command {
	o := shiftOptions{format: formatText}
	cmd := &cobra.Command{
		Use:   "shift",
		Short: "See what needs you and what happened since your last shift, or hand the shift over",
		Long: `Lists what needs a decision, most urgent first, then what is in flight, then the
handoff files changed, decisions made and work finished since your last shift.

Looking moves nothing. Your shift ends when somebody takes it from you, or with
"baton shift end"; until one has, the report covers the last day.`,
		Example: "  baton shift\n  baton shift --since 3d --format md\n  baton shift hand --to kim --watch 'the queue backs up' --then 'pause the backfill'",
		Args:    needs(),
		RunE:    a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error { return a.shift(ctx, d, o) }),
	}
	cmd.Flags().StringVar(&o.since, "since", "", "start here instead: 8h, 3d, yesterday, 18:00 or a date")
	addFormat(cmd, &o.format, "how to print it (md is for a chat)", formatText, formatMarkdown, formatJSON)
	addLimit(cmd, &o.limit, desk.ShiftLimit, "list at most this many files, decisions and finished handoffs, each")
	cmd.AddCommand(a.shiftHandCommand(), a.shiftTakeCommand(), a.shiftEndCommand(), a.shiftNoteCommand(), a.shiftSnoozeCommand(), a.shiftWakeCommand())
	return cmd
}

func (a *app) shift(ctx context.Context, d *desk.Desk, o shiftOptions) (err error) {
	options := desk.ShiftOptions{Limit: cmp.Or(o.limit, math.MaxInt32)}
	if o.since != "" {
		if options.Since, err = model.ParseSince(o.since, d.Now().Local()); err != nil {
			return err
		}
	}
	a.rereadFiles(ctx, d)
	report, err := d.Shift(ctx, options)
	switch {
	case err != nil:
		return err
	case a.json || o.format == formatJSON:
		a.printJSON(report)
	case o.format == formatText:
		a.printf("%s", report.Text(time.Local))
	default:
		a.printf("%s", report.Markdown(time.Local))
	}
	return nil
}

// rereadFiles imports the handoff files that changed overnight. The report is worth having even if that fails.
func (a *app) rereadFiles(ctx context.Context, d *desk.Desk) {
	changed, err := d.Refresh(ctx)
	if err != nil {
		a.warn("handoff files were not read again: " + err.Error())
	}
	for _, file := range changed {
		if file.Err != nil {
			a.warn(inFile(file.Path, file.Err).Error())
		}
	}
}

func (a *app) shiftNoteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "note ID TEXT",
		Short:   "Leave a note on a handoff, for whoever looks next",
		Example: `  baton shift note H-12 "asked the billing team; expect an answer by noon"`,
	}
	return a.onHandoffWith(cmd, []string{"the note"}, 0, func(ctx context.Context, d *desk.Desk, id model.ID, args []string) error {
		return a.report(d.Note(ctx, id, args[0]))
	})
}

func (a *app) shiftSnoozeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "snooze ID",
		Short:   "Take a handoff out of what needs you, until later or until something new happens to it",
		Long:    "ID may also be that of a conflict whose context has no handoff.",
		Example: "  baton shift snooze H-12 --for 4h\n  baton shift snooze C-3 --for 1d",
	}
	length := cmd.Flags().String("for", "1h", "how long: 30m, 4h, 2d")
	onConflict := func(ctx context.Context, d *desk.Desk, id model.ConflictID) (shift.Unplaced, error) {
		span, err := model.ParseSpan(*length)
		if err != nil {
			return shift.Unplaced{}, err
		}
		return d.SnoozeConflict(ctx, id, span)
	}
	return a.orOnConflict(onConflict, a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		span, err := model.ParseSpan(*length)
		if err != nil {
			return err
		}
		receipt, err := d.Snooze(ctx, id, span)
		if err != nil || a.json {
			return a.report(receipt, err)
		}
		a.printf("%s is snoozed until %s, or until something new happens to it\n", id, d.Now().Add(span).Local().Format(wakeTime))
		return nil
	}))
}

const wakeTime = "Mon 2 Jan 15:04"

func (a *app) shiftWakeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "wake ID", Short: "End a snooze early", Example: "  baton shift wake H-12"}
	onConflict := func(ctx context.Context, d *desk.Desk, id model.ConflictID) (shift.Unplaced, error) {
		return d.WakeConflict(ctx, id)
	}
	return a.orOnConflict(onConflict, a.changing(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) (desk.Receipt, error) { return d.Wake(ctx, id) }))
}

// orOnConflict lets a command that snoozes or wakes a handoff take a conflict's id as well.
func (a *app) orOnConflict(change func(context.Context, *desk.Desk, model.ConflictID) (shift.Unplaced, error), cmd *cobra.Command) *cobra.Command {
	onHandoff := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := model.ParseConflictID(args[0])
		if err != nil {
			return onHandoff(cmd, args)
		}
		return a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
			conflict, err := change(ctx, d, id)
			switch {
			case err != nil:
			case a.json:
				a.printJSON(conflict)
			case conflict.SnoozedUntil.IsZero():
				a.printf("%s needs a decision\n", id)
			default:
				a.printf("%s is snoozed until %s\n", id, conflict.SnoozedUntil.Local().Format(wakeTime))
			}
			return err
		})(cmd, args)
	}
	return cmd
}
