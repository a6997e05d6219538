package recovery

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
)

// Text words the state for a fresh agent, as Markdown. Each item stays on one
// line, so that nothing an agent wrote can pass for a heading of Baton's.
func (s State) Text() string {
	var out strings.Builder
	section := func(heading string, items ...string) {
		items = slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" })
		if len(items) > 0 {
			fmt.Fprintf(&out, "\n## %s\n", heading)
		}
		for _, item := range items {
			fmt.Fprintf(&out, "- %s\n", plain.Line(item))
		}
	}
	p := s.Packet
	fmt.Fprintf(&out, "# Resume %s: %s\n\n%s\n", plain.Line(s.Task), plain.Line(p.Heading()), s.standing())
	for _, f := range []model.Field{model.FieldGoal, model.FieldDoneCriteria, model.FieldScope, model.FieldOutOfScope, model.FieldAuthority} {
		section(f.Label(), p.Lines(f)...)
	}
	section(model.FieldRisks.Label(), plain.Strings(s.openRisks())...)
	section("State when the packet was written", p.CurrentState)
	verified, unverified := s.checks()
	section("Verified by Baton", verified...)
	section("Not verified", unverified...)
	section("Progress, as claimed", plain.Strings(s.Steps)...)
	section("Still required", s.unfinished(p.RequiredChange)...)
	section("Ledger", s.ledger()...)
	section("Memory", plain.Strings(s.Memory)...)
	section("Effects done: do not repeat them", plain.Strings(s.Effects.With(model.EffectDone))...)
	section("Effects in doubt: do not repeat them until a supervisor settles them", plain.Strings(s.Effects.With(model.EffectInDoubt))...)
	section("Repository", s.movement()...)
	section("Stop and escalate if", s.stopConditions()...)
	section("Next action", s.NextAction)
	section("Open question", cmp.Or(s.OpenQuestion, "None"))
	return out.String()
}

func (s State) checks() (verified, unverified []string) {
	for _, g := range s.Gates {
		line := fmt.Sprintf("%s: %s", cmp.Or(g.Label(), g.ID), g.Detail)
		switch {
		case g.Kind == gate.Result || g.Kind == gate.DoneCriteria || g.Status == gate.NotApplicable:
		case g.Manual && g.Ticked == nil:
			unverified = append(unverified, g.Text)
		case g.Status == model.Passed:
			verified = append(verified, line)
		default:
			unverified = append(unverified, "["+g.Word()+"] "+line)
		}
	}
	if len(verified) == 0 {
		verified = []string{"Nothing"}
	}
	return verified, unverified
}

// ledger keeps every pinned entry and the newest of the rest, so that an old context does not fill a fresh agent's window.
func (s State) ledger() []string {
	const newest = 100
	var entries []string
	for i, e := range s.Ledger {
		if e.Pinned || i >= len(s.Ledger)-newest {
			entries = append(entries, fmt.Sprintf("[%s] %s (%s, %s)", e.Kind.Label(), e, e.Author, e.ID))
		}
	}
	if older := len(s.Ledger) - len(entries); older > 0 {
		entries = append(entries, fmt.Sprintf("%s left out; `baton decisions` lists them", plain.Count(older, "older entry")))
	}
	return entries
}

// movement starts with a summary, if there is a repository.
func (s State) movement() []string {
	m := s.Repository
	if m == nil {
		return []string{s.Unreachable}
	}
	moment := "the offer"
	if s.record.Acceptance != nil {
		moment = "acceptance"
	}
	if m.Since != "" {
		moment += fmt.Sprintf(" (at %.12s)", m.Since)
	}
	summary := fmt.Sprintf("Since %s the repository has %s", moment, plain.Count(m.Ahead, "new commit"))
	if m.Lost {
		summary = "The repository no longer has the commit of " + moment
	}
	if m.Dropped > 0 {
		summary += fmt.Sprintf(", and %s left behind by a rebase, reset or switch", plain.Count(m.Dropped, "commit"))
	}
	if m.Head != "" {
		summary += fmt.Sprintf("; it is at %.12s on %s", m.Head, cmp.Or(m.Branch, "no branch"))
	}
	items := []string{summary + ", with " + plain.Count(len(m.Uncommitted), "uncommitted file") + "."}
	if s.Unreachable != "" {
		items = append(items, "That is this checkout, because "+s.Unreachable)
	} else if b := s.record.Baseline(); b != nil {
		items = append(items, "Worktree: "+b.Worktree)
	}
	for _, c := range m.Commits {
		items = append(items, fmt.Sprintf("%.12s %s (%s)", c.ID, c.Subject, c.Author))
	}
	return append(items, fileList("Changed by commits", m.Files), fileList("Uncommitted", m.Uncommitted))
}

func fileList(label string, files []string) string {
	const shown = 40
	if len(files) == 0 {
		return ""
	}
	return label + ": " + model.SampleOf(files, shown)
}
