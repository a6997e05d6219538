package trace

import (
	"cmp"
	"path/filepath"
	"time"

	"baton/model"
	"baton/model/plain"
)

// ID numbers a stored run, and is written T-3. The zero ID names none.
type ID int64

// ParseID reads a run's id.
func ParseID(text string) (ID, error) { return model.ParseNumbered[ID]("run", "T-", text) }

func (id ID) String() string { return model.Numbered("T-", id) }

// MarshalText writes the id as people do.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseID(string(text))
	return err
}

// Summary is what a list shows of a stored run.
type Summary struct {
	ID       ID        `json:"id"`
	Format   Format    `json:"format"`
	Source   string    `json:"source"`
	Title    string    `json:"title"`
	Started  time.Time `json:"started,omitzero"`
	Imported time.Time `json:"imported"`
	Ending   EndState  `json:"ending"`

	Steps      int `json:"step_count"`
	ToolCalls  int `json:"tool_calls"`
	Boundaries int `json:"boundary_count"`
	Unfinished int `json:"unfinished"`
	Warnings   int `json:"warning_count"`
}

// Summarise gives a run's summary, without its id and time of import.
func (r *Run) Summarise() Summary {
	const titleLength = 120
	s := Summary{
		Format: r.Format, Source: r.Source, Started: r.Started, Ending: r.Ending.State,
		Title: plain.Clip(cmp.Or(r.Ask.Text, r.Title, filepath.Base(r.Source)), titleLength),
		Steps: len(r.Steps), ToolCalls: r.ToolCalls(), Boundaries: len(r.Boundaries),
	}
	for _, boundary := range r.Boundaries {
		if boundary.Outcome.Unfinished() {
			s.Unfinished++
		}
	}
	for _, warning := range r.Warnings {
		s.Warnings += warning.Count
	}
	return s
}
