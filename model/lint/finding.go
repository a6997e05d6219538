package lint

import (
	"slices"

	"baton/model"
)

// Severity says how much a finding matters. Only an error stops an offer.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Severities lists every severity, gravest first.
func Severities() []Severity { return []Severity{Error, Warning, Note} }

// Finding is one weakness of a packet and how to mend it.
type Finding struct {
	Rule     Rule        `json:"rule"`
	Severity Severity    `json:"severity"`
	Field    model.Field `json:"field"`
	// Item is an index into the field's list, or packetfile.Whole.
	Item int `json:"-"`
	// Line is 1-based. What is missing is reported where the packet begins.
	Line    int    `json:"line"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// Findings is a list of findings, most important first.
type Findings []Finding

// With keeps the findings of one severity.
func (fs Findings) With(severity Severity) Findings {
	return slices.DeleteFunc(slices.Clone(fs), func(f Finding) bool { return f.Severity != severity })
}

// Errors keeps the findings that stop an offer.
func (fs Findings) Errors() Findings { return fs.With(Error) }

// Ready reports whether the packet can be offered.
func (fs Findings) Ready() bool { return len(fs.Errors()) == 0 }
