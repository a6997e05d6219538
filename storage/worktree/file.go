package worktree

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"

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

// Locate names a file, given as it would be opened, by its path in the
// worktree or, if it is outside, by its absolute path.
func (t *Tree) Locate(name string) string {
	path := filepath.Join(resolved(filepath.Dir(name)), filepath.Base(name))
	if relative, err := filepath.Rel(t.root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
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
