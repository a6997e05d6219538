package project

import (
	"cmp"
	"context"
	"os"
	"os/user"
	"slices"
	"strings"

	"baton/model"
)

// Identify settles who is acting at a shell or a screen. name and run are what
// they said of themselves, if anything. Inside an agent's shell nobody is assumed.
func (p *Project) Identify(ctx context.Context, door model.Door, name, run string) model.Actor {
	actor := model.Actor{
		Name: strings.TrimSpace(cmp.Or(name, os.Getenv("BATON_ACTOR"))),
		Run:  strings.TrimSpace(cmp.Or(run, os.Getenv("BATON_RUN"))),
		Door: door,
	}
	var person []string
	if !inAgentShell() && (actor.Name == "" || len(p.Config.Supervisors) == 0) {
		person = slices.DeleteFunc([]string{p.Tree.UserName(ctx), systemUser()}, func(name string) bool { return name == "" })
	}
	if actor.Name == "" && len(person) > 0 {
		actor.Name = person[0]
	}
	actor.Supervisor = p.Config.Supervises(actor.Name, person)
	return actor
}

// inAgentShell looks for what coding agents set in the shells that they start.
func inAgentShell() bool {
	marks := []string{
		"CLAUDECODE", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_THREAD_ID", "GEMINI_CLI", "CURSOR_AGENT",
	}
	return slices.ContainsFunc(marks, func(mark string) bool { return os.Getenv(mark) != "" })
}

func systemUser() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return os.Getenv("USER")
}
