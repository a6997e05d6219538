// Package hook answers the hooks of Claude Code and Codex: a thin door onto model/desk.
package hook

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"baton/cmd/internal/project"
	"baton/cmd/internal/setup"
	"baton/model"
	"baton/model/conduct"
	"baton/model/toolrule"
)

const (
	// patience is how long an agent is kept waiting for a busy or distant store.
	patience = 900 * time.Millisecond
	// deadline ends a call that hangs for any other reason.
	deadline = 3 * time.Second
)

// Options is what the command line says.
type Options struct {
	Store string
	// Actor names an agent that holds no handoff.
	Actor string
}

// Answer handles one payload. The reply is nil if there is nothing to say, and
// on any fault, a panic or a hang included: an agent is never stopped by one.
func Answer(ctx context.Context, in io.Reader, o Options) (*Reply, error) {
	return within(ctx, deadline, func(ctx context.Context) (*Reply, error) {
		p, err := readPayload(in)
		if err != nil {
			return nil, err
		}
		return answer(ctx, p, o)
	})
}

func within(ctx context.Context, limit time.Duration, work func(context.Context) (*Reply, error)) (*Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var reply *Reply
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- model.Errorf(model.CodeFault, "internal error: %v", cause)
			}
		}()
		var err error
		reply, err = work(ctx)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, model.Errorf(model.CodeFault, "it was interrupted, or took more than %s", limit)
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return reply, nil
	}
}

func answer(ctx context.Context, p payload, o Options) (*Reply, error) {
	handle := handlerFor(p)
	if handle == nil {
		return nil, nil
	}
	opened, err := project.Open(project.Options{Dir: p.Dir, Store: o.Store, Patience: patience})
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }() // everything acknowledged is already on disk
	if exists, err := opened.Store.Exists(ctx); err != nil || !exists && !mayMakeStore(p, opened, o) {
		return nil, err
	}
	// An agent's name is never taken from git or the system, and never a supervisor's.
	actor := model.Actor{Name: cmp.Or(o.Actor, os.Getenv("BATON_ACTOR"), "agent"), Door: model.DoorHook}
	return handle(visit{p, opened.Desk(actor)}, ctx)
}

// mayMakeStore holds only for a delegation, the one thing worth keeping in an empty
// store, and only where Baton was asked for: a user's own hooks run in every project.
func mayMakeStore(p payload, opened *project.Project, o Options) bool {
	if !toolrule.Delegates(p.Tool) && p.Event != subagentStart {
		return false
	}
	return cmp.Or(o.Store, os.Getenv("BATON_STORE")) != "" || opened.Configured() || setup.Hooked(opened.Tree.Root())
}

func site(dir, root string) conduct.Site {
	home, _ := os.UserHomeDir() // without one, ~ names nothing in any scope
	dir, _ = filepath.Abs(dir)  // the project was found from it
	s := conduct.Site{Dir: resolve(dir), Root: filepath.ToSlash(root), Home: resolve(home), Resolve: resolve}
	for _, folder := range []string{os.TempDir(), "/tmp", filepath.Join(home, ".claude", "plans"), filepath.Join(home, ".claude", "projects")} {
		s.Scratch = append(s.Scratch, resolve(folder))
	}
	return s
}

// resolve follows the symlinks in as much of a path as exists.
func resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	} else if parent := filepath.Dir(name); parent != name {
		name = filepath.Join(resolve(parent), filepath.Base(name))
	}
	return filepath.ToSlash(name)
}
