package cli

import (
	"fmt"
	"slices"
	"strings"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/plain"
)

// leadingFindings is how many findings the text shows without --all.
const leadingFindings = 3

func (a *app) printLint(results []lintResult, o lintOptions) {
	var shapes []shape.Lint
	for i, r := range results {
		switch {
		case a.json:
			shapes = append(shapes, r.shapes()...)
		case o.format == formatGitHub:
			a.printAnnotations(r)
		case r.err == nil:
			if i > 0 {
				a.printf("\n")
			}
			a.printFindings(r, o)
		}
		if r.err != nil {
			a.warn(r.err.Error())
		}
	}
	if a.json {
		a.printJSON(shapes)
	} else if o.format == formatText && len(results) > 1 {
		failing := len(slices.DeleteFunc(slices.Clone(results), func(r lintResult) bool { return !r.fails(o.strict) }))
		a.printf("\n%d checked: %d passed, %d failed\n", len(results), len(results)-failing, failing)
	}
}

func (r lintResult) shapes() (shapes []shape.Lint) {
	if r.err != nil {
		return []shape.Lint{shape.OfUnlinted(r.source, r.err)}
	}
	for _, h := range r.handoffs {
		shapes = append(shapes, shape.OfLint(r.source, h.Document, h.Findings))
	}
	return shapes
}

func (a *app) printFindings(r lintResult, o lintOptions) {
	name := plain.Line(r.source)
	if name == "-" {
		name = "<stdin>"
	}
	findings := r.findings()
	shown := findings
	if !o.all {
		shown = findings[:min(len(findings), leadingFindings)]
	}
	for _, f := range shown {
		a.printStyled(bold, "%s:%d: ", name, f.Line)
		a.printStyled(severityStyle(f.Severity), "%s: ", f.Severity)
		a.printf("%s ", f.Message)
		a.printStyled(faint, "[%s]", f.Rule)
		a.printf("\n    %s\n", f.Fix)
	}
	if hidden := findings[len(shown):]; len(hidden) > 0 {
		a.printStyled(faint, "… and %d more (%s); --all shows them", len(hidden), tally(hidden))
		a.printf("\n")
	}
	a.printStyled(bold, "%s: %s", name, r.verdict(o.strict))
	a.printf(" (%s)\n", r.reading())
}

func (r lintResult) verdict(strict bool) string {
	switch findings := r.findings(); {
	case len(findings) == 0:
		return "ready, with nothing to mend"
	case !findings.Ready():
		return "not ready: " + tally(findings)
	case r.fails(strict):
		return "fails --strict: " + tally(findings)
	default:
		return "ready, with " + tally(findings)
	}
}

// reading says how the source was understood, since the findings follow from that.
func (r lintResult) reading() string {
	newest := r.handoffs[len(r.handoffs)-1]
	p := newest.Packet
	p.GuessKind()
	text := string(p.Kind)
	if p.KindGuessed {
		text = "read as a " + text
	}
	unplaced := slices.DeleteFunc(slices.Clone(newest.Sections), func(s packetfile.Section) bool { return s.Field != model.FieldNotes })
	if len(unplaced) > 0 {
		text += fmt.Sprintf("; %d of %s kept as notes", len(unplaced), plain.Count(len(newest.Sections), "section"))
	}
	if len(r.handoffs) > 1 {
		text += fmt.Sprintf("; the newest of %d handoffs", len(r.handoffs))
	}
	return text
}

func tally(findings lint.Findings) string {
	var counts []string
	for _, severity := range lint.Severities() {
		if n := len(findings.With(severity)); n > 0 {
			counts = append(counts, plain.Count(n, string(severity)))
		}
	}
	return strings.Join(counts, ", ")
}

func severityStyle(severity lint.Severity) style {
	return map[lint.Severity]style{lint.Error: red, lint.Warning: yellow, lint.Note: cyan}[severity]
}

func (a *app) printAnnotations(r lintResult) {
	if r.err != nil {
		a.printf("%s\n", annotation("error", r.source, 1, "baton lint", r.err.Error()))
	}
	for _, f := range r.findings() {
		level := string(f.Severity)
		if f.Severity == lint.Note {
			level = "notice"
		}
		a.printf("%s\n", annotation(level, r.source, f.Line, "baton lint: "+string(f.Rule), f.Message+"\n"+f.Fix))
	}
}

// annotation writes a GitHub workflow command that no file name or text can end or add to.
func annotation(level, file string, line int, title, message string) string {
	inData := []string{"%", "%25", "\r", "%0D", "\n", "%0A"}
	data, property := strings.NewReplacer(inData...), strings.NewReplacer(append(inData, ":", "%3A", ",", "%2C")...)
	return fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s",
		level, property.Replace(strings.TrimPrefix(file, "./")), line, property.Replace(title), data.Replace(message))
}
