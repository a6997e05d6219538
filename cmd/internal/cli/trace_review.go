package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/report"
)

type reviewOptions struct {
	boundary, dropNote int
	confirm, decisive  bool
	note, weak, why    string
	correct            []string
	tag, untag         []string
	// given reports whether a flag was set, since --confirm=false differs from no --confirm.
	given func(flag string) bool
}

func (a *app) traceReviewCommand() *cobra.Command {
	var o reviewOptions
	cmd := &cobra.Command{
		Use:   "review ID",
		Short: "Confirm, correct and annotate the audit of a stored run or a handoff",
		Long: "Show an audit with its review, after making any changes that the flags ask for.\n\nQuestions, by name or number: " +
			model.List(audit.Questions()) + ".\n\nFailure modes (MAST):\n" + modeList(),
		Example: `  baton trace review H-12 --confirm
  baton trace review T-3 --boundary 4 --decisive --tag FM-3.2 --weak verification
  baton trace review T-3 --boundary 4 --correct evidence=ok --why "CI ran the tests"
  baton trace review T-3 --note "The gateway was down from 02:10"`,
		Args: needs("a run's id such as T-3, or a handoff's such as H-12"),
		RunE: a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
			edit, err := o.edit()
			if err != nil {
				return err
			}
			if id, err := model.ParseID(args[0]); err == nil {
				return a.reviewHandoff(ctx, d, id, o, edit)
			}
			id, err := trace.ParseID(args[0])
			if err != nil {
				return model.Errorf(model.CodeNotFound,
					"no run or handoff is called %q; ids look like T-3 and H-12, and a log gets one from `baton trace import`", args[0])
			}
			return a.reviewRun(ctx, d, id, o, edit)
		}),
	}
	flags := cmd.Flags()
	flags.IntVar(&o.boundary, "boundary", 0, "the boundary's number; without it, the whole run")
	flags.BoolVar(&o.confirm, "confirm", false, "agree with all seven answers; =false takes that back")
	flags.StringArrayVar(&o.correct, "correct", nil, "QUESTION=ok|concern|unknown, or =none to take a correction back")
	flags.StringVar(&o.why, "why", "", "the reason for a correction")
	flags.StringVar(&o.note, "note", "", "add a note")
	flags.IntVar(&o.dropNote, "drop-note", 0, "remove the note with this number")
	flags.StringSliceVar(&o.tag, "tag", nil, "tag failure modes, such as FM-2.4")
	flags.StringSliceVar(&o.untag, "untag", nil, "remove failure modes")
	flags.StringVar(&o.weak, "weak", "", "the packet section that was weak, or none")
	flags.BoolVar(&o.decisive, "decisive", false, "mark this as where the run went wrong; =false takes that back")
	o.given = flags.Changed
	return cmd
}

func modeList() string {
	var lines []string
	for _, mode := range audit.Modes() {
		lines = append(lines, "  "+mode.ID+"  "+mode.Name)
	}
	return strings.Join(lines, "\n")
}

// takeBack is the value that clears a correction or the weak section.
const takeBack = "none"

// edit is the change that the flags ask for, less its subject.
func (o reviewOptions) edit() (edit audit.Edit, err error) {
	edit = audit.Edit{Note: o.note, DropNote: o.dropNote, Unconfirm: o.given("confirm") && !o.confirm}
	switch {
	case o.why != "" && o.correct == nil:
		return edit, model.Errorf(model.CodeUsage, "--why gives the reason for a correction; add --correct, or use --note")
	case o.given("note") && strings.TrimSpace(o.note) == "":
		return edit, model.Errorf(model.CodeUsage, "the note is empty; give --note some text")
	}
	if o.given("decisive") {
		edit.Decisive = &o.decisive
	}
	if o.given("weak") {
		if edit.Weak = new(model.Field); o.weak != takeBack {
			if *edit.Weak, err = model.ParseField(o.weak); err != nil {
				return edit, err
			}
		}
	}
	if edit.Tag, err = parseEach(o.tag, audit.ParseMode); err != nil {
		return edit, err
	}
	if edit.Untag, err = parseEach(o.untag, audit.ParseMode); err != nil {
		return edit, err
	}
	edit.Correct, err = parseEach(o.correct, o.correction)
	return edit, err
}

func parseEach[T any](texts []string, parse func(string) (T, error)) (values []T, err error) {
	values = make([]T, len(texts))
	for i, text := range texts {
		if values[i], err = parse(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (o reviewOptions) correction(text string) (c audit.Correction, err error) {
	question, verdict, paired := strings.Cut(text, "=")
	if !paired {
		return c, model.Errorf(model.CodeUsage, "cannot read --correct %q; write a question and an answer, as in evidence=ok", text)
	}
	if c.Question, err = audit.ParseQuestion(question); err != nil || verdict == takeBack {
		return c, err
	}
	c.Why = o.why
	c.Verdict, err = model.OneOf("answer", verdict, audit.Verdicts())
	return c, err
}

func (o reviewOptions) changes() bool {
	return slices.ContainsFunc([]string{"confirm", "correct", "note", "drop-note", "tag", "untag", "weak", "decisive"}, o.given)
}

func (a *app) reviewHandoff(ctx context.Context, d *desk.Desk, id model.ID, o reviewOptions, edit audit.Edit) error {
	if o.given("boundary") {
		return model.Errorf(model.CodeUsage, "%s is a handoff, and has no boundaries; leave out --boundary", id)
	}
	audited, err := d.AuditHandoff(ctx, id)
	if err != nil {
		return err
	}
	if o.changes() {
		if _, err := d.EditReviews(ctx, o.aim(edit, audit.Subject{Handoff: id}, audited.Sheet)); err != nil {
			return err
		}
		if audited, err = d.AuditHandoff(ctx, id); err != nil {
			return err
		}
	}
	return a.printAnswer(audited, nil, func() { a.printf("%s", report.HandoffText(audited)) })
}

// aim points an edit at its subject. A confirmation is of the answers as they were seen.
func (o reviewOptions) aim(edit audit.Edit, subject audit.Subject, seen audit.Sheet) audit.Edit {
	if edit.Subject = subject; o.confirm {
		edit.Confirm = seen.Standing
	}
	return edit
}

func (a *app) reviewRun(ctx context.Context, d *desk.Desk, id trace.ID, o reviewOptions, edit audit.Edit) error {
	audited, err := d.Audit(ctx, id)
	if err != nil {
		return err
	}
	var chosen audit.Boundary
	key := ""
	if o.given("boundary") {
		if chosen, err = audited.Boundary(o.boundary); err != nil {
			return err
		}
		key = chosen.Key
	} else if o.given("confirm") || o.given("correct") || o.given("decisive") {
		return model.Errorf(model.CodeUsage, "--confirm, --correct and --decisive apply to one boundary; name it with --boundary N")
	}
	if o.changes() {
		_, err := d.EditReviews(ctx, o.aim(edit, audit.Subject{Run: id, Boundary: key}, chosen.Sheet))
		reviews, readErr := d.Reviews(ctx, id)
		if err = cmp.Or(err, readErr); err != nil {
			return err
		}
		audited = audited.With(reviews)
	}
	switch {
	case a.json:
		a.printJSON(audited)
	case key != "":
		a.printf("%s", report.BoundaryText(audited.Boundaries[o.boundary-1]))
	default:
		a.printf("%s", report.Text(audited, report.View{}))
	}
	return nil
}
