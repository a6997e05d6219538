package worktree

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"baton/model"
)

const shortHash = 12

// Hash is the start of a file's git blob id, or "" if the tree has no such file.
func (t *Tree) Hash(_ context.Context, name string) (string, error) {
	file, size, err := t.open(name)
	if model.CodeOf(err) == model.CodeNotFound {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	id, err := blobID(file, size)
	return id[:shortHash], err
}

// ReadFile reads a file of at most limit bytes. No name or link leads it out of the tree.
func (t *Tree) ReadFile(name string, limit int64) ([]byte, error) {
	file, size, err := t.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, model.Errorf(model.CodeInvalid, "%s has %d bytes, and the limit is %d", name, size, limit)
	}
	return io.ReadAll(io.LimitReader(file, limit))
}

// open opens a regular file inside the tree, whichever way its accents are encoded.
func (t *Tree) open(name string) (*os.File, int64, error) {
	root, err := os.OpenRoot(t.root)
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	local := t.relative(name)
	for _, spelling := range []string{local, norm.NFC.String(local), norm.NFD.String(local)} {
		// Stat comes first because opening a named pipe would block.
		if info, err := root.Stat(spelling); err == nil && info.Mode().IsRegular() {
			file, err := root.Open(spelling)
			return file, info.Size(), err
		}
	}
	return nil, 0, model.Errorf(model.CodeNotFound, "there is no file %s inside %s", name, t.root)
}

func (t *Tree) relative(name string) string {
	if filepath.IsAbs(name) {
		if local, err := filepath.Rel(t.root, resolved(name)); err == nil {
			return local
		}
	}
	return filepath.Clean(name)
}

func blobID(content io.Reader, size int64) (string, error) {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", size)
	_, err := io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}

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
