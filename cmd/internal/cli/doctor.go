package cli

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/cmd/internal/project"
	"baton/cmd/internal/setup"
	"baton/model"
	"baton/model/plain"
)

// health is how one of doctor's checks came out. Only a failure changes the exit code.
type health string

const (
	healthy   health = "ok"
	healthTip health = "note"
	unhealthy health = "failed"
)

type diagnosis struct {
	Check  string `json:"check"`
	Status health `json:"status"`
	Detail string `json:"detail"`
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Check the store, the config and which agents are wired up",
		Long:    "Checks the store's integrity, and that replaying its events gives its present state. It changes nothing.",
		Example: "  baton doctor\n  baton doctor --json",
		Args:    needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := a.project()
			if err != nil {
				return err
			}
			storeChecks, fault := examineStore(cmd.Context(), p)
			checks := slices.Concat(a.examineProject(cmd.Context(), p), storeChecks, examineAgents(p))
			ok := !slices.ContainsFunc(checks, func(d diagnosis) bool { return d.Status == unhealthy })
			a.printDiagnoses(ok, checks)
			if fault == nil && !ok {
				return exitStatus(exitRefused)
			}
			return fault
		},
	}
}

func (a *app) printDiagnoses(ok bool, checks []diagnosis) {
	if a.json {
		a.printJSON(struct {
			OK     bool        `json:"ok"`
			Checks []diagnosis `json:"checks"`
		}{ok, checks})
		return
	}
	var rows [][]string
	for _, d := range checks {
		rows = append(rows, []string{string(d.Status), d.Check, d.Detail})
	}
	a.printTable("", rows)
}

func (a *app) examineProject(ctx context.Context, p *project.Project) []diagnosis {
	actor := p.Identify(ctx, model.DoorCLI, a.as, a.runID)
	you := diagnosis{"actor", healthy, actor.Name + ", a supervisor"}
	switch {
	case actor.Name == "":
		you = diagnosis{"actor", healthTip, "unknown inside an agent's shell; pass --as NAME or set BATON_ACTOR"}
	case !actor.Supervisor:
		you.Detail = actor.Name + ", not a supervisor"
	}
	checkout := diagnosis{"checkout", healthy, p.Tree.Root()}
	if _, err := exec.LookPath("git"); err != nil || p.Tree.CommonDir() == "" {
		checkout = diagnosis{"checkout", healthTip, "no git repository here, or no git, so scope is not checked"}
	}
	config := diagnosis{"config", healthy, "no problem found"}
	if len(p.Warnings) > 0 {
		config = diagnosis{"config", healthTip, strings.Join(p.Warnings, "; ")}
	}
	return []diagnosis{you, checkout, config}
}

func examineStore(ctx context.Context, p *project.Project) ([]diagnosis, error) {
	if exists, err := p.Store.Exists(ctx); err == nil && !exists {
		return []diagnosis{{"store", healthy, p.Store.String() + " is made on the first write"}}, nil
	}
	found, err := p.Store.Verify(ctx)
	if err != nil {
		return []diagnosis{{"store", unhealthy, err.Error()}}, err
	}
	checks := []diagnosis{
		{"store", healthy, fmt.Sprintf("%s, format %d", p.Store, found.Format)},
		verdict("integrity", found.Damage, "the database is sound"),
	}
	if len(found.Damage) > 0 {
		return checks, nil
	}
	replayed := fmt.Sprintf("replaying %s gives the present state of %s", plain.Count(found.Events, "event"), plain.Count(found.Handoffs, "handoff"))
	return append(checks, verdict("replay", found.Drift, replayed)), nil
}

func verdict(check string, problems []string, otherwise string) diagnosis {
	const named = 3
	if len(problems) == 0 {
		return diagnosis{check, healthy, otherwise}
	}
	return diagnosis{check, unhealthy, fmt.Sprintf("%s: %s; restore a backup into a new --store",
		plain.Count(len(problems), "problem"), strings.Join(problems[:min(len(problems), named)], "; "))}
}

// examineAgents never fails the doctor: a project need not use any agent.
func examineAgents(p *project.Project) []diagnosis {
	var checks []diagnosis
	for _, agent := range setup.Agents() {
		found, way := setup.Examine(p.Tree.Root(), agent), "; run `baton setup "+string(agent)+"`"
		check := diagnosis{string(agent), healthTip, "not wired up" + way}
		switch {
		case found.Err != nil:
			check.Detail = found.Err.Error()
		case len(found.Missing) == 0 && !onPath():
			check.Detail = "wired up, but baton is not on PATH, where the agent looks for it"
		case len(found.Missing) == 0:
			check.Status, check.Detail = healthy, "wired up: "+model.List(found.Present)
		case found.Begun():
			check.Detail = "partly wired up, without " + model.List(found.Missing) + way
		}
		checks = append(checks, check)
	}
	return checks
}
