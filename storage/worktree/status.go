package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"baton/model"
)

// A version is a file's git mode and blob id, or "" where there is no file.
type version = string

func versionOf(mode, id string) version {
	if strings.Trim(mode, "0") == "" {
		return ""
	}
	return mode + ":" + id
}

// status is what git status says of a worktree.
type status struct {
	commit, branch string
	dirty          map[string]dirtyFile
}

type dirtyFile struct {
	committed, staged, onDisk version
	stage                     model.FileStage
}

func (t *Tree) status(ctx context.Context) (status, error) {
	out, err := t.git(ctx, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	if err != nil {
		return status{}, err
	}
	s := status{dirty: map[string]dirtyFile{}}
	for _, record := range records(out) {
		s.read(record)
	}
	maps.DeleteFunc(s.dirty, func(name string, _ dirtyFile) bool { return t.isOwn(name) })
	for name, file := range s.dirty {
		if file.stage == model.Staged {
			continue
		}
		if file.onDisk, err = t.onDisk(ctx, name); err != nil {
			return status{}, err
		}
		s.dirty[name] = file
	}
	return s, nil
}

func (s status) names() []string { return slices.Sorted(maps.Keys(s.dirty)) }

// read takes in one record of git's porcelain format, version 2.
func (s *status) read(record string) {
	switch record[0] {
	case '#':
		if commit, found := strings.CutPrefix(record, "# branch.oid "); found && commit != "(initial)" {
			s.commit = commit
		} else if branch, found := strings.CutPrefix(record, "# branch.head "); found && branch != "(detached)" {
			s.branch = branch
		}
	case '1': // 1 XY sub modeHEAD modeIndex modeDisk idHEAD idIndex path
		f := strings.SplitN(record, " ", 9)
		file := dirtyFile{committed: versionOf(f[3], f[6]), staged: versionOf(f[4], f[7]), stage: model.Unstaged}
		if f[1][1] == '.' {
			file.onDisk, file.stage = file.staged, model.Staged
		}
		s.dirty[f[8]] = file
	case 'u': // u XY sub modeBase modeOurs modeTheirs modeDisk idBase idOurs idTheirs path
		f := strings.SplitN(record, " ", 11)
		ours := versionOf(f[4], f[8])
		s.dirty[f[10]] = dirtyFile{committed: ours, staged: ours, stage: model.Unstaged}
	case '?':
		name := strings.TrimSuffix(record[2:], "/")
		s.dirty[name] = dirtyFile{committed: s.dirty[name].committed, stage: model.Untracked}
	}
}

// onDisk gives the version that git would store for a path.
func (t *Tree) onDisk(ctx context.Context, name string) (version, error) {
	path := filepath.Join(t.root, name)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return "", nil
	case err != nil:
		return "", err
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(path)
		id, err := blobID(strings.NewReader(target), int64(len(target)))
		return versionOf("120000", id), err
	case info.IsDir():
		return nestedVersion(ctx, path)
	}
	return regularVersion(path, info)
}

// nestedVersion identifies a submodule or other inner repository. Any other
// folder stands where a file was, and its content is listed apart.
func nestedVersion(ctx context.Context, path string) (version, error) {
	common := commonDirAt(path)
	if common == "" {
		return "", nil
	}
	s, err := (&Tree{root: path, commonDir: common}).status(ctx)
	if len(s.dirty) == 0 {
		return versionOf("160000", s.commit), err
	}
	return versionOf("160000", model.Fingerprint(s.commit, fmt.Sprint(s.dirty))), err
}

func regularVersion(path string, info fs.FileInfo) (version, error) {
	// Reading a data set or a disk image at every check would take too long.
	const largestHashed = 64 << 20
	mode := "100644"
	if info.Mode()&0o100 != 0 {
		mode = "100755"
	}
	if info.Mode().IsRegular() && info.Size() <= largestHashed {
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			id, err := blobID(file, info.Size())
			return versionOf(mode, id), err
		}
	}
	return versionOf(mode, stamp(info)), nil
}

func stamp(info fs.FileInfo) string {
	return fmt.Sprintf("%d@%d", info.Size(), info.ModTime().UnixNano())
}
