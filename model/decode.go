package model

import "github.com/segmentio/encoding/json"

// Decode reads JSON that Baton itself stored. It gives what encoding/json
// would in half the time, and decoding is most of what a list costs.
func Decode[T any](stored []byte, value *T) error { return json.Unmarshal(stored, value) }
