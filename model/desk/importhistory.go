package desk

import (
	"context"
	"fmt"
	"slices"

	"baton/model"
)

// ImportHistory rebuilds a file's chain from its git history, and ends it with
// the working copy, which is nil if the file has been deleted.
func (s Handover) ImportHistory(ctx context.Context, path string, working []byte) ([]Imported, error) {
	commits, err := s.tree.History(ctx, path)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		return nil, model.Errorf(model.CodeInvalid, "it has no history in this repository; commit it, or import it without --history")
	}
	if working != nil {
		commits = append(commits, model.FileVersion{Content: working})
	}
	versions, skipped := s.versionsAcross(path, commits)
	if len(versions) == 0 {
		return nil, model.Errorf(model.CodeInvalid, "no version of it can be read: %s", skipped[len(skipped)-1])
	}
	return commit(ctx, s.core, func(u *unit) ([]Imported, error) {
		past, err := u.Readings(path)
		if err != nil {
			return nil, err
		}
		u.notice(skipped...)
		first := slices.IndexFunc(versions, func(v fileVersion) bool {
			return !slices.ContainsFunc(past, func(r Reading) bool { return r.Digest == v.Digest || v.dated && r.Gist == v.Gist })
		})
		if first < 0 {
			return unchanged(u, versions[len(versions)-1], past)
		}
		if err := checkNoOffer(u, past); err != nil {
			return nil, err
		}
		// Versions after the first unread one are stored again, so that the chain ends as the file does.
		return s.importAll(u, versions[first:])
	})
}

// versionsAcross lists the handoffs that a file has held, each when it first appears, and says which commits were unreadable.
func (s Handover) versionsAcross(path string, commits []model.FileVersion) (versions []fileVersion, skipped []string) {
	gists := map[string]bool{}
	for _, commit := range commits {
		found, err := s.versionsIn(path, commit.Content)
		if where := fmt.Sprintf("commit %.12s", commit.Commit); err != nil {
			if commit.Commit == "" {
				where = "the working copy"
			}
			skipped = append(skipped, fmt.Sprintf("%s was skipped: %v", where, err))
		}
		for i, v := range found {
			repeats := len(versions) > 0 && versions[len(versions)-1].Digest == v.Digest
			if !repeats && (i == len(found)-1 || !gists[v.Gist]) {
				versions, gists[v.Gist] = append(versions, v), true
			}
		}
	}
	return versions, skipped
}

// checkNoOffer keeps old versions from superseding an offer that somebody may be answering.
func checkNoOffer(tx Tx, past []Reading) error {
	if len(past) == 0 {
		return nil
	}
	h, err := tx.Handoff(past[len(past)-1].Handoff)
	if err == nil && h.State.Open() && h.Offer != nil && h.Acceptance == nil {
		return model.Errorf(model.CodeTransition, "%s is %s, and the history would supersede it; let it be accepted, or withdraw it, first", h.ID, h.State.Phrase())
	}
	return err
}
