package shape

import (
	"encoding/json"

	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/secret"
)

// Lint is lint's verdict on one handoff. It holds no secret, so it is safe in a CI log.
type Lint struct {
	Source string `json:"source"`
	Ready  bool   `json:"ready"`
	// Packet is absent if the source could not be read; Error then says why.
	Packet   json.RawMessage      `json:"packet,omitempty"`
	Sections []packetfile.Section `json:"sections"`
	Findings lint.Findings        `json:"findings"`
	Error    *Error               `json:"error,omitempty"`
}

// OfLint gives the shape of a document's findings.
func OfLint(source string, d packetfile.Document, findings lint.Findings) Lint {
	d.Packet.GuessKind()
	packet, err := Encode(d.Packet)
	if err != nil { // a schema that is not JSON, which has a finding of its own
		d.Packet.ExpectedOutputSchema = nil
		return OfLint(source, d, findings)
	}
	mask := secret.Masker(d.Source)
	sections := make([]packetfile.Section, len(d.Sections))
	for i, section := range d.Sections {
		section.Heading = mask(section.Heading)
		sections[i] = section
	}
	return Lint{
		Source: source, Ready: findings.Ready(), Packet: json.RawMessage(mask(string(packet))),
		Sections: sections, Findings: append(lint.Findings{}, findings...),
	}
}

// OfUnlinted gives the shape of a source that could not be read.
func OfUnlinted(source string, err error) Lint {
	return Lint{Source: source, Sections: []packetfile.Section{}, Findings: lint.Findings{}, Error: ErrorOf(err)}
}
