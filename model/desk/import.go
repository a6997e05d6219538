package desk

import (
	"context"

	"baton/model"
	"baton/model/packetfile"
)

type importTx interface{}

type importTree interface{}

// Import stores the handoffs of one file. path is the file's place in the repository, or empty if it has none.
func (s Handover) Import(ctx context.Context, path string, data []byte) ([]Receipt, error) {
	documents, err := packetfile.Read(data, s.ReadOptions())
	if err != nil {
		return nil, err
	}
	var receipts []Receipt
	err = s.write(ctx, func(u *unit) error {
		for _, document := range documents {
			receipt, err := s.importPacket(u, path, document.Packet)
			if err != nil {
				return err
			}
			receipts = append(receipts, receipt)
		}
		return nil
	})
	return receipts, err
}

func (s Handover) importPacket(u *unit, path string, p model.Packet) (Receipt, error) {
	if p.Task == "" {
		p.Task = path
	}
	chain, h, err := s.draft(u, p, path)
	if err != nil {
		return Receipt{}, err
	}
	if previous := chain.Find(h.Previous); previous != nil && path != "" && previous.Source == path {
		chain.Supersede(previous, h)
	}
	if err := joinLedger(u, *h, p); err != nil {
		return Receipt{}, err
	}
	return u.receipt(h.ID)
}
