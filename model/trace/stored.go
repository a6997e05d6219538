package trace

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
)

// ID numbers a stored run, and is written T-3.
type ID int64

func (id ID) String() string { return "T-" + strconv.FormatInt(int64(id), 10) }

// MarshalText writes the id as people do.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseID(string(text))
	return err
}

// ParseID reads an id such as T-3.
func ParseID(text string) (ID, error) {
	digits, prefixed := strings.CutPrefix(strings.ToUpper(text), "T-")
	if n, err := strconv.ParseUint(digits, 10, 63); prefixed && err == nil && n > 0 {
		return ID(n), nil
	}
	return 0, model.Errorf(model.CodeUsage, "%q is not a run's id, which looks like T-3; `baton trace list` shows them", text)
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
