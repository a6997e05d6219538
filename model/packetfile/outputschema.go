package packetfile

import (
	"bytes"
	"encoding/json"

	"baton/model/plain"
)

func parseSchema(text string) (json.RawMessage, error) {
	if _, err := parseJSON(text); err != nil {
		return nil, invalid("the output schema is not JSON: %v", err)
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, []byte(text))
	return respelled(compact.Bytes()), err
}

var jsonString = plain.Pattern(`"(?:[^"\\]|\\.)*"`)

// respelled escapes a schema's strings in one fixed way, so that its digest does not depend on how a file did.
func respelled(schema json.RawMessage) json.RawMessage {
	return jsonString().ReplaceAllFunc(schema, func(quoted []byte) []byte {
		text, _ := decodeExactly[string](quoted)
		quoted, _ = json.Marshal(text) // a string always encodes
		return quoted
	})
}

func formatSchema(schema json.RawMessage) string { return string(encode(schema, "  ")) }
