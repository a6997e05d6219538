package shape

import (
	"baton/model"
	"baton/model/desk"
	"baton/model/vanish"
)

// Imported is how a handoff stands after its file was read. A file that was refused has only Source and Error.
type Imported struct {
	*Handoff
	Source     string        `json:"source,omitempty"`
	Superseded model.ID      `json:"superseded,omitzero"`
	Vanished   []vanish.Item `json:"vanished,omitempty"`
	Error      *Error        `json:"error,omitempty"`
}

// OfImported gives an import's shape.
func OfImported(i desk.Imported) Imported {
	return Imported{Handoff: new(OfReceipt(i.Receipt, nil)), Source: i.Source, Superseded: i.Superseded, Vanished: i.Vanished}
}

// ImportedTrace is how a run stands after its log was read. A log that was refused has only Source and Error.
type ImportedTrace struct {
	*desk.TraceImport
	Source string `json:"source"`
	Error  *Error `json:"error,omitempty"`
}
