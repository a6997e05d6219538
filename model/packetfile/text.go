package packetfile

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"baton/model"
	"baton/model/plain"
)

// Text turns a file's bytes into text with Unix line ends. It takes UTF-8, and
// UTF-16 with a byte order mark.
func Text(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", invalid("the file is larger than %d MB; keep the handoff short and point to the rest", MaxBytes>>20)
	}
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	text := plain.Newlines(string(decoded))
	switch {
	case strings.Contains(text, "\x00") || err != nil && bytes.IndexByte(data, 0) >= 0:
		return "", invalid("the file is binary, not text; save it as UTF-8")
	case err != nil:
		return "", invalid("line %d is not UTF-8 text; save the file as UTF-8", strings.Count(text, "\n")+1)
	}
	return text, nil
}

func invalid(format string, args ...any) error {
	return model.Errorf(model.CodeInvalid, format, args...)
}
