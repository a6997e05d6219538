package ui

import (
	"slices"
	"strings"

	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

const noticeLines = 3

// footer is a message or else the keys. A long message grows over the panes' last lines.
func (r *Root) footer() []string {
	said, width := r.messages.showing, r.layout.width-2
	if said == nil || len(r.dialogs) > 0 {
		return []string{" " + r.hints(width)}
	}
	lines := said.mark.Say(r.Theme, plain.Clip(said.text, width*(noticeLines+1)), width)
	if len(lines) > noticeLines {
		lines = lines[:noticeLines]
		lines[noticeLines-1] = widget.Spread(lines[noticeLines-1]+"…", widget.Hint(r.Theme, keys.For(keys.Messages), "read all"), width)
	}
	return widget.Indent(" ", lines)
}

// hints lists as many of the keys that work now as fit.
func (r *Root) hints(width int) string {
	const gap = "  "
	layers := r.keyed().Scope().WithShared()
	hints, always := r.hintsOf(layers[0]), ""
	if len(layers) > 1 {
		// The handoff's likeliest next steps outrank all but a pane's first keys.
		handoff := r.hintsOf(withoutEchoes(layers[1], layers[0]))
		first, likeliest := min(len(hints), 3), min(len(handoff), 2)
		switch r.layout.focus {
		case pane.Inbox:
			first, likeliest = min(len(hints), 1), min(len(handoff), 4)
		case pane.Timeline, pane.Trace:
			first = len(hints) // these are for looking back, not for acting
		}
		hints = slices.Concat(hints[:first], handoff[:likeliest], hints[first:], handoff[likeliest:])
		always = strings.Join(r.hintsOf(layers[len(layers)-1]), gap)
	}
	for len(hints) > 0 && widget.Width(strings.Join(hints, gap)+gap+always) > width {
		hints = hints[:len(hints)-1]
	}
	return widget.Spread(strings.Join(hints, gap), always, width)
}

func (r *Root) hintsOf(scope keys.Scope) []string {
	var hints []string
	row, _ := r.subject()
	can := r.judge()
	for _, binding := range scope.Bindings {
		if binding.Footer == "" || binding.Key() == "" {
			continue
		}
		if len(r.dialogs) > 0 || can(binding.Action) == nil && r.likely(binding.Action, row) {
			hints = append(hints, widget.Hint(r.Theme, binding.Key(), binding.Footer))
		}
	}
	return hints
}

// withoutEchoes leaves out the shared keys whose hint the pane gives too, as the shift view does for Enter.
func withoutEchoes(shared, own keys.Scope) keys.Scope {
	shared.Bindings = slices.DeleteFunc(slices.Clone(shared.Bindings), func(b keys.Binding) bool {
		return slices.ContainsFunc(own.Bindings, func(mine keys.Binding) bool { return mine.Footer == b.Footer })
	})
	return shared
}

// likely reports whether a possible action deserves room in the footer.
func (r *Root) likely(action keys.Action, row desk.Row) bool {
	switch action {
	case keys.New:
		return r.layout.focus == pane.Inbox || len(r.attention.rows) == 0
	case keys.EditorOffer:
		return r.editor.Edited(row.ID) || r.actions.Suits(keys.Offer, row)
	}
	return r.actions.Suits(action, row)
}
