package worktree

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// Agents commit under their user's name, so authors cannot tell a receiver's
// commits from upstream's. The worktree's own reflog can.

const longestReflog = 10_000

// headMove is one entry of the worktree's reflog.
type headMove struct{ commit, action, mark string }

var (
	// arrival matches the moves to a commit that already existed.
	arrival = plain.Pattern(`^(?:$|checkout:|reset:|clone:|[Bb]ranch:|(?:merge|pull|cherry-pick)[^:]*: [Ff]ast-forward|` +
		`(?:rebase|pull)[^:]*(?:\((?:start|finish|abort|reset)\):|: (?:checkout|fast-forward)))`)
	// catchUp matches the moves by which a branch takes in its upstream.
	catchUp = plain.Pattern(`^(?:(?:rebase|pull)[^:]*\(start\):|merge ` + trunks + `:|commit \(merge\): Merge branch '` + trunks + `')`)
	trunk   = plain.Pattern(`^` + trunks + `$`)
)

const trunks = `(?:main|master|trunk|develop)`

// reflog lists the newest moves of HEAD, newest first. A branch with no commit has none.
func (t *Tree) reflog(ctx context.Context, limit int) []headMove {
	out, _ := t.git(ctx, "log", "--walk-reflogs", "-z", "--date=unix", "--format=%H %gd %gs", "-n", strconv.Itoa(limit), "HEAD", "--")
	var moves []headMove
	for _, record := range records(out) {
		if f := strings.SplitN(record, " ", 3); len(f) == 3 {
			moves = append(moves, headMove{commit: f[0], action: f[2], mark: model.Fingerprint(record)[:2*shortHash]})
		}
	}
	return moves
}

// madeHere finds the commits that were made in this worktree since the baseline.
// It is nil if git keeps no reflog.
func (t *Tree) madeHere(ctx context.Context, b model.Baseline, branch string) (map[string]bool, error) {
	moves := t.reflog(ctx, longestReflog)
	if len(moves) == 0 {
		return nil, nil
	}
	if at := slices.IndexFunc(moves, func(m headMove) bool { return m.mark == b.Mark }); at >= 0 {
		moves = moves[:at]
	}
	made, previous := map[string]bool{}, b.Commit
	for _, move := range slices.Backward(moves) {
		// What a branch catches up with is upstream's, even if it was committed in this folder.
		if len(made) > 0 && previous != "" && !trunk().MatchString(branch) && catchUp().MatchString(move.action) {
			brought, err := t.git(ctx, "rev-list", move.commit, "^"+previous, "--")
			if err != nil {
				return nil, err
			}
			for commit := range strings.FieldsSeq(brought) {
				delete(made, commit)
			}
		}
		if !arrival().MatchString(move.action) {
			made[move.commit] = true
		}
		previous = move.commit
	}
	return made, nil
}

// authorship holds the files that the new commits touched.
type authorship struct{ own, upstream map[string]bool }

func (t *Tree) authorship(ctx context.Context, b model.Baseline, now status) (authorship, error) {
	files := authorship{own: map[string]bool{}, upstream: map[string]bool{}}
	if now.commit == "" || now.commit == b.Commit {
		return files, nil
	}
	made, err := t.madeHere(ctx, b, now.branch)
	if err != nil {
		return files, err
	}
	span := []string{now.commit}
	if b.Commit != "" {
		// A rebase copies the commits from before acceptance; --cherry-pick leaves the copies out.
		span = []string{"--cherry-pick", "--right-only", b.Commit + "..." + now.commit}
	}
	out, err := t.git(ctx, append(append([]string{"rev-list", "--parents"}, span...), "--")...)
	if err != nil {
		return files, err
	}
	var own, upstream []string
	for line := range strings.Lines(out) {
		switch commit := strings.Fields(line); {
		case made != nil && !made[commit[0]]:
			upstream = append(upstream, commit[0])
		case len(commit) <= 2:
			own = append(own, commit[0])
		default:
			if err := t.addResolved(ctx, files.own, commit[0]); err != nil {
				return files, err
			}
		}
	}
	if err := t.addTouched(ctx, files.own, own); err != nil {
		return files, err
	}
	return files, t.addTouched(ctx, files.upstream, upstream)
}

func (t *Tree) addTouched(ctx context.Context, files map[string]bool, commits []string) error {
	if len(commits) == 0 {
		return nil
	}
	out, err := t.gitWithInput(ctx, strings.Join(commits, "\n")+"\n", "diff-tree", "--stdin", "-z", "-r", "-c", "--root", "--no-commit-id", "--name-only")
	for _, name := range records(out) {
		files[name] = true
	}
	return err
}

// addResolved adds the files in which a merge has lines that neither parent had.
func (t *Tree) addResolved(ctx context.Context, files map[string]bool, merge string) error {
	merged := map[string]bool{}
	if err := t.addTouched(ctx, merged, []string{merge}); err != nil {
		return err
	}
	for name := range merged {
		patch, err := t.git(ctx, "diff-tree", "--cc", "--no-commit-id", merge, "--", name)
		if err != nil {
			return err
		}
		if strings.Contains(patch, "\n@@@") || strings.Contains(patch, "\nBinary files") || strings.Contains(patch, "\ndeleted file") {
			files[name] = true
		}
	}
	return nil
}
