package draft

import (
	"slices"
	"strings"

	"baton/model"
)

// Side says whose version of a slot a merge keeps.
type Side string

// The sides of a merge.
const (
	Mine   Side = "mine"
	Theirs Side = "theirs"
	Both   Side = "both"
)

// Difference is a slot on which two edits of one packet disagree.
type Difference struct {
	Slot
	Mine, Theirs []string
	// Clash is set when both sides changed the slot, and OnlyTheirs when I did not.
	Clash, OnlyTheirs bool
	Keep              Side

	base []string
}

// Merge joins my edits of a packet with someone else's newer revision of it.
type Merge struct {
	// Differences has the clashes first.
	Differences []Difference

	mine, theirs model.Packet
}

// Compare sets two edits of base side by side. At first it keeps every change
// that only one side made, and both sides of a clash where a slot can hold both.
func Compare(base, mine, theirs model.Packet) Merge {
	var clashes, others []Difference
	for _, s := range Slots(model.Fields()...) {
		d := Difference{Slot: s, Mine: s.Items(mine), Theirs: s.Items(theirs), Keep: Mine, base: s.Items(base)}
		switch {
		case same(d.Mine, d.Theirs):
		case same(d.base, d.Theirs):
			others = append(others, d)
		case same(d.base, d.Mine):
			d.Keep, d.OnlyTheirs = Theirs, true
			others = append(others, d)
		default:
			d.Clash = true
			if d.CanKeepBoth() {
				d.Keep = Both
			}
			clashes = append(clashes, d)
		}
	}
	return Merge{Differences: append(clashes, others...), mine: mine, theirs: theirs}
}

// same tells a missing list from one declared as "None".
func same(a, b []string) bool { return slices.Equal(a, b) && (a == nil) == (b == nil) }

// CanKeepBoth reports whether the slot has room for both sides of a clash.
func (d Difference) CanKeepBoth() bool { return d.Clash && (d.IsList() || d.isProse()) }

// Apart gives each side less the items that both have, unless they differ only in order.
func (d Difference) Apart() (mine, theirs []string) {
	without := func(items, others []string) []string {
		shared := setOf(others)
		return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return shared[item] })
	}
	if mine, theirs = without(d.Mine, d.Theirs), without(d.Theirs, d.Mine); len(mine)+len(theirs) == 0 {
		return d.Mine, d.Theirs
	}
	return mine, theirs
}

// kept gives the slot's items as the merge would leave them.
func (d Difference) kept() []string {
	switch {
	case d.Keep == Mine:
		return d.Mine
	case d.Keep == Theirs:
		return d.Theirs
	case !d.IsList():
		return []string{strings.Join(slices.Concat(d.Theirs, d.Mine), "\n\n")}
	}
	// An item that either side removed or reworded goes; every new one stays.
	inBase, inMine, inTheirs := setOf(d.base), setOf(d.Mine), setOf(d.Theirs)
	kept := slices.DeleteFunc(append([]string{}, d.Theirs...), func(item string) bool { return inBase[item] && !inMine[item] })
	for _, item := range d.Mine {
		if !inBase[item] && !inTheirs[item] {
			kept = append(kept, item)
		}
	}
	return kept
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Packet is their revision with what is kept of my edits.
func (m Merge) Packet() (model.Packet, error) {
	p := m.theirs
	if !m.mine.KindGuessed && m.mine.Kind == p.Kind {
		p.KindGuessed = false
	}
	for _, d := range m.Differences {
		if d.Keep == Theirs {
			continue
		}
		if err := d.Set(&p, d.kept()); err != nil {
			return p, err
		}
	}
	return p, nil
}
