package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"baton/model"
)

const (
	byteOrderMark = "\uFEFF"
	maxFileBytes  = 2 << 20
)

// file is one of an agent's files as it was found.
type file struct {
	// place is its path, and target where that leads, through any symlinks.
	place, target string
	exists        bool
	mode          fs.FileMode
	// text is the content after the byte order mark, if there is one.
	mark, text string
}

func (p part) read(root string) (file, error) {
	f, err := readFile(root, p.path)
	if err == nil {
		err = p.check(f.text)
	}
	if err != nil {
		return f, invalid("cannot use %s: %w", p.path, model.WithoutPath(err))
	}
	return f, nil
}

func readFile(root, path string) (f file, err error) {
	f.place = filepath.Join(root, path)
	if _, err := os.Lstat(f.place); errors.Is(err, fs.ErrNotExist) {
		f.target, f.mode = f.place, 0o644
		return f, nil
	}
	if f.target, err = filepath.EvalSymlinks(f.place); errors.Is(err, fs.ErrNotExist) {
		return f, invalid("it is a link to a file that does not exist")
	} else if err != nil {
		return f, err
	}
	info, err := os.Stat(f.target)
	switch {
	case err != nil:
		return f, err
	case !info.Mode().IsRegular():
		return f, invalid("it is not a file")
	case filepath.Ext(f.target) != filepath.Ext(path) && !strings.HasPrefix(f.target, root+string(filepath.Separator)):
		return f, invalid("it is a link to %s, another kind of file outside the project", f.target)
	case info.Size() > maxFileBytes:
		return f, invalid("it is larger than %d MB", maxFileBytes>>20)
	}
	data, err := os.ReadFile(f.target)
	f.exists, f.mode, f.text = true, info.Mode().Perm(), string(data)
	if text, marked := strings.CutPrefix(f.text, byteOrderMark); marked {
		f.mark, f.text = byteOrderMark, text
	}
	if strings.ContainsRune(f.text, 0) {
		return f, invalid("it is UTF-16 or binary, which the agent cannot read either; save it as UTF-8")
	}
	return f, err
}
