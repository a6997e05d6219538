package draft

import (
	"reflect"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
)

// Copy is a working copy of a packet. Every change is one step to undo, and a
// change that fails leaves the copy as it was.
type Copy struct {
	base, now    model.Packet
	changed      bool
	past, future []step
	texts        map[Slot]text
}

// text is a slot's items, and a packet with only the field that they were written from.
type text struct {
	from  model.Packet
	items []string
}

// step is a version to return to, and where it differs from its neighbour.
type step struct {
	packet model.Packet
	at     Place
}

// Open starts a working copy of a saved packet.
func Open(base model.Packet) *Copy { return &Copy{base: base, now: base, texts: map[Slot]text{}} }

// Packet is the packet as edited so far.
func (c *Copy) Packet() model.Packet { return c.now }

// Items is the slot's editable text, which the caller must not change. Writing
// out a long field is slow, so that is done once for each version of it.
func (c *Copy) Items(s Slot) []string {
	var field model.Packet
	field.Take(s.Field, c.now)
	if !reflect.DeepEqual(c.texts[s].from, field) {
		c.texts[s] = text{field, s.Items(field)}
	}
	return c.texts[s].items
}

// Base is the saved packet that the edits are measured against.
func (c *Copy) Base() model.Packet { return c.base }

// Changed reports whether there is anything to save.
func (c *Copy) Changed() bool { return c.changed }

// Rebase makes p the saved packet, keeping the edits and their history.
func (c *Copy) Rebase(p model.Packet) {
	c.base = p
	c.become(c.now)
}

// Settle makes p both the saved packet and the edited one, keeping the history.
func (c *Copy) Settle(p model.Packet) { c.base, c.now, c.changed = p, p, false }

// Replace swaps the whole packet for another.
func (c *Copy) Replace(p model.Packet, at Place) {
	if reflect.DeepEqual(p, c.now) {
		return
	}
	c.past, c.future = append(c.past, step{c.now, at}), nil
	c.become(p)
}

func (c *Copy) become(p model.Packet) { c.now, c.changed = p, !reflect.DeepEqual(p, c.base) }

// Entry is text for one place: a new item before it, or else what replaces it.
type Entry struct {
	Place
	IsNew bool   `json:"is_new,omitempty"`
	Text  string `json:"text"`
}

// Into gives p with the entry made. A blank entry adds nothing, or removes what it replaces.
func (e Entry) Into(p model.Packet) (model.Packet, error) {
	before := e.Items(p)
	start := min(max(e.Item, 0), len(before))
	end := min(start+1, len(before))
	if e.IsNew && e.IsList() {
		end = start
	}
	var added []string
	if item := strings.TrimSpace(e.Text); item != "" {
		added = []string{item}
	}
	if slices.Equal(before[start:end], added) && (e.Field != model.FieldKind || !p.KindGuessed) {
		return p, nil
	}
	var after []string // stays nil, and so removes the field, when no item is left
	after = append(append(append(after, before[:start]...), added...), before[end:]...)
	err := e.Set(&p, after)
	return p, err
}

// Enter makes the entry.
func (c *Copy) Enter(e Entry) error {
	p, err := e.Into(c.now)
	if err == nil {
		c.Replace(p, e.Place)
	}
	return err
}

// Insert puts items before a place in a list.
func (c *Copy) Insert(at Place, items []string) error {
	before := c.Items(at.Slot)
	return c.set(at, slices.Insert(slices.Clone(before), min(at.Item, len(before)), items...))
}

// PastedItems splits pasted text into a list's items: one for each bullet or,
// where items are paths or rights, for each line. Any other text is one item.
func PastedItems(s Slot, pasted string) []string {
	var items []string
	for line := range strings.Lines(strings.TrimSpace(pasted)) {
		marker, item := plain.CutBullet(strings.TrimSpace(line))
		switch {
		case item == "":
		case !s.IsList() || s.Field == model.FieldNotes, marker == "" && !s.TakesPaths() && s.Right == "":
			return []string{pasted}
		default:
			items = append(items, item)
		}
	}
	return items
}

// Delete removes an item, or a whole slot.
func (c *Copy) Delete(at Place) error {
	if slices.Contains(c.base.Inherited, at.Field) && at.Right == "" && len(c.Items(at.Slot)) <= 1 {
		return model.Errorf(model.CodeUsage, "%s is inherited, and would come back if it were left out; restate it instead", at.Label())
	}
	if at.Item == Whole {
		return c.set(at, nil)
	}
	return c.Enter(Entry{Place: at})
}

// DeclareNone says of a list that there is nothing to put in it.
func (c *Copy) DeclareNone(s Slot) error { return c.set(s.At(Whole), []string{}) }

// Shift swaps an item with the one by places further on, and gives its new place.
func (c *Copy) Shift(at Place, by int) (Place, error) {
	items, to := slices.Clone(c.Items(at.Slot)), at.Item+by
	if at.Item == Whole || to < 0 || to >= len(items) {
		return at, nil
	}
	items[at.Item], items[to] = items[to], items[at.Item]
	return at.At(to), c.set(at, items)
}

// Move reads an item, a note or a whole field anew as part of another field.
func (c *Copy) Move(at Place, to model.Field) error {
	p := c.now
	if err := packetfile.Move(&p, at.Field, at.Item, to); err != nil {
		return err
	}
	restate(&p, at.Field)
	restate(&p, to)
	c.Replace(p, at)
	return nil
}

func (c *Copy) set(at Place, items []string) error {
	p := c.now
	if err := at.Set(&p, items); err != nil {
		return err
	}
	c.Replace(p, at)
	return nil
}

// CanUndo reports whether there is a change to take back.
func (c *Copy) CanUndo() bool { return len(c.past) > 0 }

// CanRedo reports whether there is an undone change to make again.
func (c *Copy) CanRedo() bool { return len(c.future) > 0 }

// Undo takes back the last change, if there is one, and says where it was.
func (c *Copy) Undo() Place { return c.travel(&c.past, &c.future) }

// Redo makes the last undone change again, if there is one, and says where.
func (c *Copy) Redo() Place { return c.travel(&c.future, &c.past) }

func (c *Copy) travel(from, to *[]step) Place {
	if len(*from) == 0 {
		return Place{}
	}
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step{c.now, last.at})
	c.become(last.packet)
	return last.at
}
