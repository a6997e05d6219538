// Package readback compares a receiver's restatement with the packet, and
// finds a reply in whatever text an agent sent.
package readback

import "baton/model"

// Offer is what a read-back is checked against.
type Offer struct {
	Packet   model.Packet
	Revision int
	Pins     []model.Pin
	// Checkout gives each pinned file's hash as it is now, "" if it is gone. Nil skips the comparison.
	Checkout map[string]string
}

// Check gives a verdict on each of the five points.
func Check(o Offer, said model.ReadBack) model.Verdicts {
	return nil
}

// Reply is the one answer that a text holds.
type Reply struct {
	ReadBack *model.ReadBack
	Repair   *model.RepairRequest
	Result   *model.Result
}

// Find reads the reply in a file or in a whole chat message.
func Find(text string) (Reply, error) {
	return Reply{}, model.Errorf(model.CodeInvalid, "no reply found")
}
