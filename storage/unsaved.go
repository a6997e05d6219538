package storage

import "baton/model"

func (t *tx) Unsaved(author string) ([]model.Unsaved, error) {
	return collect(t, scanBody[model.Unsaved], `SELECT body FROM unsaved WHERE author = ? ORDER BY handoff`, author)
}

func (t *tx) PutUnsaved(author string, work model.Unsaved) error {
	return t.put("unsaved", 2, row{{"author", author}, {"handoff", int64(work.Handoff)}, {"body", work}})
}

func (t *tx) DeleteUnsaved(author string, id model.ID) error {
	return t.exec(`DELETE FROM unsaved WHERE author = ? AND handoff = ?`, author, int64(id))
}
