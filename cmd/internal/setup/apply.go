package setup

import (
	"errors"
	"os"
	"path/filepath"

	"baton/model"
)

// Apply writes every new content aside before it replaces any file, so that a full disk or a locked folder changes none.
func (plan Plan) Apply() error {
	if !plan.Changed() {
		return nil
	}
	staged := make([]string, len(plan.Changes))
	defer plan.tidy(staged)
	for i, c := range plan.Changes {
		if c.Action != Create && c.Action != Update {
			continue
		}
		var err error
		if staged[i], err = c.file.stage(c.text); err != nil {
			return cannotWrite(c.Path, err)
		}
	}
	if err := plan.undo.save(); err != nil {
		return cannotWrite(plan.undo.path, err)
	}
	for i, c := range plan.Changes {
		if err := c.commit(staged[i]); err != nil {
			return cannotWrite(c.Path, err)
		}
	}
	return nil
}

func (c Change) commit(staged string) error {
	switch c.Action {
	case Keep:
		return nil
	case Delete:
		return os.Remove(c.file.target)
	}
	return os.Rename(staged, c.file.target)
}

// tidy removes what was staged and not used, and an agent's folder if that leaves it empty.
func (plan Plan) tidy(staged []string) {
	for _, name := range staged {
		_ = os.Remove(name)
	}
	for _, c := range plan.Changes {
		folder := filepath.Dir(c.file.place)
		if info, err := os.Lstat(folder); err == nil && info.IsDir() && c.Action != Keep && filepath.Dir(c.Path) != "." {
			_ = os.Remove(folder)
		}
	}
}

// stage writes the new content beside the file, for a rename to put in its place.
func (f file) stage(text string) (staged string, err error) {
	if err := os.MkdirAll(filepath.Dir(f.target), 0o755); err != nil { //nolint:gosec // a project's shared settings
		return "", err
	}
	draft, err := os.CreateTemp(filepath.Dir(f.target), ".baton-setup-*")
	if err != nil {
		return "", err
	}
	_, err = draft.WriteString(f.mark + text)
	return draft.Name(), errors.Join(err, draft.Chmod(f.mode), draft.Sync(), draft.Close())
}

func cannotWrite(path string, err error) error {
	return model.Errorf(model.CodeFault, "cannot write %s (%w); mend that, and run setup again", path, model.WithoutPath(err))
}
