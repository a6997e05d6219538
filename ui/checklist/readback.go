package checklist

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/readback"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/widget"
)

func pointLabel(point model.Point) string {
	if point == model.PointArtifacts {
		return "Artifact version"
	}
	return plain.Capital(plain.Words(point))
}

// readBackRows set the packet beside what the receiver said of it, point by point.
func (p *Pane) readBackRows() []row {
	d := p.dossier
	receiver := cmp.Or(d.Receiver(), "receiver")
	if d.Answer != nil {
		receiver = d.Answer.By.Name
	}
	var rows []row
	for _, point := range model.Points() {
		rows = append(rows, p.pointRow(point, receiver+" said"))
	}
	return section(row{label: "Read-back", text: "packet", said: receiver + " said"}, rows)
}

func (p *Pane) pointRow(point model.Point, heading string) row {
	d, t := p.dossier, p.Theme
	answer := cmp.Or(d.Answer, &model.Answer{})
	stated, said := readback.Sides(readback.OfferOf(d.Handoff, d.packet), answer.Said, point)
	r := row{id: string(point), label: pointLabel(point), text: gist(point, stated, said, "not stated"), said: gist(point, said, stated, "nothing")}
	var reason string
	switch at := slices.IndexFunc(answer.Verdicts, func(v model.PointVerdict) bool { return v.Point == point }); {
	case at >= 0:
		r.judge(answer.Verdicts[at].Verdict, d.Handoff)
		reason, heading = answer.Verdicts[at].Reason, heading+" "+widget.Ago(p.Desk.Now(), answer.At)
		if answer.By.RelayedBy != "" {
			heading += ", relayed by " + answer.By.RelayedBy
		}
	case len(stated) == 0:
		r.mark, r.said, reason = widget.Blank, "needs no answer", "The packet says nothing on this point."
	case d.State == model.StateOffered:
		r.mark, r.said, reason = widget.Pending, "no answer yet", "Not read back yet. "+keys.For(keys.Paste)+" takes the agent's reply."
	default:
		r.mark, r.said, reason = widget.Pending, "no answer", "No read-back of this revision is on record."
	}
	side := func(heading string, items []string) func(int) []string {
		return func(width int) []string {
			return slices.Concat(widget.Paint(t.Muted, widget.Wrap(heading, width)), bullets(items, width))
		}
	}
	r.detail = func(width, _ int) []string {
		lines := r.mark.Say(t, reason, width)
		if len(stated)+len(said) == 0 {
			return lines
		}
		if d.Answer == nil {
			return append(lines, bullets(stated, width)...)
		}
		return append(lines, widget.SideBySide(t, width, side(fmt.Sprint("packet, rev ", d.Revision), stated), side(heading, said))...)
	}
	return r
}

func (r *row) judge(verdict model.Verdict, h model.Handoff) {
	r.mark = widget.VerdictMark(verdict)
	switch {
	case verdict == model.NotStated:
		r.text, r.said = "not stated", "needs no answer"
	case verdict == model.Unsure:
		if r.said = "[unsure] " + r.said; h.AwaitsVouching() {
			r.reason = model.ReasonReadBackUnsure
		}
	case verdict == model.Mismatch && h.Stage() == model.StateOffered:
		r.reason = model.ReasonReadBackRefused
	}
}

// gist is one side of a point in few words. What the other side lacks comes first, since the end may be cut off.
func gist(point model.Point, items, other []string, none string) string {
	items = slices.Clone(items)
	if point == model.PointArtifacts {
		shared := func(item string) int { return min(slices.Index(other, item), 0) }
		slices.SortStableFunc(items, func(a, b string) int { return shared(a) - shared(b) })
		if last := len(items) - 1; last > 0 && strings.HasPrefix(items[last], "revision ") && slices.Contains(other, items[last]) {
			items = items[:last]
		}
		for i, item := range items {
			items[i] = path.Base(item)
		}
	}
	switch {
	case len(items) == 0:
		return none
	case point == model.PointRisks && len(items) > 1:
		return fmt.Sprintf("(%d) %s", len(items), strings.Join(items, "; "))
	}
	return cmp.Or(emphasis().ReplaceAllString(strings.Join(items, "; "), "$1$2"), none)
}

// emphasis is Markdown's bold, and not the ** of a glob.
var emphasis = plain.Pattern(`(^|\s)\*\*([^*/\s][^*]*)\*\*`)

func bullets(items []string, width int) []string {
	if len(items) == 1 {
		return widget.Wrap(items[0], width)
	}
	var lines []string
	for _, item := range items {
		lines = append(lines, widget.Hang("• ", item, themes.Style{}, width)...)
	}
	return lines
}
