package worktree

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"baton/model"
)

// History gives every committed version of a file, oldest first, following renames.
func (t *Tree) History(ctx context.Context, name string) ([]model.FileVersion, error) {
	if head, err := t.Head(ctx); head == "" {
		return nil, err
	}
	out, err := t.git(ctx, "log", "--follow", "--diff-filter=d", "--raw", "--no-abbrev", "--format=%H %at %an", "--", t.relative(name))
	if err != nil {
		return nil, err
	}
	var versions []model.FileVersion
	var blobs []string
	var current model.FileVersion
	for line := range strings.SplitSeq(out, "\n") {
		if fields := strings.Fields(line); strings.HasPrefix(line, ":") {
			versions, blobs = append(versions, current), append(blobs, fields[3])
		} else if len(fields) >= 2 {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			current = model.FileVersion{Commit: fields[0], At: time.Unix(seconds, 0).UTC(), Author: strings.Join(fields[2:], " ")}
		}
	}
	contents, err := t.blobs(ctx, blobs)
	for i, content := range contents {
		versions[i].Content = []byte(content)
	}
	slices.Reverse(versions)
	return versions, err
}

// blobs reads many objects with one git process. A missing one is empty.
func (t *Tree) blobs(ctx context.Context, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	out, err := t.gitWithInput(ctx, strings.Join(ids, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	contents := make([]string, len(ids))
	for i := range contents {
		var header string
		header, out, _ = strings.Cut(out, "\n")
		if size, err := strconv.Atoi(header); err == nil && size < len(out) {
			contents[i], out = out[:size], out[size+1:]
		}
	}
	return contents, nil
}
