package desk

import (
	"context"

	"baton/model/lint"
	"baton/model/packetfile"
)

// LintEnv gives what lint needs to judge packets in this checkout.
func (s Handover) LintEnv(ctx context.Context) (lint.Env, error) {
	files, err := s.tree.Files(ctx)
	return lint.Env{Now: s.Now(), Files: files, Disable: s.config.Lint.Disable}, err
}

// ReadOptions gives what reading a packet needs from this project's config.
func (c *core) ReadOptions() packetfile.Options {
	return packetfile.Options{Sections: c.config.Sections}
}
