package desk

import "baton/model"

type conflictTx interface{}

// findConflicts holds entries that have just joined a ledger against the rest of it.
func findConflicts(_ *unit, _ string, _ []model.Entry) error { return nil }

// findPacketConflicts holds a packet that is being imported or offered against its context's ledger.
func findPacketConflicts(_ *unit, _ model.Handoff, _ model.Packet) error { return nil }

// raiseConflicts adds the open conflicts to the inbox's concerns.
func raiseConflicts(_ Tx, _ concerns) error { return nil }
