package setup

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"baton/model"
)

// undoNotes keeps what removing an entry cannot work out from the file: that
// it was there but empty, or had an empty "hooks", before the entry was added.
type undoNotes struct {
	path   string
	byFile map[string]undoNote
}

// undoNote turns the text that removal leaves, known by its fingerprint, back into the original.
type undoNote struct {
	Bare  string       `json:"bare"`
	Edits []udiff.Edit `json:"edits"`
}

// readUndoNotes takes notes that are missing or damaged for none, which costs only some empty brackets.
func readUndoNotes(folder string) *undoNotes {
	n := &undoNotes{path: filepath.Join(folder, "setup.json")}
	if data, err := os.ReadFile(n.path); err != nil || json.Unmarshal(data, &n.byFile) != nil || n.byFile == nil {
		n.byFile = map[string]undoNote{}
	}
	return n
}

func (n *undoNotes) note(f file, bare string) {
	if delete(n.byFile, f.target); f.exists && (bare != f.text || bare == "") {
		n.byFile[f.target] = undoNote{model.Fingerprint(bare), udiff.Strings(bare, f.text)}
	}
}

// restore gives the original and true if the file is otherwise as it was noted.
func (n *undoNotes) restore(f file, bare string) (string, bool) {
	note := n.byFile[f.target]
	delete(n.byFile, f.target)
	if original, err := udiff.Apply(bare, note.Edits); err == nil && note.Bare == model.Fingerprint(bare) {
		return original, true
	}
	return bare, false
}

func (n *undoNotes) save() error {
	if len(n.byFile) == 0 {
		if os.Remove(n.path) == nil {
			_ = os.Remove(filepath.Dir(n.path)) // only if it is empty
		}
		return nil
	}
	data, err := json.Marshal(n.byFile)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(n.path), 0o700)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(n.path, data, 0o600)
}
