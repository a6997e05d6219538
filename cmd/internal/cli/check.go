package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/model/plain"
)

type checkOptions struct {
	desk.RunOptions
	run, diff bool
}

func (a *app) checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check ID",
		Short: "Compare the work with its contract",
		Long: `Reports each gate as passed, failed or not run, and exits 1 if one has failed.
A packet's commands are an agent's text: read them here before you pass --run.
With --run it also exits 1 unless every command has passed.`,
		Example: `  baton check H-12
  baton check H-12 --run --timeout 2m`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.run, "run", false, "run the verification and postcondition commands, in the receiver's worktree")
	flags.BoolVar(&o.TrustedOnly, "trusted", false, "with --run, only the commands that a supervisor has trusted")
	flags.DurationVar(&o.Timeout, "timeout", 0, "with --run, the limit for each command; by default check_timeout, 10m")
	flags.BoolVar(&o.diff, "diff", false, "also print each changed file's diff")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		checked, err := a.check(ctx, d, id, o)
		if err := a.reportGates(checked, err); err != nil {
			return err
		}
		if o.diff && !a.json {
			if err := a.printFileDiffs(ctx, d, checked); err != nil {
				return err
			}
		}
		if len(checked.Gates.Failed()) > 0 || o.run && !checked.OK {
			return exitStatus(exitRefused)
		}
		return nil
	})
}

func (a *app) check(ctx context.Context, d *desk.Desk, id model.ID, o checkOptions) (desk.Checked, error) {
	switch {
	case o.Timeout < 0:
		return desk.Checked{}, model.Errorf(model.CodeUsage, "--timeout must be above zero, such as 90s or 5m")
	case !o.run && (o.TrustedOnly || o.Timeout > 0):
		return desk.Checked{}, model.Errorf(model.CodeUsage, "--trusted and --timeout apply only with --run")
	case !o.run:
		return d.Check(ctx, id)
	}
	o.Started = func(command string) { fmt.Fprintln(a.Err, "$ "+command) }
	// An agent or a script wants the end of the output, which the report has, and not all of it.
	if isTerminal(a.Err) {
		o.Line = func(line string) { fmt.Fprintln(a.Err, line) }
	}
	return d.RunChecks(ctx, id, o.RunOptions)
}

func (a *app) printFileDiffs(ctx context.Context, d *desk.Desk, checked desk.Checked) error {
	for _, file := range checked.Files {
		diff, err := d.FileDiff(ctx, checked.ID, file.FileChange)
		if err != nil {
			return err
		}
		a.printf("\n%s", diff)
	}
	return nil
}

// reportGates prints how the gates stand after a call, and passes on the call's refusal.
func (a *app) reportGates(c desk.Checked, refusal error) error {
	switch {
	case len(c.Gates) == 0:
		return a.report(c.Receipt, refusal)
	case a.json:
		a.printJSON(shape.OfChecked(c, refusal))
	case refusal == nil:
		a.printGates(c)
	}
	if refusal == nil {
		a.warn(c.Notices...)
	}
	return refusal
}

// reportWithGates is reportGates for a call that moves the handoff on.
func (a *app) reportWithGates(c desk.Checked, refusal error) error {
	if refusal == nil && !a.json {
		a.printReceipt(c.Receipt)
	}
	return a.reportGates(c, refusal)
}

func (a *app) printGates(c desk.Checked) {
	a.printf("%s: %s\n", c.ID, c.Verdict())
	wordWidth, idWidth := 0, 0
	for _, g := range c.Gates {
		wordWidth, idWidth = max(wordWidth, len(g.Word())), max(idWidth, len(g.ID))
	}
	for _, g := range c.Gates {
		lead := fmt.Sprintf("  %-*s  %-*s  ", wordWidth, g.Word(), idWidth, g.ID)
		for _, line := range gateLines(g) {
			a.printf("%s%s\n", lead, line)
			lead = strings.Repeat(" ", len(lead))
		}
	}
	a.printChangedFiles(c.Report)
	if len(c.Breaches) > 0 {
		a.printf("\nTool breaches\n")
	}
	for _, breach := range c.Breaches {
		a.printf("  %s %s\n", plain.Line(breach.By.String()), plain.Line(breach.Describe()))
	}
}

// gateLines shows a command whole, since whoever passes --run must have been able to read it.
func gateLines(g gate.Gate) []string {
	const outputLines = 15
	var lines []string
	if g.Command != "" {
		lines = strings.Split("$ "+g.Command, "\n")
	} else if g.Text != "" {
		lines = []string{plain.Line(g.Text)}
	}
	detail := plain.Line(strings.TrimPrefix(g.Detail, "not applicable: "))
	if g.Trusted {
		detail += " (trusted)"
	}
	lines = append(lines, detail)
	if g.Status == model.Failed && g.Run != nil && g.Run.Output != "" {
		output := strings.Split(strings.TrimRight(g.Run.Output, "\n"), "\n")
		for _, line := range output[max(len(output)-outputLines, 0):] {
			lines = append(lines, "│ "+line)
		}
	}
	return lines
}

// printChangedFiles lists every file that needs a look, and as many of the rest as are easily read.
func (a *app) printChangedFiles(r gate.Report) {
	const inScopeShown = 30
	var notable, inScope [][]string
	for _, file := range r.Files {
		name := file.Path
		if file.From != "" {
			name = file.From + " → " + file.Path
		}
		row := []string{name, string(file.Action) + ", " + string(file.Stage), file.Verdict()}
		if file.Place == gate.InScope {
			inScope = append(inScope, row)
		} else {
			notable = append(notable, row)
		}
	}
	if len(r.Files)+len(r.Upstream) > 0 {
		a.printf("\nChanged since acceptance\n")
	}
	a.printTable("  ", append(notable, inScope[:min(len(inScope), inScopeShown)]...))
	if more := len(inScope) - inScopeShown; more > 0 {
		a.printf("  and %s in scope; --json lists them\n", plain.Count(more, "other file"))
	}
	if len(r.Upstream) > 0 {
		a.printf("  not counted, as only upstream commits changed them: %s\n", plain.Line(model.Sample(r.Upstream)))
	}
}

func (a *app) trustCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trust [COMMAND]",
		Short: "Let a check's command run without being confirmed (supervisors)",
		Long: `Trust is for the exact text, in every handoff of this store. It covers whatever
the command runs, such as tests that an agent wrote. With no command it lists those trusted.`,
		Example: `  baton trust "go test ./..."
  baton trust --revoke "go test ./..."`,
		Args: cobra.MaximumNArgs(1),
	}
	revoke := cmd.Flags().Bool("revoke", false, "stop trusting the command")
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, args []string) error {
		changed := true
		if len(args) > 0 || *revoke {
			var err error
			if changed, err = d.Trust(ctx, strings.Join(args, ""), *revoke); err != nil {
				return err
			}
		}
		if !changed {
			a.warn("nothing to do: that is how the command already stands")
		}
		trusts, err := d.Trusts(ctx)
		return printList(a, trusts, err, "No command is trusted.", func(t model.Trust) []string {
			return []string{t.By.Name, t.At.Local().Format(time.DateOnly), t.Command}
		})
	})
	return cmd
}
