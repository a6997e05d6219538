package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
)

const longestBlock = 3000

// Markdown writes a run's post-mortem.
func Markdown(a *audit.Audit) string {
	var p page
	p.line("# Post-mortem: %s", inert(plain.Clip(cmp.Or(a.Title, a.Ask.Text, string(a.Format)+" run"), 100)))
	p.summary(a)
	p.line("\n## The ask")
	p.block("The user asked", a.Ask, "The log does not record it.")
	p.line("\n## How it ended\n\nThe run ended %s.", Ending(a.Ending.State))
	p.block("Its last words", a.Ending.Quote, "")
	p.bullets(a.Findings)
	p.links(a.Handoffs)
	if len(a.Boundaries) > 0 {
		p.line("\n## Who held the work\n\n%s", plain.Fence("mermaid", runMermaid(a)))
	}
	boundaries, lookUps := a.Sorted(audit.ByConcern)
	slices.SortStableFunc(boundaries, func(a, b audit.Boundary) int {
		return len(b.Review.Of(audit.MarkDecisive)) - len(a.Review.Of(audit.MarkDecisive))
	})
	for _, b := range boundaries {
		p.section(b)
	}
	if len(lookUps) > 0 {
		p.line("\n## Look-ups\n\nShort read-only errands that returned with no concern.\n")
	}
	for _, b := range lookUps {
		p.line("- %s (step %d): %s", heading(b), b.Start, inert(Subject(b.Boundary)))
	}
	p.limits(a)
	return p.String()
}

// HandoffMarkdown writes a handoff's post-mortem.
func HandoffMarkdown(h *audit.Handoff) string {
	var p page
	p.line("# Post-mortem: %s %s\n\n%s → %s; %s.", h.ID, inert(h.Title), inert(h.From), inert(h.To), h.State.Phrase())
	p.line("\n## What happened\n\n%s", plain.Fence("mermaid", handoffMermaid(h)))
	p.line("\n## The seven questions")
	p.sheet(h.Sheet)
	p.line("\n## Events\n")
	for _, e := range h.Events {
		p.line("- Event %d, %s: %s", e.Seq, when(e.At), inert(e.By.String()+" "+e.Change.Describe()))
	}
	return p.String()
}

// autolinks would turn bare addresses into links, which plain.Markdown leaves alone.
var autolinks = strings.NewReplacer("://", `\://`, "www.", `www\.`)

func inert(text string) string { return autolinks.Replace(plain.Markdown(text)) }

func when(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 UTC") }

func heading(b audit.Boundary) string {
	return fmt.Sprintf("Boundary %d, %s", b.Number, inert(Route(b.Boundary)))
}

func (p *page) summary(a *audit.Audit) {
	p.line("\n- **Run:** %s", inert(strings.TrimSpace(fmt.Sprintf("%s %s · %s", a.ID, a.Format, totals(a)))))
	if !a.Started.IsZero() {
		p.line("- **Started:** %s", when(a.Started))
	}
	p.line("- **Found:** %s", Tally(a))
	if len(a.Interruptions) > 0 {
		p.line("- **Interrupted:** %s", Steps(a.Interruptions...))
	}
	if len(a.Boundaries) > 0 {
		p.line("- **Reviewed:** %d of %d confirmed", a.Confirmed(), len(a.Boundaries))
	}
	for _, b := range a.Boundaries {
		for _, mark := range slices.Concat(b.Review.Of(audit.MarkDecisive), b.Review.Of(audit.MarkMode), b.Review.Of(audit.MarkWeak)) {
			p.line("- **%s:** %s", inert(mark.String()), heading(b))
		}
	}
	for _, mark := range a.Review {
		p.line("- %s", inert(signed(mark)))
	}
	if a.Label != nil {
		p.line("- %s", inert(cited(Label(a.Label), Steps(a.Label.Step))))
	}
}

func (p *page) block(label string, q trace.Quote, absent string) {
	switch runes := []rune(q.Text); {
	case len(runes) > longestBlock:
		p.line("\n%s:\n\n%s", cited(label+", in part", Steps(q.Step)), plain.Fence("text", string(runes[:longestBlock])+"…"))
	case len(runes) > 0:
		p.line("\n%s:\n\n%s", cited(label, Steps(q.Step)), plain.Fence("text", q.Text))
	case absent != "":
		p.line("\n%s", absent)
	}
}

func (p *page) bullets(findings []audit.Finding) {
	if len(findings) > 0 {
		p.line("")
	}
	for _, f := range findings {
		p.line("- **%s:** %s", f.Verdict, inert(Cited(f)))
	}
}

func (p *page) links(links []audit.Link) {
	for _, link := range links {
		p.line("\n## Baton handoff %s\n\n%s", link.ID, inert(linked(link)))
		p.bullets(link.Findings)
	}
}

func (p *page) section(b audit.Boundary) {
	p.line("\n## %s: %s\n\nA %s at step %d. %s", heading(b), Outcome(b.Outcome), b.Kind, b.Start, inert(b.Title))
	p.sheet(b.Sheet)
	if b.Brief.Status == trace.BriefPresent {
		p.block("Handed over", b.Brief.Quote, "")
	}
	if label, words := Closing(b.Boundary); b.Kind != trace.Compaction {
		p.block(label, words, "")
	}
}

func (p *page) sheet(s audit.Sheet) {
	p.line("\n| Question | Answer | Finding |\n|---|---|---|")
	for _, a := range s.Answers {
		question := fmt.Sprintf("%d. %s", a.Question.Number(), a.Question.Text())
		if a.RunWide {
			p.line("| %s | %s | See what the log cannot show, below. |", question, a.Verdict)
		}
		for _, f := range specific(a) {
			verdict := string(f.Verdict)
			if f.Verdict == audit.Concern {
				verdict = "**" + verdict + "**"
			}
			p.line("| %s | %s | %s |", question, verdict, inert(Cited(f)))
			question = ""
		}
	}
	if len(s.Review) > 0 {
		p.line("\nReview:\n")
	}
	for _, mark := range Marks(s) {
		p.line("- %s", inert(mark))
	}
}

func (p *page) limits(a *audit.Audit) {
	p.line("\n## What the log cannot show\n")
	for _, g := range a.Throughout {
		p.line("- %s", inert(cited(g.Text, Reach(a, g))))
	}
	for _, warning := range a.Warnings {
		p.line("- Warning: %s", inert(warning.String()))
	}
	p.line("- The answers are heuristics over the log. They do not say which step caused the failure.")
}
