package desk

import (
	"context"

	"baton/model"
)

// Record is a handoff with its latest packet.
type Record struct {
	model.Handoff
	Packet model.Packet
}

// Receipt is how a handoff stands after a call. A refused call gives one too, beside its error.
type Receipt struct {
	Record
	// Repeated is set when there was nothing left to do.
	Repeated bool
	// Notices are things that the caller should know, none of which stopped the call.
	Notices []string
}

// Show gives a handoff and its latest packet.
func (c *core) Show(ctx context.Context, id model.ID) (Record, error) {
	return read(ctx, c, func(tx Tx) (Record, error) { return readRecord(tx, id) })
}

func readRecord(tx Tx, id model.ID) (Record, error) {
	h, err := tx.Handoff(id)
	if err != nil {
		return Record{}, err
	}
	return withPacket(tx, h)
}

func withPacket(tx Tx, h model.Handoff) (Record, error) {
	packet, err := tx.Packet(h.Latest())
	return Record{Handoff: h, Packet: h.Addressed(packet)}, err
}
