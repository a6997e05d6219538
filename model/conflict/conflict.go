// Package conflict finds ledger entries, goals and actions that are at odds with a ledger.
package conflict

import (
	"strings"

	"baton/model"
	"baton/model/terms"
)

// These limits keep a topic that was decided many times from raising every pair.
const (
	mostPerStatement = 5
	mostInAll        = 200
)

// Ledger is a context's live entries, read once for any number of comparisons.
type Ledger struct {
	memo   terms.Memo
	index  index
	raised int
}

// statement is an entry, or a goal or action, which has no kind.
type statement struct {
	// order is the statement's place in the ledger.
	order int
	side  model.Side
	kind  model.EntryKind
	// subject and value are set for a decision on a topic and for "key: value".
	subject, value string
	// text is as much of the side's as was read.
	text  string
	terms terms.Terms
	bans  []ban
}

// asks reports whether the statement sets out to do something.
func (s *statement) asks() bool { return s.kind == "" || s.kind == model.EntryDecision }

// New reads the live entries, which come oldest first.
func New(entries []model.Entry) *Ledger {
	l := &Ledger{memo: terms.Memo{}, index: index{lists: map[heading][]*statement{}}}
	for _, e := range entries {
		if e.Live() {
			l.index.add(l.read(e.Kind, e.Side()))
		}
	}
	return l
}

func (l *Ledger) read(kind model.EntryKind, side model.Side) *statement {
	const longest = 1000
	text := side.Text[:min(len(side.Text), longest)]
	s := &statement{side: side, kind: kind, text: text, terms: l.memo.Read(text)}
	s.subject, s.value = l.setting(kind, side)
	s.bans = l.bans(s)
	return s
}

// Add gives the conflicts between a new entry and the ledger, and then adds it.
func (l *Ledger) Add(e model.Entry) []model.Conflict { return l.add(e.Kind, e.Side()) }

func (l *Ledger) add(kind model.EntryKind, side model.Side) []model.Conflict {
	s := l.read(kind, side)
	found := l.against(s)
	l.index.add(s)
	return found
}

// Asks gives the conflicts between the ledger and a packet's goal and actions.
func (l *Ledger) Asks(p model.Packet) []model.Conflict {
	var found []model.Conflict
	for _, side := range Asked(p) {
		found = append(found, l.against(l.read("", side))...)
	}
	return found
}

// Asked lists a packet's goal and actions, each once.
func Asked(p model.Packet) []model.Side {
	var sides []model.Side
	seen := map[string]bool{}
	for _, f := range []model.Field{model.FieldGoal, model.FieldNextAction, model.FieldRequiredChange} {
		for i, text := range p.Lines(f) {
			if !seen[text] {
				seen[text] = true
				sides = append(sides, model.Side{Field: f, Item: i, Text: text, Author: p.From})
			}
		}
	}
	return sides
}

// Preview gives the conflicts that offering a packet would raise, within
// itself and with a ledger. The second side of each is an item of the packet.
func Preview(p model.Packet, entries []model.Entry) []model.Conflict {
	l := New(entries)
	known := map[string]bool{}
	for _, e := range entries {
		known[e.Fingerprint()] = true
	}
	fields := map[model.EntryKind]model.Field{
		model.EntryDecision: model.FieldDecisions, model.EntryDeadEnd: model.FieldDeadEnds,
		model.EntryConstraint: model.FieldConstraints, model.EntryNotTried: model.FieldNotTried,
	}
	var found []model.Conflict
	items := map[model.EntryKind]int{}
	for _, e := range p.Entries() {
		side := e.Side()
		side.Field, side.Item, side.Author = fields[e.Kind], items[e.Kind], p.From
		if items[e.Kind]++; !known[e.Fingerprint()] {
			found = append(found, l.add(e.Kind, side)...)
		}
	}
	return append(found, l.Asks(p)...)
}

func (l *Ledger) against(s *statement) []model.Conflict {
	if l.raised >= mostInAll {
		return nil
	}
	var found []model.Conflict
	for _, earlier := range l.index.candidates(s) {
		if kind, possible := l.compare(earlier, s); kind != "" {
			found = append(found, model.Conflict{
				Kind: kind, Possible: possible, Status: model.ConflictOpen, First: earlier.side, Second: s.side,
				Fingerprint: Fingerprint(earlier.side, s.side),
			})
		}
		if len(found) == mostPerStatement {
			break
		}
	}
	l.raised += len(found)
	return found
}

func (l *Ledger) compare(earlier, later *statement) (kind model.ConflictKind, possible bool) {
	if earlier.subject != "" && earlier.subject == later.subject {
		differs, surely := l.differ(earlier.value, later.value, earlier.subject)
		switch {
		case !differs:
			return "", false
		case earlier.kind == model.EntryConstraint || later.kind == model.EntryConstraint:
			return model.ConflictConstraint, !surely
		}
		return model.ConflictTopic, !surely
	}
	for _, pair := range [][2]*statement{{earlier, later}, {later, earlier}} {
		banning, asking := pair[0], pair[1]
		if !asking.asks() {
			continue
		}
		for _, b := range banning.bans {
			if b.brokenBy(asking) {
				return b.kind, true
			}
		}
	}
	return "", false
}

// Fingerprint identifies a pair of statements, wherever in a packet the second stands.
func Fingerprint(first, second model.Side) string {
	words := strings.Join(strings.Fields(strings.ToLower(second.Text)), " ")
	return model.TextKey(first.Entry.String(), second.Entry.String(), words)
}

// RulesOut reports whether any entry is a dead end or an exclusion.
func (l *Ledger) RulesOut() bool { return l.index.hasBans }
