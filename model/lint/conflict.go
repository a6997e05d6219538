package lint

import (
	"baton/model"
	"baton/model/conflict"
)

func checkConflicts(s *subject) {
	for _, c := range conflict.Preview(s.Packet, s.env.Ledger) {
		earlier := quote(c.First.Text)
		if c.First.Entry != 0 {
			earlier = c.First.Name() + " " + earlier
		}
		item := whole
		if c.Second.Field.IsList() {
			item = c.Second.Item
		}
		s.report(c.Second.Field, item, conflictFix(c), "%s: %s against %s", c.Label(), quote(c.Second.Text), earlier)
	}
}

func conflictFix(c model.Conflict) string {
	if c.First.Entry == 0 {
		return "Remove the one that no longer holds."
	}
	return "Keep to " + c.First.Name() + " or, if it no longer holds, supersede it with `baton decide`."
}
