package desk

import (
	"cmp"
	"context"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
)

// LintEnv gives what lint needs to judge packets in this checkout. Its Ledger
// depends on the packet; see LintLedger.
func (s Handover) LintEnv(ctx context.Context) (lint.Env, error) {
	files, err := s.tree.Files(ctx)
	return lint.Env{Now: s.Now(), Files: files, Disable: s.config.Lint.Disable}, err
}

// LintLedger gives the ledger that a packet would join. Without a store it is empty.
func (s Handover) LintLedger(ctx context.Context, p model.Packet) ([]model.Entry, error) {
	if p.Context == "" && p.Task == "" {
		return nil, nil
	}
	return read(ctx, s.core, func(tx Tx) ([]model.Entry, error) {
		if p.Context == "" {
			chain, err := tx.Handoffs(Filter{Task: p.Task, Limit: 1})
			if err != nil {
				return nil, err
			}
			if len(chain) > 0 {
				p.Context = chain[0].Context
			}
		}
		return tx.Entries(EntryFilter{Context: cmp.Or(p.Context, p.Task)})
	})
}

// ReadOptions gives what reading a packet needs from this project's config.
func (c *core) ReadOptions() packetfile.Options {
	return packetfile.Options{Sections: c.config.Sections}
}
