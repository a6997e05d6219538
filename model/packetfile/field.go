package packetfile

import (
	"strings"

	"baton/model"
)

// Items is a field's editable text: one string per item, or one for a value.
// It is nil for a missing field and empty for one declared as "None".
func Items(p model.Packet, f model.Field) []string {
	if !p.Has(f) {
		return nil
	}
	c := codecOf(f)
	items := make([]string, c.count(&p))
	for i := range items {
		items[i] = c.text(&p, i)
	}
	return items
}

// SetItems is the inverse of Items. Nil removes the field, and empty declares
// it "None". On an error the packet is left as it was.
func SetItems(p *model.Packet, f model.Field, items []string) error {
	var edited model.Packet
	c := codecOf(f)
	if c == nil {
		return unknownField(f)
	}
	if items != nil {
		c.declare(&edited)
	}
	if !f.IsList() && len(items) > 1 {
		items = []string{strings.Join(items, "\n")}
	}
	for _, item := range items {
		if err := c.add(&edited, item); err != nil {
			return err
		}
	}
	if f == model.FieldKind && edited.Kind != p.Kind {
		p.KindGuessed = false
	}
	p.Take(f, edited)
	return nil
}

func unknownField(f model.Field) error {
	return model.Errorf(model.CodeUsage, "a packet has no field %q; use one of %s", f, model.List(model.Fields()))
}
