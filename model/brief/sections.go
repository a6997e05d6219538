package brief

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/model"
	"baton/model/plain"
)

// recentEntries is how many of the ledger's unpinned entries a brief carries.
const recentEntries = 20

// sectionKeys lists the keys of a brief's sections, in order.
func sectionKeys() []string {
	var keys []string
	for _, s := range sections(Source{}) {
		keys = append(keys, s.key)
	}
	return keys
}

func sections(s Source) []section {
	p := s.markLapsed(s.Handoff.Pinned(s.Packet))
	p.NextAction = p.FirstAction()
	if len(p.RequiredChange) == 1 && p.RequiredChange[0] == p.NextAction {
		p.RequiredChange = nil
	}
	artifactNotes := takeArtifactNotes(&p)
	fields := func(t tier, names ...model.Field) []section {
		var list []section
		for _, f := range names {
			list = append(list, fieldSection(p, f, t))
		}
		return list
	}
	pinned, recent := s.ledger()
	return slices.Concat(
		fields(essential, model.FieldGoal, model.FieldScope, model.FieldOutOfScope, model.FieldConstraints, model.FieldAuthority,
			model.FieldStopConditions, model.FieldDeadline),
		[]section{{"news", "Since the offer", bullets(news(s.Handoff)), essential}},
		fields(essential, model.FieldNextAction, model.FieldArtifacts, model.FieldRisks, model.FieldDoneCriteria),
		[]section{{"effects", "Side effects: repeat none, and escalate any in doubt", bullets(s.effects()), essential}},
		fields(important, model.FieldRequiredChange, model.FieldVerification, model.FieldPostcondition, model.FieldFailureExit,
			model.FieldExpectedOutputSchema, model.FieldOpenQuestions, model.FieldMemory, model.FieldCurrentState, model.FieldProgress, model.FieldInputs),
		fields(background, model.FieldObjective, model.FieldWhyNow, model.FieldFacts, model.FieldEvidence, model.FieldAssumptions),
		[]section{{"artifact_notes", "About the artifacts", bullets(artifactNotes), background}},
		fields(important, model.FieldDecisions, model.FieldDeadEnds),
		fields(background, model.FieldNotTried),
		[]section{
			{"pinned", "Pinned in the ledger", pinned, important},
			{"ledger", "Recent in the ledger, newest first", recent, important},
			{"conflicts", "Conflicts that a supervisor has yet to settle", bullets(plain.Strings(s.Conflicts)), important},
			{"shared_memory", "Shared memory: check what is advisory before relying on it", bullets(plain.Strings(s.Memory)), important},
		},
		fields(background, model.FieldNotes),
	)
}

// takeArtifactNotes leaves the artifacts just as a read-back must name them.
func takeArtifactNotes(p *model.Packet) []string {
	var notes []string
	p.Artifacts = slices.Clone(p.Artifacts)
	for i, artifact := range p.Artifacts {
		if artifact.Note != "" {
			notes, p.Artifacts[i].Note = append(notes, artifact.Name+": "+artifact.Note), ""
		}
	}
	return notes
}

func fieldSection(p model.Packet, f model.Field, t tier) section {
	s := section{key: string(f), title: f.Label(), tier: t}
	if f == model.FieldOpenQuestions && p.Kind == model.Dispatch {
		s.title += ": stop and escalate if one matters"
	}
	if slices.Contains(p.Inherited, f) {
		s.title += " (inherited)"
	}
	switch items := p.Lines(f); {
	case items == nil:
	case len(items) == 0:
		s.body = "None."
	case f.IsList() || f.Group() == model.GroupRights:
		s.body = bullets(items)
	default:
		s.body = paragraph(items[0])
	}
	return s
}

// bullets and paragraph keep an agent's lines from passing for the brief's own headings.
func bullets(items []string) string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = "- " + strings.ReplaceAll(strings.TrimSpace(plain.Text(item)), "\n", "\n    ")
	}
	return strings.Join(list, "\n")
}

func paragraph(text string) string {
	text = strings.TrimSpace(plain.Text(text))
	if !strings.Contains(text, "\n") && strings.IndexAny(text, "#`~") != 0 {
		return text
	}
	return "> " + strings.ReplaceAll(text, "\n", "\n> ")
}

// effects puts those in doubt first, so that a cut keeps them.
func (s Source) effects() []string {
	var doubted, rest []string
	for _, effect := range s.Effects {
		if effect.Status == model.EffectInDoubt {
			doubted = append(doubted, effect.String())
		} else {
			rest = append(rest, effect.String())
		}
	}
	return append(doubted, rest...)
}

// news tells what has been asked and answered about the handoff.
func news(h model.Handoff) []string {
	var items []string
	if e := h.Escalation; e != nil {
		answer := "No answer yet: wait for it."
		if e.Resolution != nil {
			answer = e.Resolution.By.Name + " answered: " + e.Resolution.Why
		}
		// The answer is an item of its own, so that no line of the question can pass for it.
		items = append(items, e.By.Name+" escalated: "+e.Why, answer)
	}
	if r := h.Repair; r != nil {
		asked := r.By.Name + " asked for a repair"
		if len(r.Fields) > 0 {
			asked += " of " + model.List(r.Fields)
		}
		items = append(items, asked+": "+r.Why)
	}
	if a := h.Answer; a != nil && a.Verdict == model.Mismatch && h.Stage() == model.StateOffered {
		items = append(items, a.By.Name+"'s read-back was refused: "+a.Verdicts.Explain(model.Mismatch))
	}
	if h.AwaitsApproval() {
		items = append(items, "A supervisor has yet to approve it; do not start before then.")
	}
	if a := h.Acceptance; a != nil && a.Revision != h.Revision && h.State.Open() {
		items = append(items, fmt.Sprintf("%s is bound by revision %d until a read-back of this one is accepted.", a.Holder.Name, a.Revision))
	}
	if e := h.Ending; e != nil && e.Why != "" {
		items = append(items, e.By.Name+" closed it: "+e.Why)
	}
	return items
}

// markLapsed marks the packet's entries that the ledger has since superseded or retired.
func (s Source) markLapsed(p model.Packet) model.Packet {
	status := map[string]model.EntryStatus{}
	for _, e := range s.Ledger {
		if key := e.Fingerprint(); status[key] != model.EntryLive {
			status[key] = e.Status
		}
	}
	mark := func(kind model.EntryKind, text *string, topic string) {
		if now := status[model.Entry{Kind: kind, Choice: *text, Topic: topic}.Fingerprint()]; now != "" && now != model.EntryLive {
			*text = "[" + string(now) + ": no longer holds] " + *text
		}
	}
	p.Decisions, p.DeadEnds, p.NotTried, p.Constraints = slices.Clone(p.Decisions), slices.Clone(p.DeadEnds), slices.Clone(p.NotTried), slices.Clone(p.Constraints)
	for i, d := range p.Decisions {
		mark(model.EntryDecision, &p.Decisions[i].Choice, d.Topic)
	}
	for i := range p.DeadEnds {
		mark(model.EntryDeadEnd, &p.DeadEnds[i].Text, "")
	}
	for i := range p.NotTried {
		mark(model.EntryNotTried, &p.NotTried[i].Text, "")
	}
	for i := range p.Constraints {
		mark(model.EntryConstraint, &p.Constraints[i], "")
	}
	return p
}

// ledger gives the pinned and the recent live entries that the packet does not itself hold.
func (s Source) ledger() (pinned, recent string) {
	own := map[string]bool{}
	for _, e := range s.Packet.Entries() {
		own[e.Fingerprint()] = true
	}
	var pins, newest []string
	others := 0
	for _, e := range slices.Backward(s.Ledger) {
		switch {
		case !e.Live():
		case e.Pinned:
			pins = append(pins, entryLine(e))
		case own[e.Fingerprint()]:
		case len(newest) < recentEntries:
			newest = append(newest, entryLine(e))
		default:
			others++
		}
	}
	if recent = bullets(newest); others > 0 {
		recent = fmt.Sprintf("%s not shown; `baton decisions --context %s` lists them.\n%s",
			plain.Count(others, "older entry"), shellWord(s.Handoff.Context), recent)
	}
	return bullets(pins), recent
}

func shellWord(name string) string {
	quoted, _ := syntax.Quote(plain.Line(name), syntax.LangBash) // only a NUL cannot be quoted, and Line leaves none
	return quoted
}

func entryLine(e model.Entry) string {
	return fmt.Sprintf("%s, %s by %s: %s", e.ID, e.Kind.Label(), e.Author, e)
}
