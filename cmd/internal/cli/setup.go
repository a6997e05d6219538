package cli

import (
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"baton/cmd/internal/setup"
	"baton/model"
	"baton/model/plain"
)

type setupOptions struct{ dryRun, remove bool }

func (a *app) setupCommand() *cobra.Command {
	var o setupOptions
	cmd := &cobra.Command{
		Use:   "setup AGENT",
		Short: "Wire an agent to Baton in this project: " + model.List(setup.Agents()),
		Long: `Adds the MCP server, the hooks where the agent has them, and a short block of
instructions to the project's own files. All else in them is kept, and it is safe to repeat.`,
		Example:   "  baton setup claude\n  baton setup codex --dry-run\n  baton setup cursor --remove",
		Args:      needs("an agent: " + model.List(setup.Agents())),
		ValidArgs: plain.Names(setup.Agents()),
		RunE:      func(_ *cobra.Command, args []string) error { return a.setUp(args[0], o) },
	}
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "show the changes, and make none")
	cmd.Flags().BoolVar(&o.remove, "remove", false, "take out what setup added")
	return cmd
}

func (a *app) setUp(name string, o setupOptions) error {
	agent, err := model.OneOf("agent", name, setup.Agents())
	if err != nil {
		return err
	}
	p, err := a.project()
	if err != nil {
		return err
	}
	plan, err := setup.NewPlan(setup.Options{Agent: agent, Root: p.Tree.Root(), Private: p.Folder(), Remove: o.remove})
	if err == nil && !o.dryRun {
		err = plan.Apply()
	}
	if err != nil {
		return err
	}
	if !o.remove && !onPath() {
		plan.Approvals = append(plan.Approvals, "Put baton on your PATH: the agent starts it by that name, and it is not there now.")
	}
	if !o.remove && a.store != "" {
		plan.Approvals = append(plan.Approvals, "Set BATON_STORE where the agent starts: --store is not written into its files.")
	}
	a.printPlan(plan, o)
	return nil
}

func onPath() bool {
	_, err := exec.LookPath("baton")
	return err == nil
}

func (a *app) printPlan(plan setup.Plan, o setupOptions) {
	if a.json {
		a.printJSON(struct {
			setup.Plan
			Changed bool `json:"changed"`
			DryRun  bool `json:"dry_run"`
		}{plan, plan.Changed(), o.dryRun})
		return
	}
	switch {
	case !plan.Changed():
		a.printf("Nothing to do for %s\n", plan.Agent)
	case o.dryRun:
		a.printf("A dry run for %s, so no file was changed\n", plan.Agent)
	case o.remove:
		a.printf("Took Baton out of the files of %s\n", plan.Agent)
	default:
		a.printf("Wired %s to Baton\n", plan.Agent)
	}
	var rows [][]string
	var diffs string
	for _, c := range plan.Changes {
		rows, diffs = append(rows, []string{string(c.Action), c.Path, c.Role.Phrase(), c.Note}), diffs+c.Diff
	}
	if a.printTable("  ", rows); o.dryRun && diffs != "" {
		a.printf("\n%s", diffs)
	}
	if len(plan.Approvals) > 0 {
		a.printf("\nStill yours to do\n  %s\n", strings.Join(plan.Approvals, "\n  "))
	}
}
