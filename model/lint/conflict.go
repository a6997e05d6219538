package lint

import (
	"slices"

	"baton/model"
	"baton/model/conflict"
)

// Ledger is the record of a packet's context.
type Ledger struct {
	// Entries come oldest first.
	Entries []model.Entry
	// Conflicts are those already raised, some of which a supervisor may have dismissed.
	Conflicts []model.Conflict
}

func (l Ledger) dismissed(c model.Conflict) bool {
	// Once the packet is imported, a conflict is raised between its entries and not its items.
	first, second := l.asEntry(c.First), l.asEntry(c.Second)
	either := []string{c.Fingerprint, conflict.Fingerprint(first, second), conflict.Fingerprint(second, first)}
	return slices.ContainsFunc(l.Conflicts, func(raised model.Conflict) bool {
		return raised.Status == model.ConflictDismissed && slices.Contains(either, raised.Fingerprint)
	})
}

func (l Ledger) asEntry(side model.Side) model.Side {
	if at := slices.IndexFunc(l.Entries, func(e model.Entry) bool { return e.Live() && e.Choice == side.Text }); at >= 0 && side.Entry == 0 {
		return l.Entries[at].Side()
	}
	return side
}

// besides leaves out a packet's own live entries, so that their conflicts are still found once it has been imported.
func (l Ledger) besides(p model.Packet) []model.Entry {
	own := map[string]bool{}
	for _, e := range p.Entries() {
		own[e.Fingerprint()] = true
	}
	return slices.DeleteFunc(slices.Clone(l.Entries), func(e model.Entry) bool { return e.Live() && own[e.Fingerprint()] })
}

func checkConflicts(s *subject) {
	for _, c := range slices.DeleteFunc(conflict.Preview(s.Packet, s.env.Ledger.besides(s.Packet)), s.env.Ledger.dismissed) {
		earlier := s.quote(c.First.Text)
		if c.First.Entry != 0 {
			earlier = c.First.Name() + " " + earlier
		}
		item := whole
		if c.Second.Field.IsList() {
			item = c.Second.Item
		}
		finding := s.report(c.Second.Field, item, conflictFix(c), "%s: %s against %s", c.Label(), s.quote(c.Second.Text), earlier)
		if c.Possible && c.First.Entry == 0 {
			s.softenIfGuessed(finding)
		}
	}
}

func conflictFix(c model.Conflict) string {
	if c.First.Entry == 0 {
		return "Remove the one that no longer holds."
	}
	return "Keep to " + c.First.Name() + " or, if it no longer holds, supersede it with `baton decide`."
}
