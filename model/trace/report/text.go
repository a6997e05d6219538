package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
)

// View chooses how much of an audit is printed, and in what order.
type View struct {
	Order audit.Order
	// All unfolds the look-ups.
	All bool
}

const (
	textWidth   = 110
	labelWidth  = 13
	longestSaid = 280
)

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

// hang prints text after a lead, wrapped to stay clear of it.
func (p *page) hang(lead, text string) {
	indent := utf8.RuneCountInString(lead)
	p.WriteString(strings.TrimRight(lead, " "))
	space, width := lead[len(strings.TrimRight(lead, " ")):], indent
	for word := range strings.FieldsSeq(plain.Text(text)) {
		size := utf8.RuneCountInString(word)
		if width+size > textWidth && width > indent {
			space, width = "\n"+strings.Repeat(" ", indent), indent
		}
		p.WriteString(space)
		p.WriteString(word)
		space, width = " ", width+size+1
	}
	p.WriteByte('\n')
}

func (p *page) field(indent, label, text string) {
	p.hang(fmt.Sprintf("%s%-*s", indent, labelWidth, label), text)
}

func said(q trace.Quote) string { return cited(plain.Clip(q.Text, longestSaid), Steps(q.Step)) }

// Text prints an audit for a terminal.
func Text(a *audit.Audit, view View) string { return strings.Join(slices.Collect(Parts(a, view)), "") }

// Parts gives Text a few pages at a time, so that a long run's is never held whole.
func Parts(a *audit.Audit, view View) iter.Seq[string] {
	const partBytes = 32 << 10
	return func(yield func(string) bool) {
		var p page
		p.opening(a)
		boundaries, lookUps := a.Sorted(cmp.Or(view.Order, audit.ByOutcome))
		if view.All {
			boundaries, lookUps = append(boundaries, lookUps...), nil
		}
		for _, b := range boundaries {
			if p.boundary(b); p.Len() > partBytes {
				if !yield(p.String()) {
					return
				}
				p.Reset()
			}
		}
		p.closing(a, lookUps)
		yield(p.String())
	}
}

func (p *page) closing(a *audit.Audit, lookUps []audit.Boundary) {
	if len(lookUps) > 0 {
		p.line("\n%s returned with no concern (--all unfolds)", plain.Count(len(lookUps), "read-only look-up"))
		for _, b := range lookUps {
			p.line("  #%-3d %s  %s", b.Number, Route(b.Boundary), plain.Clip(Subject(b.Boundary), textWidth/2))
		}
	}
	if len(a.Throughout) > 0 {
		p.line("\nThroughout the run")
	}
	for _, g := range a.Throughout {
		p.hang("  ? ", cited(g.Text, Reach(a, g)))
	}
}

func (p *page) opening(a *audit.Audit) {
	p.line("%s run · %s", a.Format, totals(a))
	if a.Title != "" {
		p.field("", "Title", a.Title)
	}
	p.field("", "Ask", cmp.Or(said(a.Ask), "not recorded"))
	if len(a.Interruptions) > 0 {
		p.field("", "Interrupted", cited(plain.Count(len(a.Interruptions), "time"), Steps(a.Interruptions...)))
	}
	p.field("", "Ended", said(trace.Quote{Text: Ended(a.Ending), Step: a.Ending.Step}))
	p.findings(a.Findings)
	for _, link := range a.Handoffs {
		p.field("", "Handoff", linked(link))
		p.findings(link.Findings)
	}
	p.marks("", audit.Sheet{Review: a.Review})
	if a.Label != nil {
		p.field("", "Label", cited(Label(a.Label), Steps(a.Label.Step)))
	}
	for _, warning := range a.Warnings {
		p.field("", "Warning", warning.String())
	}
	p.line("\n%s", Tally(a))
}

func (p *page) boundary(b audit.Boundary) {
	p.line("\n#%d %s  %s  (%s at step %d)", b.Number, strings.ToUpper(Outcome(b.Outcome)), Route(b.Boundary), b.Kind, b.Start)
	if subject := Subject(b.Boundary); subject != "" {
		p.field("  ", "Task", subject)
	}
	if b.Brief.Status != trace.BriefPresent {
		p.field("  ", "Brief", Unread(b.Brief))
	}
	if label, words := Closing(b.Boundary); words.Text != "" && b.Kind != trace.Compaction {
		p.field("  ", label, said(words))
	}
	p.answers(b.Answers)
	p.marks("  ", b.Sheet)
}

// BoundaryText prints one boundary, with the run-wide findings that leave its questions open.
func BoundaryText(b audit.Boundary) string {
	var p page
	p.boundary(b)
	for _, a := range b.Answers {
		if a.RunWide {
			p.hang(fmt.Sprintf("    %d ", a.Question.Number()), a.Text)
		}
	}
	return strings.TrimPrefix(p.String(), "\n")
}

// HandoffText prints a handoff's audit.
func HandoffText(h *audit.Handoff) string {
	var p page
	p.hang(h.ID.String()+" ", fmt.Sprintf("%s (%s → %s, %s)", h.Title, h.From, h.To, h.State.Phrase()))
	p.answers(h.Answers)
	p.marks("  ", h.Sheet)
	return p.String()
}

func (p *page) marks(indent string, s audit.Sheet) {
	label := "Review"
	for _, mark := range Marks(s) {
		p.field(indent, label, mark)
		label = ""
	}
}

func (p *page) findings(findings []audit.Finding) {
	for _, f := range findings {
		p.hang(strings.Repeat(" ", labelWidth)+f.Verdict.Sign()+" ", Cited(f))
	}
}

func (p *page) answers(answers audit.Answers) {
	var general []string
	for _, a := range answers {
		label := fmt.Sprintf("%d %s", a.Question.Number(), a.Question.Label())
		if a.RunWide {
			general = append(general, string(a.Question))
		}
		for _, f := range specific(a) {
			p.hang(fmt.Sprintf("  %-*s %s %-7s  ", labelWidth, label, f.Verdict.Sign(), f.Verdict), Cited(f))
			label = ""
		}
	}
	if len(general) > 0 {
		p.hang("  ? unknown, as throughout the run: ", strings.Join(general, ", "))
	}
}
