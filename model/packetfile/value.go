package packetfile

import (
	"slices"
	"strings"

	"baton/model/plain"
)

// value is a JSON or YAML value that remembers its keys' order and its lines.
type value struct {
	shape shape
	// key is the value's name in the object that holds it.
	key string
	// text is a scalar as written, without quotes.
	text    string
	members []*value
	line    int
	// raw is the source of a JSON value.
	raw string
	// index is built by the first look-up.
	index map[string]*value
}

type shape int

const (
	null shape = iota
	str
	bare // a number or a truth value
	array
	object
)

// get follows keys down from an object. It gives a null value where there is none.
func (v *value) get(keys ...string) *value {
	for _, key := range keys {
		if v.index == nil {
			v.index = map[string]*value{}
			for _, m := range slices.Backward(v.members) {
				v.index[m.key] = m
			}
		}
		if v = v.index[key]; v == nil {
			return &value{}
		}
	}
	return v
}

func (v *value) has(key string) bool { return v.get(key).key != "" }

func (v *value) scalar() bool { return v.shape == str || v.shape == bare }

func (v *value) json() []byte {
	switch {
	case v.raw != "":
		return []byte(v.raw)
	case v.shape == null:
		return []byte("null")
	case v.shape == bare:
		return []byte(v.text)
	case v.shape == str:
		return encode(v.text, "")
	}
	parts := make([]string, len(v.members))
	for i, m := range v.members {
		if parts[i] = string(m.json()); v.shape == object {
			parts[i] = string(encode(m.key, "")) + ":" + parts[i]
		}
	}
	if v.shape == object {
		return []byte("{" + strings.Join(parts, ",") + "}")
	}
	return []byte("[" + strings.Join(parts, ",") + "]")
}

// prose gives the value as Markdown, with a list for an array or object.
func (v *value) prose() string {
	if v.shape != array && v.shape != object {
		return v.text
	}
	var lines []string
	for _, m := range v.members {
		text := m.prose()
		switch {
		case m.key != "" && len(m.members) > 0:
			text = m.key + ":\n" + text
		case m.shape == object:
			text = strings.TrimPrefix(text, "- ")
		default:
			text = plain.Join(": ", m.key, text)
		}
		lines = append(lines, bullet(text))
	}
	return strings.Join(lines, "\n")
}

// slot gives an object's member, adding it if need be.
func (v *value) slot(key string) *value {
	if !v.has(key) {
		v.members, v.index = append(v.members, &value{key: key}), nil
	}
	return v.get(key)
}
