// Package rescue drafts a packet from a run that had none. What the log shows
// is stated with its step; whatever is inferred is listed as an assumption.
package rescue

import (
	"fmt"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace/audit"
	"baton/model/trace/report"
)

// Limits that keep the packet of a huge run short enough to read.
const (
	mostItems    = 40
	mostChecks   = 10
	longestTitle = 80
	longestItem  = 400
	longestText  = 4000
	longestNote  = 16000
)

// draft is a packet under way.
type draft struct{ model.Packet }

func (d *draft) infer(format string, args ...any) {
	d.Assumptions = append(d.Assumptions, "Inferred: "+fmt.Sprintf(format, args...))
}

func (d *draft) note(heading, text string) {
	if text != "" {
		d.Notes = append(d.Notes, model.Note{Heading: heading, Text: plain.Fence("text", plain.Head(text, longestNote, "…"))})
	}
}

func (d *draft) risk(kind model.RiskKind, text string) {
	if len(d.Risks) < mostItems {
		d.Risks = append(d.Risks, model.Risk{Kind: kind, Text: text})
	}
}

// addAnswers carries the audit's concerns forward: a hardened guess as an assumption, and the rest as risks.
func (d *draft) addAnswers(b audit.Boundary) {
	for _, answer := range b.Answers {
		if answer.Verdict != audit.Concern {
			continue
		}
		for _, text := range concerns(report.Route(b.Boundary), answer.Findings()) {
			if answer.Question != audit.Assumptions {
				d.risk("", text)
			} else if len(d.Assumptions) < mostItems {
				d.Assumptions = append(d.Assumptions, "Unconfirmed. "+text)
			}
		}
	}
}

func concerns(where string, findings []audit.Finding) []string {
	var texts []string
	for _, f := range findings {
		if f.Verdict == audit.Concern {
			texts = append(texts, "Seen at "+where+": "+report.Cited(f))
		}
	}
	return texts
}
