package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// otherKind is what trackers and note tools write under the same key.
var otherKind = plain.Pattern(`(?i)hand[ _-]?(?:off|over)|^(?:bug|bugfix|defect|fix|feature|story|epic|task|chore|spike|refactor|incident|issue|` +
	`note|doc|document|report|review|plan|spec|session|summary|checkpoint|status|log)s?$`)

// isStrict reports whether a field that is not a list refuses some values.
func isStrict(f model.Field) bool {
	return f == model.FieldKind || f == model.FieldDeadline || f == model.FieldObjective
}

// meansSomethingElse reports whether a value that the field cannot hold is a note
// rather than a mistake. A free-form file never promised to use Baton's words.
func meansSomethingElse(f model.Field, text string, freeForm bool) bool {
	if codecOf(f).add(new(model.Packet), text) == nil {
		return false
	}
	if f == model.FieldKind {
		return !resemblesKind(text) && (freeForm || otherKind().MatchString(text))
	}
	// A deadline with digits was meant as a date, and its author should hear that it is not one.
	return isNone(text) || freeForm && (f != model.FieldDeadline || !strings.ContainsAny(text, "0123456789"))
}

// isFreeForm reports whether an object names none of the kinds and has keys that no packet has.
func isFreeForm(v *value) bool {
	return !resemblesKind(v.get("kind").text) && slices.ContainsFunc(v.members, func(m *value) bool {
		return codecOf(model.Field(m.key)) == nil && !slices.Contains([]string{"allowed_tools", "approval_required", "approval_for", "data_boundaries", commentsKey}, m.key)
	})
}

// resemblesKind reports whether the text is a kind, give or take a slip of the fingers.
func resemblesKind(text string) bool {
	const slips = 2
	return slices.ContainsFunc(model.Kinds(), func(kind model.Kind) bool {
		extra, missing := strings.ToLower(text), 0
		for _, letter := range kind {
			before, after, found := strings.Cut(extra, string(letter))
			if extra = before + after; !found {
				missing++
			}
		}
		return missing+len(extra) <= slips
	})
}
