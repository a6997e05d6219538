package cli

import (
	"testing"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/conduct"
	"baton/model/plain"
)

// Hooks read an agent's command line without cobra. A switch that they took for a flag with a value would hide the --as after it.
func TestHooksKnowEverySwitch(t *testing.T) {
	contract := conduct.Contract{Handoff: model.Handoff{ID: 1, Acceptance: &model.Acceptance{Holder: model.Owner{Name: "executor"}}}}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		for _, flag := range switchUsage().FindAllStringSubmatch(cmd.LocalFlags().FlagUsages(), -1) {
			line := "baton progress H-1 " + flag[1] + " --as sam"
			if flag[1] != "--help" && len(conduct.Judge(conduct.Call{Tool: "Bash", Command: line}, contract)) == 0 {
				t.Errorf("add %s, of %s, to the switches in model/conduct", flag[1], cmd.CommandPath())
			}
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(Tree())
}

var switchUsage = plain.Pattern(`(?m)^ +(?:-\w, )?(--[\w-]+)  `)
