// Package readback compares a receiver's restatement with the packet, and
// finds a reply in whatever text an agent sent.
package readback

import (
	"fmt"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

// Offer is what a read-back is checked against.
type Offer struct {
	Packet   model.Packet
	Revision int
	Pins     []model.Pin
	// Checkout gives each pinned file's hash as it is now, "" if it is gone. Nil skips the comparison.
	Checkout map[string]string
}

// OfferOf is a handoff's latest offer, whose packet is p, with no checkout to compare.
func OfferOf(h model.Handoff, p model.Packet) Offer {
	return Offer{Packet: p, Revision: h.Revision, Pins: h.Pins()}
}

// Check gives a verdict on each of the five points.
func Check(o Offer, said model.ReadBack) model.Verdicts {
	p := o.Packet
	background := readBackground(p)
	return model.Verdicts{
		checkProse("goal", p.Goal, said.Goal, p.Title, background).on(model.PointGoal),
		checkProse("next action", p.FirstAction(), said.NextAction, "", background).on(model.PointNextAction),
		checkArtifacts(o, said).on(model.PointArtifacts),
		checkRisks(p.Risks, said.Risks).on(model.PointRisks),
		checkAuthority(p, said).on(model.PointAuthority),
	}
}

// Sides gives what the packet says on a point and what the receiver said, one line per item.
func Sides(o Offer, said model.ReadBack, point model.Point) (packet, receiver []string) {
	switch point {
	case model.PointGoal:
		return stated(o.Packet.Goal), stated(said.Goal)
	case model.PointNextAction:
		return stated(o.Packet.FirstAction()), stated(said.NextAction)
	case model.PointArtifacts:
		for _, pin := range o.pins() {
			packet = append(packet, pin.String())
		}
		return append(packet, revisionLine(o.Revision)...), append(stated(said.Artifacts...), revisionLine(said.Revision)...)
	case model.PointRisks:
		return o.Packet.Lines(model.FieldRisks), stated(said.Risks...)
	}
	return authorityLines(o.Packet.AllowedTools(), o.Packet.NeedsApproval()), authorityLines(said.AllowedTools, said.ApprovalRequired)
}

func revisionLine(revision int) []string {
	if revision == 0 {
		return nil
	}
	return []string{fmt.Sprintf("revision %d", revision)}
}

func authorityLines(tools []string, needsApproval bool) []string {
	lines := stated(strings.Join(tools, ", "))
	if needsApproval {
		lines = append(lines, "approval required")
	}
	return lines
}

// readBackground gathers the rest of the contract, from which a fair restatement may borrow.
func readBackground(p model.Packet) terms.Terms {
	var lines []string
	for _, f := range []model.Field{
		model.FieldTitle, model.FieldGoal, model.FieldNextAction, model.FieldRequiredChange,
		model.FieldDoneCriteria, model.FieldScope, model.FieldArtifacts, model.FieldConstraints, model.FieldDecisions,
	} {
		lines = append(lines, p.Lines(f)...)
	}
	return read(strings.Join(lines, ". ")).Distinct()
}

// longestPoint is how much of a text is compared, in bytes: comparing costs the square of the length.
const longestPoint = 4000

func read(text string) terms.Terms { return terms.Read(text[:min(len(text), longestPoint)]) }

// finding is a verdict with its reason. The zero value finds nothing.
type finding struct {
	verdict model.Verdict
	reason  string
}

func found(verdict model.Verdict, format string, args ...any) finding {
	return finding{verdict, fmt.Sprintf(format, args...)}
}

func (f finding) on(point model.Point) model.PointVerdict {
	return model.PointVerdict{Point: point, Verdict: f.verdict, Reason: plain.Line(f.reason)}
}

// worst joins the reasons of the gravest findings. Without any it gives the fallback.
func worst(findings []finding, fallback finding) finding {
	const mostReasons = 5
	for _, verdict := range []model.Verdict{model.Mismatch, model.Unsure} {
		var reasons []string
		for _, f := range findings {
			if f.verdict == verdict {
				reasons = append(reasons, f.reason)
			}
		}
		if more := len(reasons) - mostReasons; more > 0 {
			reasons = append(reasons[:mostReasons], fmt.Sprintf("and %d more", more))
		}
		if len(reasons) > 0 {
			return finding{verdict, strings.Join(reasons, "; ")}
		}
	}
	return fallback
}

var saysNone = plain.Pattern(`(?i)^[^\pL\pN*]*(|none|nothing|n/?a|nil|null|no|not (stated|specified|applicable|listed)|` +
	`(none|no (\w+ )?(risks?|tools?|artifacts?|files?))( (is|are|were))?( (stated|listed|named|known|open|given|specified|granted|identified|pinned))?( in the \w+)?)[^\pL\pN*]*$`)

// stated drops the answers that are blank or say "none".
func stated(answers ...string) []string {
	var kept []string
	for _, answer := range answers {
		if !saysNone().MatchString(answer) {
			kept = append(kept, strings.TrimSpace(answer))
		}
	}
	return kept
}

func quote(text string) string { return plain.Quote(text, 80) }
