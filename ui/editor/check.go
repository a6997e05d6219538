package editor

import (
	"cmp"
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/ui/pane"
)

const (
	// typingPause is how long the keys must rest before lint runs.
	typingPause = 120 * time.Millisecond
	// ledgerPatience is how long lint waits for the ledger.
	ledgerPatience = time.Second
	// mostCounted is how many scope entries have their files counted.
	mostCounted = 200
)

// repository is what the pane knows of the checkout.
type repository struct {
	env     lint.Env
	files   *draft.Files
	loading pane.Slot
	// keys counts the keys typed, so that a pause can tell whether it was the last.
	keys  int
	asked bool
}

// report is what was found out about one state of a sheet.
type report struct {
	done bool
	// guessed is set if the kind is, which makes no field a must.
	guessed  bool
	findings lint.Findings
	// required and recommended are the fields of the kind that the packet lacks.
	required, recommended []model.Field
	// covers has the number of files that each scope entry covers.
	covers map[string]int
	// invalid is why the text being typed cannot be taken.
	invalid error
	// grown is how many items the text being typed adds to its list.
	grown int
}

// loadRepository lists the files again, since they come and go while the screen is open.
func (p *Pane) loadRepository() tea.Cmd {
	type listing struct {
		env   lint.Env
		files *draft.Files
	}
	d := p.Desk
	p.repository.asked = true
	return pane.Load(&p.repository.loading, func(ctx context.Context) (listing, error) {
		env, err := d.LintEnv(ctx)
		return listing{env, draft.NewFiles(env.Files)}, err
	}, func(l listing) tea.Cmd {
		p.repository.env, p.repository.files = l.env, l.files
		return p.check()
	})
}

func (p *Pane) checkSoon() tea.Cmd {
	p.repository.keys++
	key := p.repository.keys
	return pane.After(typingPause, func() tea.Cmd {
		if key != p.repository.keys {
			return nil
		}
		return p.checkNow()
	})
}

// check has the sheet in view linted. The next key waits for that, so a slow check starts from a timer instead.
func (p *Pane) check() tea.Cmd {
	if p.sheet == nil || !p.heavy() {
		return p.checkNow()
	}
	return p.checkSoon()
}

// heavy reports whether work on the sheet in view takes longer than a key should wait.
func (p *Pane) heavy() bool {
	const manyBytes, manyFiles = 24 << 10, 10_000
	size := 0
	for _, f := range model.Fields() {
		for _, line := range p.sheet.packet().Lines(f) {
			if size += len(line); size > manyBytes {
				return true
			}
		}
	}
	return len(p.repository.env.Files) > manyFiles || p.keeper.err != nil
}

// checkNow lints the sheet in view, with the text being typed, in the background.
func (p *Pane) checkNow() tea.Cmd {
	s := p.sheet
	if s == nil {
		return nil
	}
	if s.stale = s.checking.Loading(); s.stale {
		return nil // one check at a time, however slow; the next follows it
	}
	packet, typed, env, files, d := s.packet(), s.typed(), p.repository.env, p.repository.files, p.Desk
	env.Now = d.Now()
	return pane.Load(&s.checking, func(ctx context.Context) (report, error) {
		preview, invalid := typed.preview(packet)
		preview.From = cmp.Or(preview.From, d.Actor().Name) // as an offer would
		// Lint goes on without the ledger while the store is away, which the screen reports by itself.
		ctx, cancel := context.WithTimeout(ctx, ledgerPatience)
		defer cancel()
		env.Ledger, _ = d.LintLedger(ctx, preview)
		r := examine(preview, env, files)
		if r.invalid = invalid; typed.Entry != nil {
			r.grown = len(typed.Items(preview)) - len(typed.Items(packet))
		}
		return r, nil
	}, func(r report) tea.Cmd {
		if s.report = r; s != p.sheet {
			return nil
		}
		switch {
		case s.stale:
			return p.checkNow()
		case s.offering:
			return p.offerChecked()
		}
		return p.typeset()
	})
}

func examine(p model.Packet, env lint.Env, files *draft.Files) report {
	r := report{
		done:        true,
		guessed:     p.KindGuessed,
		findings:    lint.Check(packetfile.Written(p), env),
		required:    p.Lacks(p.Kind.Required()),
		recommended: p.Lacks(p.Kind.Recommended()),
		covers:      map[string]int{},
	}
	if env.Files == nil {
		return r
	}
	entries := slices.Concat(packetfile.Items(p, model.FieldScope), packetfile.Items(p, model.FieldOutOfScope))
	for _, entry := range entries[:min(len(entries), mostCounted)] {
		if n, isPath := files.Count(entry); isPath {
			r.covers[entry] = n
		}
	}
	return r
}
