package tracefile

import (
	"cmp"
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"baton/model/trace"
)

// Logs implements desk.Logs for one repository.
type Logs struct {
	// Worktrees lists the folders in which work on the repository is done.
	Worktrees func(context.Context) ([]string, error)
}

// Runs gives the runs of a log, or of every log under a folder.
func (Logs) Runs(ctx context.Context, path string, progress Progress) iter.Seq2[*trace.Run, error] {
	return Runs(ctx, path, progress)
}

// Recent lists the newest Claude Code and Codex sessions whose working
// directory is in the repository. A limit of zero lists them all.
func (l Logs) Recent(ctx context.Context, limit int) ([]string, error) {
	roots, err := l.Worktrees(ctx)
	if err != nil {
		return nil, err
	}
	for i, root := range roots {
		roots[i] = resolve(root)
	}
	var paths []string
	for _, path := range agentLogs() {
		dir := workingDir(ctx, path)
		if dir != "" && slices.ContainsFunc(roots, func(root string) bool { return within(root, dir) }) {
			paths = append(paths, path)
		}
		if limit > 0 && len(paths) == limit || ctx.Err() != nil {
			break
		}
	}
	return paths, ctx.Err()
}

// agentLogs lists the files in which Claude Code and Codex keep their sessions, newest first.
func agentLogs() []string {
	written := map[string]time.Time{}
	var paths []string
	for _, place := range []struct{ variable, usual, pattern string }{
		{"CLAUDE_CONFIG_DIR", ".claude", "projects/*/*.jsonl"},
		{"CODEX_HOME", ".codex", "sessions/*/*/*/*.jsonl"},
		{"CODEX_HOME", ".codex", "*sessions/*.jsonl"}, // archived, or from before the folders by date
	} {
		dir := os.Getenv(place.variable)
		if home, err := os.UserHomeDir(); err == nil {
			dir = cmp.Or(dir, filepath.Join(home, place.usual))
		}
		names, _ := fs.Glob(os.DirFS(dir), place.pattern) // fails only for a bad pattern
		for _, name := range names {
			path := filepath.Join(dir, name)
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
				paths, written[path] = append(paths, path), info.ModTime()
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return written[b].Compare(written[a]) })
	return paths
}

// workingDir gives where a session ran, or nothing for a subagent's log.
func workingDir(ctx context.Context, path string) string {
	l, err := newSession(ctx, nil).open(logFile{path: path})
	if err != nil {
		return ""
	}
	defer l.close()
	l.lineLimit = sniffLines
	for record := range l.values(l.name) {
		if isClaudeChild(record) || isCodexChild(record) {
			break
		}
		if dir := pick(record, "cwd", "payload.cwd").Str; dir != "" {
			return resolve(dir)
		}
	}
	return ""
}

// resolve follows the symbolic links of a path that still exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func within(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(relative)
}
