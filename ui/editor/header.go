package editor

import (
	"fmt"
	"strings"

	"baton/model"
	"baton/model/lint"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/widget"
)

// header leads with the verdict, and says how the edits stand.
func (p *Pane) header() []string {
	s, t := p.sheet, p.Theme
	var lines []string
	say := func(mark widget.Mark, text string, most int) {
		lines = append(lines, widget.Clip(mark.Say(t, text, p.Width), p.Width, most)...)
	}
	switch s.mode() {
	case modeUnread:
		say(widget.Fail, "Not taken: "+s.unread.Why, 4)
		lines = append(lines, t.Muted.Render("  Nothing is lost. Press enter to go back to your text."))
	case modeMerge:
		say(widget.Warning, s.merge.summary(), 4)
	default:
		mark, verdict := s.verdict()
		if s.editing {
			// One line, so that the fields do not jump as the verdict changes.
			lines = append(lines, mark.Style(t).Render(shortList(string(mark)+" "+verdict, len(s.report.lacking()), p.Width)))
		} else {
			say(mark, verdict, 4)
		}
		lines = append(lines, p.status())
		if asked := s.repair(); asked != nil {
			say(widget.Warning, repairWords(*asked), 2)
		}
		if s.outdated() && s.hasWork() {
			say(widget.Warning, fmt.Sprintf("Rev %d was saved meanwhile. Saving will show both versions.", s.record.Revision), 2)
		}
	}
	if p.keeper.err != nil && s.hasWork() {
		say(widget.Fail, fmt.Sprintf("Your edits are only on this screen (%s copies them): %v", keys.For(keys.EditorCopy), p.keeper.err), 3)
	}
	if waiting := p.sheets[newPacket]; waiting != nil && waiting != s {
		say(widget.Pending, fmt.Sprintf("%s goes on with your new packet %s", keys.For(keys.New), waiting.name()), 1)
	}
	const leastRoom = 8 // below this the verdict alone must do
	if p.Height < leastRoom {
		return widget.Clip(lines, p.Width, 1)
	}
	return append(lines, "")
}

// repair is the request that the packet must answer before it is offered again, if there is one.
func (s *sheet) repair() *model.Repair {
	if s.record.State != model.StateRepair {
		return nil
	}
	return s.record.Repair
}

func repairWords(asked model.Repair) string {
	if len(asked.Fields) == 0 {
		return asked.By.Name + " asks: " + asked.Why
	}
	return asked.By.Name + " asks for a repair of " + labels(asked.Fields) + ": " + asked.Why
}

// verdict says whether the packet is ready, and if not what it lacks.
func (s *sheet) verdict() (widget.Mark, string) {
	r := s.report
	errs, warnings := r.findings.Errors(), len(r.findings.With(lint.Warning))
	ready := "Ready"
	if s.isNew() || s.record.State == model.StateDraft || s.record.State == model.StateRepair {
		ready = "Ready to offer"
	}
	switch {
	case !r.done:
		return widget.Pending, "Checking…"
	case s.record.Purged:
		return widget.Blank, "The text of this packet was purged."
	case len(errs) > 0 && len(r.lacking()) > 0:
		return widget.Fail, "Not ready: lacks " + labels(r.lacking())
	case len(errs) > 1:
		return widget.Fail, fmt.Sprintf("Not ready: %s, and %s", errs[0].Message, plain.Count(len(errs)-1, "more error"))
	case len(errs) == 1:
		return widget.Fail, "Not ready: " + errs[0].Message
	case warnings == 0:
		return widget.Pass, ready
	case len(r.lacking()) > 0:
		return widget.Warning, ready + ", but lacks " + labels(r.lacking())
	}
	return widget.Warning, ready + ", but " + r.findings[0].Message
}

// shortList fits a text that ends in a list of so many items, by counting those that there is no room for.
func shortList(text string, items, width int) string {
	line := text
	for dropped := 1; dropped < items && widget.Width(line) > width && strings.Contains(text, ", "); dropped++ {
		text = text[:strings.LastIndex(text, ", ")]
		line = fmt.Sprintf("%s and %d more", text, dropped)
	}
	return widget.Line(line, width)
}

func labels(fields []model.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = strings.ToLower(f.Label())
	}
	return strings.Join(names, ", ")
}

// status says what is in view on the left, and whether it is saved on the right.
func (p *Pane) status() string {
	s, t := p.sheet, p.Theme
	packet := s.packet()
	var facts []string
	switch {
	case s.isNew():
		facts = append(facts, "new "+string(packet.Kind)+" packet")
	case p.Detached():
		facts = append(facts, s.name())
	case packet.KindGuessed:
		facts = append(facts, "kind guessed")
	}
	for _, severity := range lint.Severities() {
		if n := len(s.report.findings.With(severity)); n > 0 && (!s.isNew() || severity != lint.Error) {
			facts = append(facts, plain.Count(n, string(severity)))
		}
	}
	if len(s.vanished) > 0 {
		facts = append(facts, fmt.Sprintf("%d gone since %s", len(s.vanished), s.record.Previous))
	}
	if s.mode() == modeReading && p.showSource {
		facts = append(facts, "source")
	}
	var state string
	switch {
	case s.saving:
		state = t.Muted.Render("saving…")
	case s.isNew():
		state = t.Warn.Render("● not saved yet")
	case s.hasWork() && s.record.State.UnderWay():
		state = t.Warn.Render("● unsaved; saving offers it anew")
	case s.hasWork():
		state = t.Warn.Render("● unsaved")
	case s.editing:
		state = t.Muted.Render(fmt.Sprintf("saved as rev %d", s.base))
	}
	return widget.Spread("  "+t.Muted.Render(plain.Line(strings.Join(facts, " · "))), state, p.Width)
}

func severityMark(severity lint.Severity) widget.Mark {
	switch severity {
	case lint.Error:
		return widget.Fail
	case lint.Warning:
		return widget.Warning
	}
	return widget.Pending
}
