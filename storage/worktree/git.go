package worktree

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// git runs a read-only git command at the root and gives its output.
func (t *Tree) git(ctx context.Context, args ...string) (string, error) {
	return t.gitWithInput(ctx, "", args...)
}

func (t *Tree) gitWithInput(ctx context.Context, input string, args ...string) (string, error) {
	// Without these, status would rewrite the index and a file's name could act as a pattern.
	global := []string{"--no-optional-locks", "--literal-pathspecs", "-c", "core.quotePath=false", "-c", "log.showSignature=false"}
	cmd := exec.CommandContext(ctx, "git", append(global, args...)...)
	cmd.Dir, cmd.Env = t.root, t.gitEnvironment()
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", model.Errorf(model.CodeFault, "git %s failed in %s: %s (%w)", args[0], t.root, plain.Line(string(bytes.TrimSpace(exit.Stderr))), err)
	} else if err != nil {
		return "", model.Errorf(model.CodeFault, "cannot run git in %s: %w", t.root, err)
	}
	return string(out), nil
}

// gitEnvironment drops the variables by which a git hook that calls Baton would
// point git at another worktree than this one.
func (t *Tree) gitEnvironment() []string {
	if named := os.Getenv("GIT_WORK_TREE"); named != "" && resolved(named) == t.root {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
}

// saidNo reports whether git answered a question with exit status 1.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// records splits the output of a git command that was given -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
