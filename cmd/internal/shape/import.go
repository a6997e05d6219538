package shape

import (
	"baton/model"
	"baton/model/desk"
	"baton/model/vanish"
)

// Imported is how a handoff stands after its file was read.
type Imported struct {
	Handoff
	Superseded model.ID      `json:"superseded,omitzero"`
	Vanished   []vanish.Item `json:"vanished,omitempty"`
}

// OfImported gives an import's shape.
func OfImported(i desk.Imported) Imported {
	return Imported{OfReceipt(i.Receipt, nil), i.Superseded, i.Vanished}
}

// Unimported stands for a file of a batch that was refused.
type Unimported struct {
	Source string `json:"source"`
	Error  *Error `json:"error"`
}
