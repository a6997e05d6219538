package worktree

import (
	"context"
	"strconv"
	"strings"
	"time"

	"baton/model"
)

// Movement says how the baseline's worktree, or without one this worktree, has moved since a commit.
func (t *Tree) Movement(ctx context.Context, b *model.Baseline, since string) (*model.Movement, error) {
	t, err := t.reach(ctx, b)
	if err != nil || t.commonDir == "" {
		return nil, err
	}
	now, err := t.status(ctx)
	if err != nil {
		return nil, err
	}
	moved := &model.Movement{Since: since, Head: now.commit, Branch: now.branch, Uncommitted: now.names()}
	if now.commit == since || now.commit == "" {
		return moved, nil
	}
	from, err := t.startingPoint(ctx, since)
	if moved.Lost = model.CodeOf(err) == model.CodeNotFound; moved.Lost {
		return moved, nil
	} else if err != nil {
		return nil, err
	}
	files, err := t.git(ctx, "diff-tree", "-z", "-r", "--name-only", from, now.commit, "--")
	if err != nil {
		return nil, err
	}
	moved.Files = records(files)
	return moved, t.countCommits(ctx, moved)
}

func (t *Tree) countCommits(ctx context.Context, moved *model.Movement) error {
	const commitsListed = 10
	span := moved.Head
	if moved.Since != "" {
		span = moved.Since + "..." + moved.Head
	}
	out, err := t.git(ctx, "log", "-z", "--left-right", "--format=%m%n%H%n%at%n%an%n%s", span, "--")
	for _, record := range records(out) {
		f := strings.SplitN(record, "\n", 5)
		if f[0] == "<" {
			moved.Dropped++
		} else if moved.Ahead++; moved.Ahead <= commitsListed {
			seconds, _ := strconv.ParseInt(f[2], 10, 64)
			moved.Commits = append(moved.Commits, model.Commit{ID: f[1], At: time.Unix(seconds, 0).UTC(), Author: f[3], Subject: f[4]})
		}
	}
	return err
}
