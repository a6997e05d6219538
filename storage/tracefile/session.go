package tracefile

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"baton/model"
	"baton/model/trace"
)

// session is one reading of a file or a folder.
type session struct {
	ctx         context.Context
	progress    Progress
	done, total int64
	inFolder    bool            // the logs were found, not named
	counted     map[string]bool // files whose size is in total
	consumed    map[string]bool // files that are already part of a run
}

func newSession(ctx context.Context, progress Progress) *session {
	if progress == nil {
		progress = func(_, _ int64) {}
	}
	return &session{ctx: ctx, progress: progress, counted: map[string]bool{}, consumed: map[string]bool{}}
}

// logFile is a file whose format is known.
type logFile struct {
	path   string // absolute, with symbolic links resolved
	source string // what to call it
	format format
	linked bool
}

// find recognises the log at path, or the logs under it.
func (s *session) find(path string) ([]logFile, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info, err := os.Stat(resolved); err == nil && info.IsDir() {
		s.inFolder = true
		return s.findUnder(resolved)
	}
	file, err := s.recognise(logFile{path: resolved, source: resolved})
	return []logFile{file}, err
}

// findUnder lists a folder's logs, with those that may be another's child last.
func (s *session) findUnder(dir string) ([]logFile, error) {
	var parents, children []logFile
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unreadable(path, err)
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules" || entry.Name() == "tool-results"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		if file, err := s.recognise(logFile{path: path, source: path}); err == nil && file.linked {
			children = append(children, file)
		} else if err == nil {
			parents = append(parents, file)
		}
		return s.ctx.Err()
	})
	if err == nil && len(parents)+len(children) == 0 {
		err = model.Errorf(model.CodeInvalid, "%s holds no trace; the formats are %s", dir, model.List(Formats()))
	}
	// A continuation's name extends the name of the file that it continues.
	slices.SortStableFunc(parents, func(a, b logFile) int {
		return cmp.Or(cmp.Compare(filepath.Dir(a.path), filepath.Dir(b.path)), cmp.Compare(len(a.path), len(b.path)))
	})
	return append(parents, children...), err
}

// recognise finds a file's format from its opening records.
func (s *session) recognise(file logFile) (logFile, error) {
	l, err := newSession(s.ctx, nil).open(file)
	if err != nil {
		return file, err
	}
	defer l.close()
	l.lineLimit = sniffLines
	for record := range l.values(l.name) {
		for _, f := range formats() {
			if f.matches(record) {
				file.format, file.linked = f, f.linked != nil && f.linked(record)
				s.count(file.path, l.session.total)
				return file, nil
			}
		}
	}
	if l.err != nil {
		return file, l.err
	}
	return file, model.Errorf(model.CodeInvalid, "%s %s; the formats are %s", file.source, whyUnknown(file.path), model.List(Formats()))
}

// sniffLines is how far into a log its first telling record may be.
const sniffLines = 1000

func whyUnknown(path string) string {
	var head []byte
	if file, err := os.Open(path); err == nil {
		head, _ = io.ReadAll(io.LimitReader(file, 512))
		file.Close()
	}
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0:
		return "is empty"
	case bytes.HasPrefix(head, []byte("\x1f\x8b")), bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")):
		return "is compressed: unpack it first"
	case bytes.HasPrefix(bytes.TrimLeft(head, "[{ \n"), []byte("'")), bytes.HasPrefix(head, []byte("TaskResult(")):
		return "is a Python printout: save it with json.dump"
	}
	return "is not a trace in a known format"
}

func (s *session) count(path string, size int64) {
	if !s.counted[path] {
		s.counted[path] = true
		s.total += size
	}
}

// read gives a file's runs, or none if it has been read as part of another's.
func (s *session) read(file logFile) ([]*trace.Run, error) {
	if s.consumed[file.path] {
		return nil, nil
	}
	l, err := s.open(file)
	if err != nil {
		return nil, err
	}
	defer l.close()
	builders := file.format.read(l)
	if l.err != nil {
		return nil, l.err
	}
	var runs []*trace.Run
	uses := map[string]int{}
	for _, b := range builders {
		run := b.finish()
		run.Format, run.Source, run.Warnings = file.format.name, file.source, l.warnings
		if run.Key == "" { // two exports may hold different parts of one run, so the file is part of the key
			run.Key = model.Fingerprint(file.source, cmp.Or(b.firstID, run.Ask.Text))
		}
		if uses[run.Key]++; uses[run.Key] > 1 {
			run.Key = model.Fingerprint(run.Key, strconv.Itoa(uses[run.Key]))
		}
		runs = append(runs, run)
	}
	return runs, nil
}
