package desk

import (
	"cmp"
	"context"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
)

// Linter lints any number of handoffs in one checkout, and lists its files at most once.
type Linter struct {
	handover Handover
	env      lint.Env
	listed   bool
}

// Linter starts a batch.
func (s Handover) Linter() *Linter {
	return &Linter{handover: s, env: s.lintEnv(nil)}
}

// Linted is a handoff with its findings.
type Linted struct {
	packetfile.Document
	Findings lint.Findings
	// Notices says what it could not be compared with. Advice without that is better than none.
	Notices []string
}

// File lints the handoffs of one file, oldest first. path is as for Import, and kind, if set, replaces theirs.
func (l *Linter) File(ctx context.Context, path string, documents []packetfile.Document, kind model.Kind) []Linted {
	linted := make([]Linted, len(documents))
	for i, d := range documents {
		if kind != "" {
			d.Packet.Kind, d.Packet.KindGuessed = kind, false
		}
		if i < len(documents)-1 {
			// Only the newest is still to be acted on.
			linted[i] = Linted{Document: d, Findings: lint.Secrets(d, l.env)}
		} else {
			linted[i] = l.check(ctx, path, d)
		}
	}
	return linted
}

// Packet lints a packet that has no file.
func (l *Linter) Packet(ctx context.Context, p model.Packet) Linted {
	return l.check(ctx, "", packetfile.Written(p))
}

func (l *Linter) check(ctx context.Context, path string, d packetfile.Document) Linted {
	var notices []string
	var err error
	if !l.listed && lint.NeedsFiles(d.Packet) {
		if l.env, err = l.handover.LintEnv(ctx); err != nil {
			notices = append(notices, "paths were not checked: "+err.Error())
		}
		l.listed = true
	}
	env, joining := l.env, d.Packet
	joining.Task = cmp.Or(joining.Task, path)
	if env.Ledger, err = l.handover.LintLedger(ctx, joining); err != nil {
		notices = append(notices, "it was not compared with the ledger: "+err.Error())
	}
	return Linted{d, lint.Check(d, env), notices}
}
