package packetfile

import (
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
)

// handoff is the part of a file that makes one packet.
type handoff struct {
	title     string
	titleLine int
	root      *outline.Section
	// at and lastLine are set for one of several handoffs.
	at       time.Time
	lastLine int
}

// handoffs cuts a file into its handoffs, oldest first.
func (r *reader) handoffs(root *outline.Section) []handoff {
	if chain := r.chain(handoff{root: root}); chain != nil {
		return chain
	}
	whole := r.titled(root)
	if chain := r.chain(whole); chain != nil {
		return chain
	}
	return []handoff{whole}
}

var handoffWord = plain.Pattern(`(?i)hand[ -]?(?:off|over)|übergabe|traspaso|passation|交接|引き?継ぎ|인수인계`)

// titled takes the first heading for the title, unless it is a section like the others.
func (r *reader) titled(root *outline.Section) handoff {
	if len(root.Children) == 0 || root.Children[0].Level == 0 {
		return r.firstLineTitled(root)
	}
	first, others := root.Children[0], root.Children[1:]
	alone := !slices.ContainsFunc(others, func(s *outline.Section) bool { return s.Level > 0 && s.Level <= first.Level })
	hasText := !isEmpty(first.Body)
	if first.Level == 1 && alone && !hasText {
		return under(root)
	}
	p := r.part(first)
	named := p.Field != model.FieldNotes && p.Exact && p.Rest == "" || p.Shade == sealed
	switch {
	case named && (hasText || !alone || first.Level > 1):
		return handoff{root: root}
	case first.Level == 1 && (alone || p.Field == model.FieldNotes), handoffWord().MatchString(first.Heading):
		return under(root)
	}
	return handoff{root: root}
}

// under gives a file as what stands under its first heading.
func under(root *outline.Section) handoff {
	first := root.Children[0]
	return handoff{title: first.Heading, titleLine: first.Line, root: &outline.Section{
		Body:     slices.Concat(root.Body, first.Body),
		Children: slices.Concat(first.Children, root.Children[1:]),
	}}
}

// firstLineTitled takes a plain first line for the title of a file of labels.
func (r *reader) firstLineTitled(root *outline.Section) handoff {
	const longestTitle = 100
	body := outline.Trim(root.Body)
	if len(body) < 3 || !body[1].Blank() || len(body[0].Text) > longestTitle || body[0].Code || strings.HasSuffix(body[0].Text, ".") {
		return handoff{root: root}
	}
	if own, labelled := r.cutLabels(body, ""); len(labelled) == 0 || len(own) == 0 || own[0] != body[0] || body[0].Unlisted() != body[0].Text {
		return handoff{root: root}
	}
	return handoff{title: body[0].Text, titleLine: body[0].Number, root: &outline.Section{Body: body[1:], Children: root.Children}}
}

// chain finds two or more dated sections that each hold fields. What stands
// outside them joins the newest. It is nil if the file is one handoff.
func (r *reader) chain(file handoff) []handoff {
	var chain []handoff
	rest := &outline.Section{Body: file.root.Body}
	withFields := 0
	for _, s := range file.root.Children {
		at, dated := dateOf(s)
		if !dated || r.isOnePart(s) {
			rest.Children = append(rest.Children, s)
			continue
		}
		if r.fieldsIn(s) > 0 {
			withFields++
		}
		last := s.Line
		for _, line := range s.Content() {
			last = max(last, line.Number)
		}
		chain = append(chain, handoff{plain.Join(": ", file.title, s.Heading), s.Line, s, at, last})
	}
	// A log with one entry so far reads as it will once it has more.
	first := withFields == 1 && len(file.root.Children) == 1 && file.title != "" && r.fieldsIn(rest) == 0
	if withFields < 2 && !first || 2*withFields < len(chain) || r.fieldsIn(rest) >= 2 {
		return nil
	}
	if chain[0].at.After(chain[len(chain)-1].at) {
		slices.Reverse(chain) // newest first, so the same holds within one day
	}
	slices.SortStableFunc(chain, func(a, b handoff) int { return a.at.Compare(b.at) })
	newest := &chain[len(chain)-1]
	newest.root = &outline.Section{
		Body:     newest.root.Body,
		Children: slices.Concat(newest.root.Children, []*outline.Section{{Body: rest.Body}}, rest.Children),
	}
	return chain
}

// isOnePart spots a heading such as "Done (2030-01-05)", whose date does not make it a handoff.
func (r *reader) isOnePart(s *outline.Section) bool {
	p := r.part(s)
	return p.Exact && p.Shade != ""
}

// dateOf finds the date in a section's heading, or on a "Date:" line right under it.
func dateOf(s *outline.Section) (time.Time, bool) {
	text := s.Heading
	if body := outline.Trim(s.Body); len(body) > 0 && dateLabel().MatchString(body[0].Text) {
		text += " " + body[0].Text
	}
	if !strings.ContainsAny(text, "0123456789") {
		return time.Time{}, false
	}
	d, ok := findDate(text)
	if !ok {
		return time.Time{}, false
	}
	moment, _ := timeOfDay(d.rest)
	return d.in(time.UTC).Add(moment), true
}

var dateLabel = plain.Pattern(`(?i)^\W*(?:date|updated|last updated|written)\W`)

// fieldsIn counts the labels and headings directly in a section that name a field.
func (r *reader) fieldsIn(s *outline.Section) int {
	_, parts := r.cutLabels(s.Body, "")
	for _, child := range s.Children {
		parts = append(parts, r.part(child))
	}
	return len(slices.DeleteFunc(parts, func(p part) bool { return !saysSomething(p.Field) }))
}

// saysSomething tells the fields that make a text a handoff from those that any text may have.
func saysSomething(f model.Field) bool {
	return f != model.FieldNotes && f.Group() != model.GroupIdentity
}
