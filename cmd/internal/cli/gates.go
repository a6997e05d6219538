package cli

import (
	"fmt"
	"strings"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/model/plain"
)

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
