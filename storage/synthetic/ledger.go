package synthetic

import (
	"cmp"

	"baton/model"
)

func (l *life) enterLedger() error {
	for _, entry := range l.packet.Entries() {
		if _, err := l.enter(entry); err != nil {
			return err
		}
	}
	return nil
}

func (l *life) enter(entry model.Entry) (model.Entry, error) {
	l.entries++
	entered := model.Entered{Entry: l.entries, Kind: entry.Kind, Author: l.By.Name, Choice: entry.Choice, Reason: entry.Reason, Topic: entry.Topic}
	l.Record(l.h, entered)
	entry.Apply(model.Event{Stamp: l.Stamp, Handoff: l.h.ID, Context: l.context, Change: entered})
	return entry, l.tx.PutEntry(entry)
}

// disagree has two decisions differ on one topic. Unless the handoff stays open, the later one then supersedes the other.
func (l *life) disagree() error {
	topic := l.fill("{thing} timeout")
	decide := func(actor model.Actor, choice string) (model.Entry, error) {
		l.after(5, actor)
		return l.enter(model.Entry{Kind: model.EntryDecision, Choice: choice, Reason: l.say(reasons), Topic: topic})
	}
	first, firstErr := decide(l.giver, "Wait 30 seconds")
	second, secondErr := decide(l.receiver, "Wait 5 seconds")
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return err
	}
	l.conflicts++
	var conflict model.Conflict
	conflict.Apply(l.inContext(model.ConflictFound{
		Conflict: l.conflicts, Kind: model.ConflictTopic, First: first.Side().Reference(), Second: second.Side().Reference(), Fingerprint: l.hex(32),
	}))
	if !l.staysOpen {
		l.after(15, supervisor)
		first.Apply(l.inContext(model.Marked{Entry: first.ID, Mark: model.MarkSuperseded, By: second.ID}))
	}
	return cmp.Or(l.tx.PutEntry(first), l.tx.PutConflict(conflict))
}

// inContext records an event that belongs to the context and to no handoff.
func (l *life) inContext(change model.Change) model.Event {
	e := model.Event{Stamp: l.Stamp, Context: l.context, Change: change}
	l.pending = append(append(l.pending, l.TakeEvents()...), e)
	return e
}
