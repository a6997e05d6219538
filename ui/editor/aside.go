package editor

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/draft"
	"baton/model/plain"
	"baton/themes"
)

// aside is what Baton itself knows about a packet's items, to be shown apart from what the packet says.
type aside struct {
	packet model.Packet
	pins   []model.Pin
	covers map[string]int
}

func (s *sheet) aside() aside { return aside{s.packet(), s.record.Pins(), s.report.covers} }

// of is the note on one item, if there is any.
func (a aside) of(t *themes.Theme, at draft.Place, text string) string {
	var notes []string
	if at.Item == 0 && slices.Contains(a.packet.Inherited, at.Field) {
		notes = append(notes, t.Muted.Render("(inherited)"))
	}
	return strings.Join(append(a.observed(t, at, text), notes...), " ")
}

func (a aside) observed(t *themes.Theme, at draft.Place, text string) []string {
	if n, counted := a.covers[text]; counted && at.IsScope() {
		if n == 0 {
			return []string{t.Warn.Render("(no file)")}
		}
		return []string{t.Muted.Render("(" + plain.Count(n, "file") + ")")}
	}
	if at.Field != model.FieldArtifacts || at.Item >= len(a.packet.Artifacts) {
		return nil
	}
	for _, pin := range a.pins {
		if pin.Name == a.packet.Artifacts[at.Item].Name && pin.Hash != "" {
			return []string{t.Muted.Render("(pinned at ") + t.Code.Render(pin.Hash) + t.Muted.Render(")")}
		}
	}
	return nil
}
