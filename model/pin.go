package model

import (
	"cmp"
	"slices"
)

// Pin fixes an artifact as it was when the packet was offered.
type Pin struct {
	Name string `json:"name"`
	// Version is what the receiver must name: the packet's own or else Hash.
	Version string `json:"version,omitempty"`
	// Hash is the start of the file's git blob id, if the artifact is a file.
	Hash string `json:"hash,omitempty"`
}

func (p Pin) String() string { return joined(p.Name, "@", p.Version) }

// Pins lists the artifacts as they were when last offered.
func (h Handoff) Pins() []Pin {
	if h.Offer == nil {
		return nil
	}
	return h.Offer.Pins
}

// Pinned gives the packet with each artifact at the version that the offer pinned.
func (h Handoff) Pinned(p Packet) Packet {
	return h.mapPinned(p, func(a *Artifact, pin Pin) { a.Version = cmp.Or(a.Version, pin.Version) })
}

// Unpinned undoes Pinned, so that a pin copied into an edit is not taken for a version that its author stated.
func (h Handoff) Unpinned(p Packet) Packet {
	return h.mapPinned(p, func(a *Artifact, pin Pin) {
		if a.Version == pin.Hash {
			a.Version = ""
		}
	})
}

func (h Handoff) mapPinned(p Packet, change func(*Artifact, Pin)) Packet {
	p.Artifacts = slices.Clone(p.Artifacts)
	for i := range p.Artifacts {
		for _, pin := range h.Pins() {
			if pin.Name == p.Artifacts[i].Name {
				change(&p.Artifacts[i], pin)
			}
		}
	}
	return p
}
