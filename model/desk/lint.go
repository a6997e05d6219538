package desk

import (
	"cmp"
	"context"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
)

// LintEnv gives what lint needs to judge packets in this checkout, but for
// their ledger; see LintLedger.
func (s Handover) LintEnv(ctx context.Context) (lint.Env, error) {
	files, err := s.tree.Files(ctx)
	return s.lintEnv(files), err
}

func (c *core) lintEnv(files []string) lint.Env {
	return lint.Env{Now: c.Now(), Files: files, Disable: c.config.Lint.Disable}
}

// LintLedger gives the ledger that a packet would join. Without a store it is empty.
func (s Handover) LintLedger(ctx context.Context, p model.Packet) (lint.Ledger, error) {
	if p.Context == "" && p.Task == "" {
		return lint.Ledger{}, nil
	}
	return read(ctx, s.core, func(tx Tx) (ledger lint.Ledger, err error) {
		name := cmp.Or(p.Context, p.Task)
		if p.Context == "" {
			chain, err := tx.Handoffs(Filter{Task: p.Task, Limit: 1})
			if err != nil {
				return ledger, err
			}
			if len(chain) > 0 {
				name = chain[0].Context
			}
		}
		if ledger.Entries, err = tx.Entries(EntryFilter{Context: name}); err != nil {
			return ledger, err
		}
		ledger.Conflicts, err = tx.Conflicts(ConflictFilter{Context: name})
		return ledger, err
	})
}

// ReadOptions gives what reading a packet needs from this project's config.
func (c *core) ReadOptions() packetfile.Options {
	return packetfile.Options{Sections: c.config.Sections}
}
