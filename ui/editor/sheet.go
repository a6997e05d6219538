package editor

import (
	"slices"

	"baton/model"
	"baton/model/desk"
	"baton/model/draft"
	"baton/model/plain"
	"baton/model/vanish"
	"baton/ui/pane"
	"baton/ui/widget"
)

// sheet is one packet in the pane, with all that is being done to it.
type sheet struct {
	// record is the latest that the store has; it is zero for a new packet.
	record desk.Record
	// base is the revision that the edits started from.
	base int
	copy *draft.Copy

	editing   bool
	allFields bool
	asked     []model.Field
	rows      widget.List[row]
	entry     *entry
	merge     *merge
	unread    *unread
	page      page

	// vanished is what the task's previous handoff said and the saved packet does not.
	vanished  []vanish.Item
	comparing pane.Slot

	report   report
	checking pane.Slot
	// stale is set if the sheet has changed since the check under way began.
	stale  bool
	saving bool
	// away is set while $EDITOR has the text.
	away bool
	// offering is set while an offer waits for lint's report.
	offering bool
	// arriving is set from a new packet's first save until the inbox has selected it.
	arriving bool
	// touched is set once the sheet has been edited since the screen opened.
	touched bool
	// kept is set while the store holds work in progress for the sheet, or is about to.
	kept bool
}

type mode int

const (
	modeReading mode = iota
	modeFields
	modeEntry
	modeMerge
	modeUnread
)

func newSheet(record desk.Record) *sheet {
	return &sheet{record: record, base: record.Revision, copy: draft.Open(record.Packet), rows: widget.List[row]{ID: row.id}}
}

func (s *sheet) id() model.ID { return s.record.ID }

func (s *sheet) isNew() bool { return s.id() == newPacket }

func (s *sheet) packet() model.Packet { return s.copy.Packet() }

// name is how a message speaks of the sheet.
func (s *sheet) name() string {
	const longest = 40
	if !s.isNew() {
		return s.id().String()
	}
	p := s.packet()
	if s.entry != nil && !s.entry.IsList() {
		p, _ = s.preview()
	}
	return plain.Quote(p.Heading(), longest)
}

func (s *sheet) mode() mode {
	switch {
	case s == nil:
		return modeReading
	case s.unread != nil:
		return modeUnread
	case s.merge != nil:
		return modeMerge
	case s.entry != nil:
		return modeEntry
	case s.editing:
		return modeFields
	}
	return modeReading
}

func (s *sheet) hasWork() bool { return s.copy.Changed() || s.unread != nil || s.entry.changed() }

// outdated reports whether someone has saved a revision since the edits began.
func (s *sheet) outdated() bool { return s.record.Revision != s.base }

// preview is the packet as it would be with the text that is being typed.
func (s *sheet) preview() (model.Packet, error) { return s.typed().preview(s.packet()) }

// follow takes in what the store now has, leaving unsaved work alone, and
// reports whether anything that the pane shows has changed.
func (s *sheet) follow(record desk.Record) bool {
	before := s.record
	if record.Revision < before.Revision {
		return false // read before a save that has since been answered
	}
	s.record = record
	readdressed := record.From != before.From || record.To != before.To
	revised := s.outdated() || readdressed || record.Purged != before.Purged
	switch {
	case revised && !s.hasWork() && s.entry == nil && !s.saving && !s.away:
		s.base, s.copy = record.Revision, draft.Open(record.Packet)
		return true
	case readdressed && !s.outdated():
		// An offer names the two parties without making a revision.
		if joined, err := draft.Compare(s.copy.Base(), s.packet(), record.Packet).Packet(); err == nil {
			s.copy.Rebase(record.Packet)
			s.copy.Replace(joined, s.place())
		}
		return true
	}
	return record.State != before.State || !slices.Equal(record.Pins(), before.Pins())
}

// place is where the cursor is.
func (s *sheet) place() draft.Place {
	r, _ := s.rows.Selected()
	return r.Place
}

// goTo opens the fields with the cursor on a place, or on the nearest one in its slot.
func (s *sheet) goTo(at draft.Place) {
	s.editing = true
	if at.Field != "" && !slices.Contains(s.asked, at.Field) {
		s.asked = append(s.asked, at.Field)
	}
	s.layOut()
	at.Item = min(max(at.Item, 0), len(s.items(at.Slot))-1)
	s.rows.Select(row{Place: at}.id())
}
