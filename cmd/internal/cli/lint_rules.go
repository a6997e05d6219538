package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/lint"
)

func (a *app) explainRule(id string) error {
	spec, err := lint.Explain(id)
	if err != nil {
		return err
	}
	if a.json {
		a.printJSON(spec)
		return nil
	}
	a.printStyled(bold, "%s", spec.ID)
	a.printf(" (%s)\n%s.\n%s\n\n", spec.Severity, spec.Summary, spec.Why)
	a.printStyled(red, "Bad:")
	a.printf("\n%s\n", indentedExample(spec.Bad))
	a.printStyled(green, "Good:")
	a.printf("\n%s", indentedExample(spec.Good))
	return nil
}

// indentedExample shows a run of equal lines as one line and a count.
func indentedExample(example string) string {
	var text strings.Builder
	lines := strings.Split(strings.TrimSpace(example), "\n")
	for len(lines) > 0 {
		run := 1
		for run < len(lines) && lines[run] == lines[0] {
			run++
		}
		fmt.Fprintf(&text, "    %s\n", lines[0])
		if run > 1 {
			fmt.Fprintf(&text, "    (and %d more like it)\n", run-1)
		}
		lines = lines[run:]
	}
	return text.String()
}

func (a *app) listRules() error {
	if a.json {
		a.printJSON(lint.Rules())
		return nil
	}
	p, err := a.project()
	if err != nil {
		return err
	}
	a.warnOfDisabled(p.Config)
	rows := [][]string{{"RULE", "SEVERITY", "FINDS"}}
	for _, spec := range lint.Rules() {
		rows = append(rows, []string{string(spec.ID), ruleStanding(spec, p.Config), spec.Summary})
	}
	a.printTable("", rows)
	return nil
}

func ruleStanding(spec *lint.Spec, config model.Config) string {
	if spec.Off(config.Lint.Disable) {
		return "off"
	}
	return string(spec.Severity)
}

func completeRule(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	for _, spec := range lint.Rules() {
		ids = append(ids, string(spec.ID)+"\t"+spec.Summary)
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
