package packetfile

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
)

// decisionLists are the lists of a decisions file, by the kind of entry that each holds.
var decisionLists = []struct {
	key  string
	kind model.EntryKind
}{
	{"decisions", model.EntryDecision}, {"constraints_applied", model.EntryConstraint},
	{"what_was_not_tried", model.EntryNotTried}, {"dead_ends", model.EntryDeadEnd},
}

// Decisions gives a decisions.json with the live entries of the context's
// ledger and of the packet. All that an existing file holds is kept.
func Decisions(h model.Handoff, p model.Packet, ledger []model.Entry, existing []byte) (string, error) {
	file, known, err := decisionsFile(existing)
	if err != nil {
		return "", err
	}
	*file.slot("task") = value{key: "task", shape: str, text: h.Task}
	*file.slot("completed_at") = value{key: "completed_at", shape: str, text: h.Since.UTC().Format(time.RFC3339)}
	entries := currentEntries(ledger, p)
	for _, list := range decisionLists {
		slot := file.slot(list.key)
		if slot.shape != array && slot.shape != null {
			return "", invalid("line %d: %s is not a list, so nothing can be added to it; mend the file, or write to another", slot.line, list.key)
		}
		slot.shape, slot.raw = array, ""
		for _, e := range entries {
			// A reason joined to its entry may not split again where it was joined, so the text counts too.
			if raw := entryJSON(e); e.Kind == list.kind && !known[e.Fingerprint()] && !known[list.key+string(raw)] {
				known[e.Fingerprint()] = true
				slot.members = append(slot.members, &value{raw: string(raw)})
			}
		}
	}
	return indented(json.RawMessage(file.json())), nil
}

// currentEntries leaves out what the ledger has retired or superseded, even if the packet still says it.
func currentEntries(ledger []model.Entry, p model.Packet) []model.Entry {
	inLedger := map[string]bool{}
	for _, e := range ledger {
		inLedger[e.Fingerprint()] = true
	}
	live := slices.DeleteFunc(slices.Clone(ledger), func(e model.Entry) bool { return !e.Live() })
	return append(live, slices.DeleteFunc(p.Entries(), func(e model.Entry) bool { return inLedger[e.Fingerprint()] })...)
}

func entryJSON(e model.Entry) []byte {
	if e.Kind != model.EntryDecision {
		return encode(plain.Join(" — ", e.Choice, e.Reason), "")
	}
	return encode(struct {
		Choice string `json:"choice"`
		Reason string `json:"reason"`
		Topic  string `json:"topic,omitempty"`
	}{e.Choice, e.Reason, e.Topic}, "")
}

// decisionsFile parses an existing file, and gives the fingerprints of its entries.
func decisionsFile(existing []byte) (*value, map[string]bool, error) {
	known := map[string]bool{}
	text, err := Text(existing)
	if err != nil || strings.TrimSpace(text) == "" {
		return &value{shape: object}, known, err
	}
	file, err := parseJSON(text)
	if err != nil {
		return nil, nil, invalid("the file that is there is broken JSON at %v; mend it, or write to another", err)
	}
	if file.shape != object {
		return nil, nil, invalid("the file that is there is not a decisions file; write to another")
	}
	r := &reader{}
	r.object(file)
	for _, e := range r.Packet.Entries() {
		known[e.Fingerprint()] = true
	}
	for _, list := range decisionLists {
		for _, m := range file.get(list.key).members {
			known[list.key+string(encode(m.text, ""))] = true
		}
	}
	file.raw = ""
	return file, known, nil
}
