package desk

import (
	"context"

	"baton/model"
	"baton/model/packetfile"
)

// Export writes a handoff out. existing is the file that it will replace, whose entries a decisions file keeps.
func (s Reports) Export(ctx context.Context, id model.ID, format packetfile.Format, existing []byte) (string, error) {
	return read(ctx, s.core, func(tx Tx) (string, error) {
		record, err := readRecord(tx, id)
		if err != nil {
			return "", err
		}
		if err := record.NeedText("export"); err != nil {
			return "", err
		}
		switch p := record.Pinned(record.Packet); format {
		case packetfile.FormatJSON:
			return packetfile.JSON(p), nil
		case packetfile.FormatWorkPacket:
			return packetfile.WorkPacket(p), nil
		case packetfile.FormatA2A:
			return packetfile.A2A(record.Handoff, p), nil
		case packetfile.FormatDecisions:
			ledger, err := tx.Entries(EntryFilter{Context: record.Context})
			if err != nil {
				return "", err
			}
			return packetfile.Decisions(record.Handoff, p, ledger, existing)
		default:
			return packetfile.Markdown(p), nil
		}
	})
}
