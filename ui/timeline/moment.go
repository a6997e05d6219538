package timeline

import (
	"strconv"

	"baton/model"
	"baton/model/plain"
	"baton/ui/widget"
)

// sort is what the filter calls a moment. Each kind of ledger entry is a sort of its own.
type sort string

const (
	conflicts   sort = "conflicts"
	ownership   sort = "ownership"
	offers      sort = "offers and read-backs"
	rulings     sort = "repairs, escalations and overrides"
	revisions   sort = "revisions"
	progress    sort = "progress"
	results     sort = "checks and results"
	effects     sort = "effects"
	memory      sort = "memory"
	otherEvents sort = "other"
)

func sorts() []sort {
	var all []sort
	for _, kind := range model.EntryKinds() {
		all = append(all, sort(kind))
	}
	return append(all, ownership, conflicts, offers, rulings, revisions, progress, results, effects, memory, otherEvents)
}

func (s sort) label() string { return plain.Words(s) }

// basis says how Baton knows what a moment tells of the work.
type basis string

const (
	observed basis = "observed"
	claimed  basis = "claimed"
)

// nobody is the lane of an agent that has none.
const nobody = -1

// moment is an event as the timeline shows it or, without a change, the date above a day's events.
type moment struct {
	*model.Event
	id     string
	sort   sort
	author string
	// sign stands in the lane, and tone gives it and the row's tag their colour.
	sign  string
	tone  widget.Mark
	basis basis

	// lane is the author's. An arrow runs from one lane to another, and moves says that ownership goes with it.
	lane, from, to int
	moves          bool
	// holders are the lanes of those who own a task at this point.
	holders []int

	// These are as they stand now. effect and memory are set only while they await settling.
	entry    *model.Entry
	conflict *model.Conflict
	effect   *model.Effect
	memory   *model.Memory
}

func (m *moment) isDate() bool { return m.Change == nil }

func (m *moment) isEntry() bool { return m.Change.Type() == model.EventEntered }

func (m *moment) isOpenConflict() bool {
	return m.conflict != nil && m.conflict.Status == model.ConflictOpen
}

func newMoment(e *model.Event) *moment {
	m := &moment{Event: e, id: strconv.FormatInt(e.Seq, 10), author: e.By.Name, sort: otherEvents, sign: "•"}
	switch c := e.Change.(type) {
	case model.Entered:
		m.author, m.sort, m.sign = c.Author, sort(c.Kind), entrySign(c.Kind)
	case model.ConflictFound:
		m.sort, m.sign, m.tone = conflicts, "≠", widget.Warning
	case model.Dismissed:
		m.sort = conflicts
	case model.Saved:
		m.sort, m.sign = revisions, "±"
	case model.Offered:
		m.sort, m.sign = offers, "○"
	case model.Answered:
		m.mark(offers, widget.VerdictMark(c.Verdict))
	case model.Approved:
		m.mark(offers, widget.Pass)
	case model.Accepted:
		m.sort, m.sign = ownership, "●"
	case model.RepairAsked, model.Escalated, model.Overridden, model.GateOverridden:
		m.mark(rulings, widget.Warning)
	case model.Resolved:
		m.mark(rulings, widget.Pass)
	case model.Closed:
		m.mark(results, map[model.State]widget.Mark{model.StateDone: widget.Pass, model.StateFailed: widget.Fail}[c.State])
	default:
		m.classifyWork()
	}
	return m
}

func (m *moment) classifyWork() {
	saw := func(passed bool) {
		if m.basis = observed; passed {
			m.mark(results, widget.Pass)
		} else {
			m.mark(results, widget.Fail)
		}
	}
	switch c := m.Change.(type) {
	case model.Progressed:
		m.sort, m.sign, m.basis = progress, string(widget.Claim), claimed
	case model.Submitted:
		m.sort, m.sign, m.basis = results, string(widget.Claim), claimed
	case model.ResultRefused:
		m.mark(results, widget.Fail)
	case model.CommandRan:
		saw(c.Passed())
	case model.ScopeChecked:
		saw(c.Outside == 0)
	case model.PostconditionChecked:
		saw(c.Status == model.Passed)
	case model.ToolBreached:
		saw(false)
	case model.Ticked:
		m.sort = results
	case model.EffectBegun:
		m.sort, m.sign = effects, "»"
	case model.EffectEnded:
		if m.sort, m.sign = effects, "»"; c.Exit != nil {
			m.basis = observed
		} else if !c.Settled {
			m.basis = claimed
		}
	case model.EffectRefused:
		m.mark(effects, widget.Fail)
	case model.MemoryWritten, model.MemoryRuled:
		m.sort, m.sign = memory, "≡"
	case model.MemoryRefused:
		m.mark(memory, widget.Fail)
	}
}

func (m *moment) mark(s sort, mark widget.Mark) {
	if m.sort, m.tone = s, mark; mark != "" {
		m.sign = string(mark)
	}
}

func entrySign(kind model.EntryKind) string {
	switch kind {
	case model.EntryDeadEnd:
		return "⊘"
	case model.EntryConstraint:
		return "■"
	case model.EntryNotTried:
		return "◇"
	}
	return "◆"
}

// byBaton reports whether the moment is Baton's own finding, whoever asked for it.
func (m *moment) byBaton() bool {
	switch m.Change.(type) {
	case model.CommandRan, model.ScopeChecked, model.PostconditionChecked, model.ConflictFound:
		return true
	}
	return false
}

func (m *moment) subject() string {
	if m.byBaton() {
		return "Baton"
	}
	return m.author
}

// words completes a sentence that starts with the subject.
func (m *moment) words() string {
	if c, moved := m.Change.(model.Accepted); moved && !c.ByOverride && c.Holder.Name == m.author && c.Former.Name != m.author {
		return "took ownership from " + c.Former.Name
	}
	c, isEntry := m.Change.(model.Entered)
	if !isEntry {
		return m.Change.Describe()
	}
	if m.Purged {
		c.Choice = "(purged)"
	}
	switch c.Kind {
	case model.EntryDeadEnd:
		return "hit a dead end: " + c.Choice
	case model.EntryConstraint:
		return "requires: " + c.Choice
	case model.EntryNotTried:
		return "did not try: " + c.Choice
	}
	return "decided: " + c.Choice
}

// standing is what has become of the moment, or how it is known, and whether that needs attention.
func (m *moment) standing() (words string, urgent bool) {
	switch {
	case m.effect != nil:
		return "in doubt", true
	case m.memory != nil:
		return "to promote", true
	case !m.isEntry() && m.conflict != nil:
		return string(m.conflict.Status), m.isOpenConflict()
	case m.byBaton():
		return "", false
	case !m.isEntry():
		return string(m.basis), false
	case m.conflict != nil:
		return "in conflict", true
	case m.entry.Status != model.EntryLive:
		return string(m.entry.Status), false
	case m.entry.Pinned:
		return "pinned", false
	}
	return "", false
}
