package audit

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/plain"
)

// Record is all that the store holds of one handoff.
type Record struct {
	model.Handoff
	// Packet is the revision that binds the work, and Before the task's previous packet, if any.
	Packet, Before model.Packet
	// Events are the handoff's own, oldest first.
	Events []model.Event
}

// Handoff is a stored handoff with its questions answered.
type Handoff struct {
	ID    model.ID    `json:"id"`
	Title string      `json:"title"`
	From  string      `json:"from"`
	To    string      `json:"to"`
	State model.State `json:"state"`
	Sheet
	Events []model.Event `json:"-"`
}

// OfHandoff audits a handoff from the store's own record.
func OfHandoff(r Record, config model.Config) *Handoff {
	all := [][]Finding{r.handover(config), r.versions(), r.evidence(), r.assumptions(), r.tools(), r.checks(), r.acceptance()}
	var answers Answers
	for i, findings := range all {
		if r.Purged && Questions()[i] != Acceptance {
			findings = []Finding{found(Unknown, "The handoff's text has been purged.").by(r.saved())}
		}
		answers = append(answers, answer(Questions()[i], findings))
	}
	h := &Handoff{ID: r.ID, Title: r.Title, From: r.Giver(), To: r.Receiver(), State: r.State, Events: r.Events}
	if h.To == "" {
		h.To = "nobody yet"
	}
	h.Sheet = newSheet(r.Digest, answers)
	return h
}

// happening is an event whose change is known to be a T. Its seq is zero if there was none.
type happening[T model.Change] struct {
	seq    int64
	by     string
	change T
}

func all[T model.Change](r Record) []happening[T] {
	var matches []happening[T]
	for _, e := range r.Events {
		if change, is := e.Change.(T); is {
			matches = append(matches, happening[T]{e.Seq, plain.Line(e.By.String()), change})
		}
	}
	return matches
}

func newest[T model.Change](happenings []happening[T]) happening[T] {
	if len(happenings) == 0 {
		return happening[T]{}
	}
	return happenings[len(happenings)-1]
}

func latest[T model.Change](r Record) happening[T] { return newest(all[T](r)) }

// by cites events.
func (f Finding) by(events ...int64) Finding {
	f.Events = cite(f.Events, events)
	return f
}

// saved is the event that holds the binding packet.
func (r Record) saved() int64 {
	return newest(where(all[model.Saved](r), func(s happening[model.Saved]) bool { return s.change.Revision == r.Binding().Number })).seq
}

func (r Record) handover(config model.Config) []Finding {
	offer := latest[model.Offered](r)
	sections := some(stated(r.Packet))
	if sections == "" {
		sections = "nothing but notes"
	}
	findings := []Finding{found(OK, "A %s packet, rev %d, stating %s.", r.Packet.Kind, r.Binding().Number, sections).by(r.saved(), offer.seq)}
	if offer.seq == 0 {
		findings = []Finding{found(Unknown, "Nothing has been offered; the draft states %s.", sections).by(r.saved())}
	}
	weaknesses := lint.Check(packetfile.Written(r.Addressed(r.Packet)), lint.Env{Now: r.Created.At, Disable: config.Lint.Disable})
	if faults := weaknesses.Errors(); len(faults) > 0 {
		findings = append(findings, found(Concern, "Lint finds %s, first: %s", plain.Count(len(faults), "error"), sentence(faults[0].Message)).by(r.saved()))
	} else if warnings := weaknesses.With(lint.Warning); len(warnings) > 0 {
		findings[0].Text += " Lint has " + plain.Count(len(warnings), "warning") + "."
	}
	for _, repair := range all[model.RepairAsked](r) {
		switch {
		case repair.change.SentBack:
		case repair.seq < offer.seq:
			findings = append(findings, found(OK, "%s asked for a repair, %s, and it was offered again.", repair.by, quote(repair.change.Why)).by(repair.seq, offer.seq))
		default:
			findings = append(findings, found(Concern, "%s asked for a repair that has not been offered: %s", repair.by, quote(repair.change.Why)).by(repair.seq))
		}
	}
	if approval := latest[model.Approved](r); offer.change.Loosens && approval.seq < offer.seq {
		findings = append(findings, found(Concern, "It loosens the task's contract, with no approval: %s.", some(offer.change.Loosened)).by(offer.seq))
	}
	if end := latest[model.Closed](r); end.change.Weak != "" {
		findings = append(findings, found(Concern, "%s closed it as failed, and named a weak section: %s.", end.by, end.change.Weak.Label()).by(end.seq))
	}
	return findings
}

func (r Record) versions() []Finding {
	offer, answers := latest[model.Offered](r), all[model.Answered](r)
	var findings []Finding
	for i, a := range answers {
		point := slices.IndexFunc(a.change.Verdicts, func(v model.PointVerdict) bool { return v.Point == model.PointArtifacts })
		if point < 0 {
			continue
		}
		switch v, final := a.change.Verdicts[point], i == len(answers)-1; {
		case v.Verdict == model.Mismatch && final:
			findings = append(findings, found(Concern, "%s was refused over versions: %s", a.by, sentence(v.Reason)).by(a.seq, offer.seq))
		case v.Verdict == model.Mismatch:
			findings = append(findings, found(OK, "An earlier read-back by %s was refused over versions: %s", a.by, sentence(v.Reason)).by(a.seq))
		case !final:
		case v.Verdict == model.Match:
			pins := strings.TrimSuffix(" and "+some(plain.Strings(offer.change.Pins)), " and ")
			findings = slices.Insert(findings, 0, found(OK, "%s named rev %d%s, as offered.", a.by, a.change.Revision, pins).by(a.seq, offer.seq))
		case v.Verdict == model.Unsure:
			findings = append(findings, found(Unknown, "The versions that %s named could not be confirmed: %s", a.by, sentence(v.Reason)).by(a.seq))
		default:
			findings = append(findings, found(Unknown, "%s read rev %d, which names no artifact, so no file version was pinned.", a.by, a.change.Revision).by(a.seq))
		}
	}
	if r.Acceptance != nil && r.Acceptance.Revision < r.Revision {
		findings = append(findings, found(Concern, "%s accepted rev %d, and the packet has moved on to rev %d.",
			plain.Line(r.Acceptance.Holder.Name), r.Acceptance.Revision, r.Revision).by(latest[model.Saved](r).seq, latest[model.Accepted](r).seq))
	}
	if len(findings) == 0 {
		return []Finding{found(Unknown, "No read-back says which versions the receiver has.").by(offer.seq, r.saved())}
	}
	return findings
}

func (r Record) acceptance() []Finding {
	offer, accepted, reply := latest[model.Offered](r), latest[model.Accepted](r), latest[model.Answered](r)
	holder, points := plain.Line(accepted.change.Holder.Name), plain.Words(model.List(reply.change.Points))
	var findings []Finding
	switch {
	case offer.seq == 0:
		return []Finding{found(Unknown, "It has not been offered.").by(r.saved())}
	case accepted.change.ByOverride:
		findings = append(findings, found(Concern, "%s moved ownership to %s by override, with no accepted read-back.", accepted.by, holder).by(accepted.seq))
	case accepted.seq > reply.seq && reply.change.Verdict == model.Unsure:
		findings = append(findings, found(Unknown, "%s accepted rev %d on a read-back that was unsure about %s.", holder, accepted.change.Revision, points).by(reply.seq, accepted.seq))
	case accepted.seq != 0:
		matched := newest(where(all[model.Answered](r), func(a happening[model.Answered]) bool { return a.seq < accepted.seq }))
		findings = append(findings, found(OK, "%s read rev %d back, and ownership moved.", holder, accepted.change.Revision).by(matched.seq, accepted.seq))
	case reply.seq < offer.seq:
		findings = append(findings, found(Unknown, "Nobody has read the offer to %s back; ownership has not moved.", plain.Line(r.To)).by(offer.seq))
	case reply.change.Verdict != model.Mismatch:
		findings = append(findings, found(Unknown, "%s read it back, and no supervisor has let it through.", reply.by).by(reply.seq))
	}
	refused := where(all[model.Answered](r), func(a happening[model.Answered]) bool { return a.change.Verdict == model.Mismatch })
	switch final := newest(refused); {
	case final.seq > max(accepted.seq, offer.seq) && final.seq == reply.seq:
		findings = append(findings, found(Concern, "The read-back by %s was refused over %s; ownership stayed where it was.", final.by, points).by(final.seq))
	case final.seq != 0:
		findings = append(findings, found(OK, "Before that, Baton refused %s.", plain.Count(len(refused), "read-back")).by(final.seq))
	}
	for _, escalation := range all[model.Escalated](r) {
		findings = append(findings, found(OK, "%s escalated: %s", escalation.by, quote(escalation.change.Why)).by(escalation.seq))
	}
	return findings
}
