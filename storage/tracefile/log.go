package tracefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"baton/model/trace"
)

// log is a log file and the folder beyond which its references may not reach.
type log struct {
	session   *session
	folder    *os.Root
	name      string // of the log itself, within folder
	lineLimit int    // if not zero, read no more lines than this
	visited   map[string]bool
	outside   map[string]bool // the references already warned of
	warnings  []trace.Warning
	err       error // what stopped the reading: cancellation, or the log itself being unreadable
}

func (s *session) open(file logFile) (*log, error) {
	folder, err := os.OpenRoot(filepath.Dir(file.path))
	if err != nil {
		return nil, unreadable(file.source, err)
	}
	return &log{session: s, folder: folder, name: filepath.Base(file.path), visited: map[string]bool{}, outside: map[string]bool{}}, nil
}

func (l *log) close() { l.folder.Close() }

// path is the absolute path of a name in the folder.
func (l *log) path(name string) string { return filepath.Join(l.folder.Name(), name) }

// widen makes an ancestor of the log's folder the limit for references.
func (l *log) widen(dir string) {
	name, err := filepath.Rel(dir, l.path(l.name))
	if err != nil {
		return
	}
	if folder, err := os.OpenRoot(dir); err == nil {
		l.close()
		l.folder, l.name = folder, name
	}
}

// locate gives a name's clean form if it is a file inside the folder. It warns of one that leads outside.
func (l *log) locate(name string) (string, bool) {
	info, err := l.folder.Stat(name)
	if err == nil && info.Mode().IsRegular() {
		return filepath.Clean(name), true
	}
	if err != nil && l.escapes(name) && !l.outside[name] {
		l.outside[strings.Clone(name)] = true
		l.warn(trace.WarnOutside, name)
	}
	return "", false
}

// escapes tells why the folder refused a name; os.Root does not export that error.
func (l *log) escapes(name string) bool {
	if !filepath.IsLocal(name) {
		return true
	}
	_, inside := l.folder.Stat(name)
	_, anywhere := os.Lstat(l.path(name))
	return anywhere == nil && !errors.Is(inside, fs.ErrNotExist) && !errors.Is(inside, fs.ErrPermission)
}

// files lists what lies under dir, at any depth, apart from folders.
func (l *log) files(dir string) []string {
	var names []string
	_ = fs.WalkDir(l.folder.FS(), filepath.ToSlash(dir), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.FromSlash(name))
		}
		return l.session.ctx.Err()
	})
	return names
}

// glob lists the names in the folder that match a pattern.
func (l *log) glob(pattern string) []string {
	names, _ := fs.Glob(l.folder.FS(), pattern)
	return names
}

func (l *log) warn(kind trace.WarningKind, where string) {
	for i := range l.warnings {
		if l.warnings[i].Kind == trace.WarnCutOff && kind == trace.WarnUnknownType && where == "" {
			return // the stump of a cut-off document has no type, and is already counted
		}
		if l.warnings[i].Kind == kind {
			l.warnings[i].Count++
			return
		}
	}
	l.warnings = append(l.warnings, trace.Warning{Kind: kind, Count: 1, First: clip(where, maxNameBytes)})
}
