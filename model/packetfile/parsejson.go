package packetfile

import (
	"encoding/json"
	"errors"
	"strings"

	"baton/model/plain"
)

func parseJSON(text string) (*value, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		at := len(text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = max(int(syntax.Offset)-1, 0)
		}
		line, column := plain.Position(text, at)
		return nil, invalid("line %d, column %d: %v", line, column, err)
	}
	p := jsonParser{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	return p.value(0)
}

// jsonParser builds values from JSON that is known to be valid.
type jsonParser struct {
	text          string
	decoder       *json.Decoder
	counted, line int
	values        int
}

// next gives the offset of the next token, and brings the line count up to it.
func (p *jsonParser) next() int {
	at := len(p.text) - len(strings.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:"))
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:at], "\n"), at
	return at
}

func (p *jsonParser) value(depth int) (*value, error) {
	start := p.next()
	if p.values++; depth > maxNesting || p.values > maxValues {
		line, column := plain.Position(p.text, start)
		return nil, tooComplex(line, column)
	}
	v := &value{line: p.line}
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		if v.shape = array; token == '{' {
			v.shape = object
		}
		if err := p.members(v, depth); err != nil {
			return nil, err
		}
	case string:
		v.shape, v.text = str, token
	case json.Number, bool:
		v.shape, v.text = bare, p.text[start:p.decoder.InputOffset()]
	}
	v.raw = p.text[start:p.decoder.InputOffset()]
	return v, nil
}

func (p *jsonParser) members(v *value, depth int) error {
	for p.decoder.More() {
		var key string
		if v.shape == object {
			token, err := p.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		member, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		member.key = key
		v.members = append(v.members, member)
	}
	_, err := p.decoder.Token()
	return err
}
