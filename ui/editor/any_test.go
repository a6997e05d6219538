package editor_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"baton/model"
	"baton/model/draft"
	"baton/model/packetfile"
)

// Whatever is pressed, and whatever others write meanwhile, the screen neither panics nor overflows.
func TestAnyKeys(t *testing.T) {
	keys := strings.Fields("enter enter enter tab shift+tab esc esc up down j j k G a d J K u U space - m M f + ] [ v s E Z y t b n e 1 } { 字 x " +
		"ctrl+s ctrl+o ctrl+g ctrl+j ctrl+u right")
	editWith(t, "s/charge/payment/")
	for seed := range uint64(3) {
		w := shop(t)
		id := w.Draft("planner", dispatch)
		store(w, model.Packet{Notes: []model.Note{{Heading: "Gotchas", Text: "- a\n- b"}}, Progress: []model.Step{{Text: "c"}}})
		s, random := w.Open(80, 24).Press("e"), rand.New(rand.NewPCG(seed, 1))
		for range 250 {
			switch random.IntN(30) {
			case 0:
				s.Resize(40+random.IntN(170), 10+random.IntN(40))
			case 1:
				record := w.Stored(id)
				record.Packet.DoneCriteria = append(record.Packet.DoneCriteria, "One more row is there")
				_, _ = w.Desk.Revise(w.Context(), id, record.Revision, record.Packet) // refused once the packet is offered and broken
				s.Wait(pause)
			}
			s.Press(keys[random.IntN(len(keys))]).Text()
		}
	}
}

func TestEditingOneItemOfARealHandoffLeavesTheRestAlone(t *testing.T) {
	corpus := os.Getenv("BATON_CORPUS")
	if corpus == "" {
		t.Skip("BATON_CORPUS is not set")
	}
	names, _ := filepath.Glob(filepath.Join(corpus, "handoffs", "o*"))
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		documents, err := packetfile.Read(data, packetfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		p := documents[0].Packet
		for _, slot := range draft.Slots(model.Fields()...) {
			if c := draft.Open(p); slot.IsList() && len(slot.Items(p)) > 0 {
				if c.Enter(draft.Entry{Place: slot.At(0), IsNew: true, Text: "new"}) != nil || c.Delete(slot.At(0)) != nil || c.Changed() {
					t.Errorf("%s: %s changed", name, slot.Label())
				}
			}
		}
	}
}
