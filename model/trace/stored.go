package trace

import (
	"strconv"
	"strings"

	"baton/model"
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
